"""A relay on 127.0.0.1, in a thread of the test's own process."""

import asyncio
import socket
import threading
import time
from contextlib import AsyncExitStack, contextmanager
from functools import partial

from device.hosts.desktop.link.websocket import ThreadWebSocket
from device.hosts.web.server.http import serving
from device.runtime.relay.link import RelayLink
from device.runtime.relay.messages import TARGET


def relay_link(url, alerts=None, clock=time.monotonic):
    """What `palmtop run --relay URL` uses."""
    notify = (alerts if alerts is not None else []).append
    return RelayLink(partial(ThreadWebSocket, url + TARGET), clock, notify)


class RunningRelay:
    def __init__(self, files, **options):
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.alerts, self.links = [], []
        self._loop, self._stack = asyncio.new_event_loop(), AsyncExitStack()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._stack.enter_async_context(serving(listener, files, **options)))

    def link(self, **options):
        self.links.append(relay_link(self.url, self.alerts, **options))
        return self.links[-1]

    def stop(self):
        if self._thread.is_alive():
            self._run(self._stack.aclose())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _run(self, coroutine):
        asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()


@contextmanager
def running_relay(files=None, **options):
    relay = RunningRelay(files or {}, **options)
    try:
        yield relay
    finally:
        for link in relay.links:
            link.close()
        relay.stop()
