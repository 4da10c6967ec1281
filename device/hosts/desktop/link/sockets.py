"""The device's link, on real TCP sockets. Nothing here blocks: the caller polls."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from ....core.events import Connected, Disconnected, LinkEvent, LinkFailed, Listening, Received
from ....system.effects import Connect, Discover, HangUp, LinkEffect, Listen, Send
from . import addresses
from .addresses import LOOPBACK
from .dialing import Dialer
from .discovery import Background, HostFinder, announce

MOST_UNSENT = 2**18  # A peer that falls this far behind has stopped reading.
MOST_PEERS = 16

_READ_SIZE = 2**14
_LINGER_POLLS = 120


@dataclass
class _Peer:
    connection: socket.socket
    unsent: bytearray = field(default_factory=bytearray)
    polls_left: int = _LINGER_POLLS

    def flush(self) -> None:
        """A broken connection shows at the next read, after whatever it still delivers."""
        with suppress(OSError):
            if self.unsent:
                del self.unsent[: self.connection.send(self.unsent)]

    def read(self) -> bytes | None:
        """Empty once the connection has ended; None if there is nothing yet."""
        try:
            return self.connection.recv(_READ_SIZE)
        except BlockingIOError:
            return None
        except OSError:
            return b""


class Sockets:
    def __init__(self, *, loopback: bool) -> None:
        """With `loopback`, nothing outside this computer can be reached, or can reach it.

        No host is then announced or discovered either.
        """
        self._loopback = loopback
        self._listener: socket.socket | None = None
        self._dialer: Dialer | None = None
        self._peers: dict[int, _Peer] = {}
        self._closing: list[_Peer] = []
        self._numbers = count(1)
        self._announcer, self._finder = Background(), HostFinder()

    @property
    def is_active(self) -> bool:
        has_sockets = self._listener or self._dialer or self._peers or self._closing
        return bool(has_sockets) or self._finder.is_active

    def carry_out(self, effect: LinkEffect) -> LinkEvent | None:
        match effect:
            case Listen(port, app_id, name):
                return self._listen(port, app_id, name)
            case Discover(app_id) if not self._loopback:
                self._finder.start(app_id)
            case Connect(address, default_port):
                self._stop_dialing()
                if (target := addresses.parse(address, default_port)) is None:
                    return LinkFailed("bad address")
                self._dialer = Dialer(*target, loopback=self._loopback)
            case Send(number, data) if peer := self._peers.get(number):
                peer.unsent += data
                peer.flush()
                if len(peer.unsent) > MOST_UNSENT:
                    return self._lose(number)
            case HangUp(None):
                self._stop_listening()
                self._stop_dialing()
                self._finder.stop()
                for each in list(self._peers):
                    self._hang_up(each)
            case HangUp(int(number)):
                self._hang_up(number)
        return None

    def poll(self) -> Iterator[LinkEvent]:
        """Handle each event before asking for the next: it may end a connection."""
        self._finish_closing()
        if self._dialer and (outcome := self._dialer.poll()):
            self._dialer = None
            yield outcome if isinstance(outcome, LinkFailed) else self._admit(*outcome)
        if self._listener and (caller := self._accept(self._listener)):
            yield caller
        for number in list(self._peers):
            if peer := self._peers.get(number):
                peer.flush()
                if (data := peer.read()) is not None:
                    yield Received(number, data) if data else self._lose(number)
        if found := self._finder.poll():
            yield found

    def close(self) -> None:
        self.carry_out(HangUp())
        self._finish_closing()
        while self._closing:
            self._closing.pop().connection.close()
        self._announcer.close()

    def _listen(self, port: int, app_id: str, name: str | None) -> LinkEvent:
        self._stop_listening()
        try:
            self._listener = open_listener(LOOPBACK if self._loopback else "", port)
        except OSError as error:
            taken = error.errno in (errno.EADDRINUSE, errno.EACCES)
            return LinkFailed("port in use" if taken else "no network")
        self._listener.setblocking(False)
        port = self._listener.getsockname()[1]
        if name is not None and not self._loopback:
            self._announcer.start(partial(announce, app_id, name, port))
        own = (f"{LOOPBACK}:{port}",) if self._loopback else addresses.own(port)
        return Listening(own, entropy=int.from_bytes(os.urandom(8), "big"))

    def _accept(self, listener: socket.socket) -> Connected | None:
        try:
            connection, (host, *_rest) = listener.accept()
        except OSError:
            return None
        if len(self._peers) >= MOST_PEERS:
            connection.close()
            return None
        return self._admit(connection, host.removeprefix("::ffff:"))

    def _admit(self, connection: socket.socket, host: str) -> Connected:
        connection.setblocking(False)
        with suppress(OSError):  # macOS refuses this on a connection that has already ended.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        number = next(self._numbers)
        self._peers[number] = _Peer(connection)
        return Connected(number, host)

    def _lose(self, number: int) -> Disconnected:
        self._peers.pop(number).connection.close()
        return Disconnected(number)

    def _hang_up(self, number: int) -> None:
        if peer := self._peers.pop(number, None):
            self._closing.append(peer)
            if len(self._closing) > MOST_PEERS:
                self._closing.pop(0).connection.close()
            self._finish_closing()

    def _finish_closing(self) -> None:
        """Closing with bytes unread resets a connection, and the last message would be lost."""
        for peer in list(self._closing):
            peer.flush()
            if not peer.unsent:
                with suppress(OSError):
                    peer.connection.shutdown(socket.SHUT_WR)
            peer.polls_left -= 1
            if peer.read() == b"" or not peer.polls_left:
                peer.connection.close()
                self._closing.remove(peer)

    def _stop_listening(self) -> None:
        self._announcer.stop()
        if self._listener:
            self._listener.close()
        self._listener = None

    def _stop_dialing(self) -> None:
        if self._dialer:
            self._dialer.cancel()
        self._dialer = None


def open_listener(host: str, port: int) -> socket.socket:
    if not host and socket.has_dualstack_ipv6():
        return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server((host, port))
