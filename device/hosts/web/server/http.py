"""The HTTP server: the page's files, the ways into the relay and into sync, and their limits."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from pathlib import PurePosixPath

from aiohttp import web
from aiohttp.http import HttpProcessingError

from ....runtime.relay import messages as m
from ....sync import channel
from ..export.build import PAGE, PARTS_FOLDER
from .access import Access
from .limits import Limits, RateLimit
from .relay import Relay
from .sync import SyncedFolder, SyncServer
from .visit import Visit

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_CHUNK_SIZE = 2**16
_CLOSING_SECONDS = 1.0
_BACKLOG = 1024
_SYNC_PING_SECONDS = 45.0  # nginx closes a WebSocket after a minute of silence.
_OTHER_NAME = (
    "Palmtop is not served under this name. Use the address that `palmtop serve` printed, or "
    "start it with --public-url and this page's address."
)

# A request that is not HTTP gets its answer, and is no news for whoever runs the server.
_log = logging.getLogger(__name__)
_log.addFilter(lambda entry: not isinstance((entry.exc_info or (0, 0))[1], HttpProcessingError))


@asynccontextmanager
async def serving(
    listener: socket.socket,
    files: Mapping[str, bytes],
    *,
    public_url: str | None = None,
    limits: Limits | None = None,
    folder: SyncedFolder | None = None,
) -> AsyncIterator[None]:
    """Serves these files, by their paths, and the relay. With no `folder` it uses no disk."""
    limits = limits or Limits()
    sync = SyncServer(folder, limits) if folder else None
    server = _Server(files, Access(public_url), limits, sync)
    loop = asyncio.get_running_loop()
    accepting = await loop.create_server(server, sock=listener, backlog=_BACKLOG)
    try:
        yield
    finally:
        accepting.close()
        server.cut_all()
        await server.shutdown(_CLOSING_SECONDS)
        if sync:
            sync.close()


class _Server(web.Server):
    """A connection carries one request, and is cut at a deadline unless it plays or syncs."""

    def __init__(
        self, files: Mapping[str, bytes], access: Access, limits: Limits, sync: SyncServer | None
    ) -> None:
        super().__init__(self._answer, access_log=None, logger=_log, auto_decompress=False)
        self._files = files
        self._access = access
        self._limits = limits
        self._relay = Relay(limits)
        self._sync = sync
        self._open: dict[web.RequestHandler, tuple[asyncio.Transport, str]] = {}
        self._deadlines: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        self._connected: list[str] = []  # The address of each connection,
        self._visiting: list[str] = []  # of each visitor of the relay,
        self._unproven: dict[web.RequestHandler, str] = {}  # and of each new caller, oldest first.
        # An address is remembered after its visitors have gone, or reconnecting would reset it.
        self._requests_from = lru_cache(limits.connections)(
            lambda address: RateLimit(limits.requests_per_second)
        )

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        address, *_rest = transport.get_extra_info("peername") or (None,)
        if address is None or not self._has_room_for(address):
            transport.abort()
            return
        self._open[handler] = transport, address
        self._connected.append(address)
        self._cut_after(handler, self._limits.request_seconds)

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._cut_after(handler, None)
        if handler in self._open:
            self._connected.remove(self._open.pop(handler)[1])

    def cut_all(self) -> None:
        """All in one step, so that no visitor is told that another has left."""
        for transport, _address in self._open.values():
            transport.abort()

    def _has_room_for(self, address: str) -> bool:
        is_within_share = self._connected.count(address) < self._limits.connections_per_address
        has_room = len(self._open) < self._limits.connections
        return has_room and (is_within_share or self._access.is_proxy(address))

    def _cut_after(self, handler: web.RequestHandler, seconds: float | None) -> None:
        if earlier := self._deadlines.pop(handler, None):
            earlier.cancel()
        if seconds is not None and handler in self._open:
            cut = self._open[handler][0].abort
            self._deadlines[handler] = asyncio.get_running_loop().call_later(seconds, cut)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        name = self._access.file_name(request) or PAGE
        if not self._access.is_own_name(request):
            return _refusal(403, _OTHER_NAME)
        if request.method not in ("GET", "HEAD"):
            return _refusal(405, "Only GET and HEAD are allowed.", Allow="GET, HEAD")
        if name == m.PATH:
            ping_after = self._limits.silence_seconds * 2 / 3  # The answer gets half as long again.
            relay = _socket(m.LARGEST_REQUEST, ping_after, autoping=False)  # `Visit` limits pings.
            return await self._upgrade(request, relay, self._visit)
        if name == channel.PATH:
            sync = _socket(channel.LONGEST_FRAME + 1, _SYNC_PING_SECONDS, autoping=True)
            return await self._upgrade(request, sync, self._take_call)
        if name in self._files:
            return await self._send_file(request, name)
        return _refusal(404, "There is no such file.")

    async def _send_file(self, request: web.BaseRequest, name: str) -> web.StreamResponse:
        self._cut_after(request.protocol, self._limits.download_seconds)
        data = memoryview(self._files[name])
        is_part = name.startswith(f"{PARTS_FOLDER}/")  # It is named after its content.
        headers = {
            "Content-Type": _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
            "Content-Length": str(len(data)),
            "Cache-Control": "max-age=31536000, immutable" if is_part else "no-cache",
            "Content-Security-Policy": "frame-ancestors 'self'",
            "X-Content-Type-Options": "nosniff",
        }
        response = web.StreamResponse(headers=headers)
        response.force_close()
        with suppress(ConnectionError):
            await response.prepare(request)
            # In pieces, so that a slow reader holds no copy of the file, and play goes on between.
            for start in range(0, len(data) if request.method == "GET" else 0, _CHUNK_SIZE):
                await response.write(data[start : start + _CHUNK_SIZE])
                await asyncio.sleep(0)
        return response

    async def _upgrade(
        self,
        request: web.BaseRequest,
        websocket: web.WebSocketResponse,
        talk: Callable[[web.BaseRequest, web.WebSocketResponse], Awaitable[int | None]],
    ) -> web.StreamResponse:
        if not self._access.is_own_page(request):
            return _refusal(403, "The relay is only for the page that is served with it.")
        if not websocket.can_prepare(request):
            return _refusal(400, "This is a WebSocket. A proxy must pass the Upgrade header on.")
        try:
            await websocket.prepare(request)
        except ConnectionError:
            # aiohttp closes the response that it is given, and cannot close a half-open WebSocket.
            return _refusal(400, "The handshake was not finished.")
        with suppress(ConnectionError, TimeoutError):
            try:
                code = await talk(request, websocket)
            finally:
                self._cut_after(request.protocol, _CLOSING_SECONDS)
            if code:
                await websocket.close(code=code)
        return websocket

    async def _visit(
        self, request: web.BaseRequest, websocket: web.WebSocketResponse
    ) -> m.CloseCode | None:
        self._cut_after(request.protocol, None)
        address = self._access.address_of(request)
        if request.query.get("version") != m.VERSION:
            return m.CloseCode.OTHER_VERSION
        if self._visiting.count(address) >= self._limits.visitors_per_address:
            return m.CloseCode.FULL
        visitor, requests = self._relay.admit(address), self._requests_from(address)
        visit = Visit(websocket, self._relay, visitor, limits=self._limits, requests=requests)
        self._visiting.append(address)
        try:
            return await visit.run()
        finally:
            self._visiting.remove(address)

    async def _take_call(
        self, request: web.BaseRequest, websocket: web.WebSocketResponse
    ) -> channel.CloseCode | None:
        """Those who have yet to show the key make way for the next, who may be the owner."""
        if self._sync is None:
            return channel.CloseCode.NO_SYNC
        if request.query.get("version") != channel.VERSION:
            return channel.CloseCode.OTHER_VERSION
        address, handler = self._access.address_of(request), request.protocol
        self._unproven[handler] = address
        waiting = [one for one, its_address in self._unproven.items() if its_address == address]
        if len(waiting) > self._limits.visitors_per_address:
            del self._unproven[waiting[0]]
            self._cut_after(waiting[0], 0)

        def stop_waiting() -> None:
            self._cut_after(handler, None)
            self._unproven.pop(handler, None)

        try:
            return await self._sync.take_call(websocket, on_proof=stop_waiting)
        finally:
            stop_waiting()


def _socket(largest: int, ping_after: float, *, autoping: bool) -> web.WebSocketResponse:
    return web.WebSocketResponse(
        timeout=_CLOSING_SECONDS,
        max_msg_size=largest,
        compress=False,
        heartbeat=ping_after,
        autoping=autoping,
    )


def _refusal(status: int, text: str, **headers: str) -> web.Response:
    response = web.Response(status=status, text=f"{text}\n", headers=headers)
    response.force_close()
    return response
