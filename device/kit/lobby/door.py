"""The callers that a host has not yet let in."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from ...core.events import Connected, Disconnected, LinkEvent, Received
from ...core.ticks import soonest
from ...system.services.link import Link
from . import messages as m
from .connection import Connection, State
from .join_gate import JoinGate
from .messages import ProtocolError, require
from .reasons import Reason

MOST_CALLERS = 8


class _Caller(msgspec.Struct):
    address: str
    connection: Connection
    request: m.Join | m.Return | None = None


def turn_away(connection: Connection, reason: Reason) -> None:
    connection.send(m.Bye(reason))
    connection.close()


class Door:
    def __init__(self, link: Link, game: int) -> None:
        self._link = link
        self._hello = m.Hello(m.VERSION, game)
        self._gate = JoinGate()
        self._callers: dict[int, _Caller] = {}  # By peer.

    def on_link(self, event: LinkEvent) -> None:
        match event:
            case Connected(peer, address):
                connection = Connection(self._link, peer, State.AWAITING_HELLO)
                self._callers[peer] = _Caller(address, connection)
                if len(self._callers) > MOST_CALLERS:
                    # The oldest from the busiest address goes, so one cannot block the others.
                    calls = Counter(caller.address for caller in self._callers.values())
                    self._drop(max(self._callers, key=lambda n: calls[self._callers[n].address]))
            case Received(peer, data) if peer in self._callers:
                try:
                    self._read(self._callers[peer], data)
                except ProtocolError:
                    self._drop(peer, Reason.BROKE_PROTOCOL)
            case Disconnected(peer):
                self._callers.pop(peer, None)

    def wake_in(self) -> int | None:
        waits = (1 if one.request else one.connection.wake_in() for one in self._callers.values())
        return soonest(self._gate.wake_in(), *waits)

    def advance(self, ticks: int, code: str) -> Iterator[tuple[Connection, m.Join | m.Return]]:
        """Those who may come in. They wait for a tick, so a host that is off lets nobody in."""
        self._gate.advance(ticks)
        for peer, caller in list(self._callers.items()):
            if (request := caller.request) is None:
                caller.connection.advance(ticks)
                if caller.connection.is_silent:
                    self._drop(peer)
            elif isinstance(request, m.Join) and (
                refusal := self._gate.refusal_for(caller.address, has_code=request.code == code)
            ):
                self._drop(peer, refusal)
            else:
                yield self._callers.pop(peer).connection, request

    def _read(self, caller: _Caller, data: bytes) -> None:
        for message in caller.connection.receive(data):
            if isinstance(message, m.Join | m.Return):
                caller.request = message
            elif isinstance(message, m.Bye):
                self._drop(caller.connection.peer)
            elif message != self._hello:
                require(isinstance(message, m.Hello), "it has not been let in")
                self._drop(caller.connection.peer, Reason.OTHER_VERSION)

    def _drop(self, peer: int, reason: Reason | None = None) -> None:
        """With no reason given, a guest that is coming back calls again."""
        connection = self._callers.pop(peer).connection
        turn_away(connection, reason) if reason else connection.close()
