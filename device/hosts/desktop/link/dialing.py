"""Opens one outgoing connection, without waiting for it."""

import selectors
import socket
import threading
from contextlib import suppress
from typing import Any

from ....core.events import LinkFailed
from . import addresses
from .addresses import LOOPBACK


class Dialer:
    """Tries all of a name's addresses at once, so that a dead one delays no other."""

    def __init__(self, host: str, port: int, *, loopback: bool) -> None:
        self._host = host
        self._failure = LinkFailed("unknown host")
        self._resolved: list[Any] | None = None
        self._attempts = selectors.DefaultSelector()
        if loopback and host.lower() not in (LOOPBACK, "localhost"):
            self._failure, self._resolved = LinkFailed("unreachable"), []
        elif loopback or addresses.is_numeric(host):
            self._resolve(LOOPBACK if loopback else host, port)
        else:
            # The system's resolver can only block, and can take many seconds.
            threading.Thread(target=self._resolve, args=(host, port), daemon=True).start()

    def poll(self) -> tuple[socket.socket, str] | LinkFailed | None:
        """The connection with its host, or the failure; None while it is still trying."""
        if self._resolved is None:
            return None
        while self._resolved:
            family, _kind, _protocol, _name, address = self._resolved.pop()
            self._try(family, address)
        # Windows cannot select on nothing.
        for key, _ready in self._attempts.select(0) if self._attempts.get_map() else ():
            attempt: socket.socket = key.data
            self._attempts.unregister(attempt)
            if not (code := attempt.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)):
                self.cancel()
                return attempt, self._host
            attempt.close()
            self._note(OSError(code, ""))
        if self._attempts.get_map():
            return None
        self.cancel()
        return self._failure

    def cancel(self) -> None:
        for key in list(self._attempts.get_map().values()):
            key.data.close()
        self._attempts.close()

    def _resolve(self, host: str, port: int) -> None:
        try:
            self._resolved = list(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        except (OSError, UnicodeError):
            self._resolved = []

    def _try(self, family: int, address: Any) -> None:
        attempt = None
        try:
            attempt = socket.socket(family, socket.SOCK_STREAM)
            attempt.setblocking(False)
            with suppress(BlockingIOError):
                attempt.connect(address)
            self._attempts.register(attempt, selectors.EVENT_WRITE, attempt)
        except OSError as error:
            self._note(error)
            if attempt:
                attempt.close()

    def _note(self, error: OSError) -> None:
        # A refusal proves that the host is there, which says more than any other failure.
        if self._failure.cause != "refused":
            refused = isinstance(error, ConnectionRefusedError)
            self._failure = LinkFailed("refused" if refused else "unreachable")
