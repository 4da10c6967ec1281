"""One visitor's WebSocket. Its own tasks read and write it, so it can delay nobody else."""

import asyncio
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from ....runtime.relay import messages as m
from .limits import BYTES_PER_UNIT, Limits, RateLimit
from .relay import Relay, Visitor

_MESSAGES_PER_TURN = 64


class Visit:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        relay: Relay,
        visitor: Visitor,
        *,
        limits: Limits,
        requests: RateLimit,
    ) -> None:
        """All the visitors from one address share `requests`."""
        self._socket = socket
        self._relay = relay
        self._visitor = visitor
        self._limits = limits
        self._requests = requests
        self._data = RateLimit(limits.data_per_second)
        self._has_written = False

    async def run(self) -> m.CloseCode | None:
        """Returns when the visitor is gone or must go, with the reason if it is to be told one."""
        jobs = self._read(), self._write(), self._send_heartbeats()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            self._relay.remove(self._visitor)

    async def _read(self) -> m.CloseCode | None:
        count = 0
        with suppress(ConnectionError):
            async for kind, data, _extra in self._socket:
                count += 1
                if kind is WSMsgType.PING:
                    await self._socket.pong(data)
                elif kind is not WSMsgType.PONG:
                    if (request := _decode(data) if kind is WSMsgType.BINARY else None) is None:
                        return m.CloseCode.MALFORMED
                    if not isinstance(request, m.Data | m.End):
                        await asyncio.sleep(self._requests.delay())
                    self._relay.handle(self._visitor, request)
                # Reading does not yield while frames are buffered, so a burst must take turns.
                delay = self._data.delay(1 + len(data) // BYTES_PER_UNIT)
                if delay or count % _MESSAGES_PER_TURN == 0:
                    await asyncio.sleep(delay)
        return None

    async def _write(self) -> None:
        outbox = self._visitor.outbox
        with suppress(ConnectionError):
            while True:
                await self._socket.send_bytes(m.encode(outbox.take()))
                self._has_written = True
                await outbox.is_due.wait()
        await asyncio.Future()  # The reader ends the visit, after the visitor's last message.

    async def _send_heartbeats(self) -> None:
        """A browser answers a ping even for a hidden tab, but only a frame wakes that tab."""
        outbox = self._visitor.outbox
        while outbox.sizes.total() <= self._limits.unsent_per_visitor:
            self._relay.update_rooms(self._visitor)
            if not self._has_written:
                outbox.is_due.set()
            self._has_written = False
            await asyncio.sleep(m.HEARTBEAT_SECONDS / 2)


def _decode(frame: bytes) -> m.Request | None:
    try:
        return m.decode_request(frame)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
