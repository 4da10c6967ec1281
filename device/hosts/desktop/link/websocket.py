"""The desktop's WebSocket to a relay. It runs in a thread of its own, so that no call waits."""

import asyncio
import threading
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

from ....runtime.relay.link import ABNORMAL_CLOSURE

if TYPE_CHECKING:
    from aiohttp import ClientWebSocketResponse

_CLOSING_SECONDS = 2.0


class ThreadWebSocket:
    def __init__(self, url: str) -> None:
        self._url = url
        self._incoming: deque[bytes | int] = deque()
        self._outgoing: asyncio.Queue[bytes | None] = asyncio.Queue()  # None ends it.
        self._queued_bytes = self._sent_bytes = 0  # Each is counted by one thread alone.
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._exchange_frames())
        threading.Thread(target=self._run, name="relay", daemon=True).start()

    def send(self, frame: bytes) -> None:
        self._queued_bytes += len(frame)
        with suppress(RuntimeError):  # The thread has ended, which `receive` tells.
            self._loop.call_soon_threadsafe(self._outgoing.put_nowait, frame)

    def unsent(self) -> int:
        return self._queued_bytes - self._sent_bytes

    def receive(self) -> bytes | int | None:
        return self._incoming.popleft() if self._incoming else None

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._finish)

    def _finish(self) -> None:
        self._outgoing.put_nowait(None)
        self._loop.call_later(_CLOSING_SECONDS, self._task.cancel)

    def _run(self) -> None:
        code = None
        try:
            with suppress(asyncio.CancelledError):
                code = self._loop.run_until_complete(self._task)
        finally:
            self._incoming.append(code or ABNORMAL_CLOSURE)
            self._loop.close()

    async def _exchange_frames(self) -> int | None:
        """Returns the close code."""
        import aiohttp  # Slow to import, so the device goes on meanwhile.

        with suppress(aiohttp.ClientError, OSError, ValueError):
            async with aiohttp.ClientSession() as session, session.ws_connect(self._url) as socket:
                async with asyncio.TaskGroup() as tasks:
                    writing = tasks.create_task(self._write(socket))
                    async for message in socket:
                        if message.type is aiohttp.WSMsgType.BINARY:
                            self._incoming.append(message.data)
                    writing.cancel()
                return socket.close_code
        return None

    async def _write(self, socket: "ClientWebSocketResponse") -> None:
        with suppress(ConnectionError):  # The reader notices it too.
            while (frame := await self._outgoing.get()) is not None:
                await socket.send_bytes(frame)
                self._sent_bytes += len(frame)
            await socket.close()
