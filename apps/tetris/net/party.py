"""What a host and a guest have in common, which is all that the match screen needs."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from typing import Protocol

from device import LinkEvent

from ..rules import Computer, Event, GarbageSent, Match, Person
from .messages import Start
from .outcomes import Closed, PartyEvent, Reason, Result, Stage, Started
from .players import HOST_DEVICE, as_players
from .replica import MatchReplica

DEFAULT_PORT = 7410

_MOST_EVENTS = 64


class Link(Protocol):
    """The device's network. Every answer comes later, as an event."""

    def listen(self, port: int, name: str) -> None: ...
    def connect(self, address: str, default_port: int) -> None: ...
    def send(self, peer: int, data: bytes) -> None: ...
    def drop(self, peer: int) -> None: ...
    def close(self) -> None: ...


class Party(ABC):
    def __init__(self, link: Link, occupants: Sequence[Person | Computer]) -> None:
        self.stage = Stage.OPENING
        self.reason: Reason | None = None  # once it is CLOSED
        self.device = HOST_DEVICE  # this one, among those of `players`
        self.occupants = tuple(occupants)
        self.players = as_players(occupants)  # in the order of the ring
        # These describe the match that is running, or else the last one.
        self.seed = 0
        self.own_seats: dict[int, Person | Computer] = {}
        self.result: Result | None = None
        self._replica: MatchReplica | None = None
        self._link = link
        self._events: deque[PartyEvent] = deque(maxlen=_MOST_EVENTS)

    @property
    def match(self) -> Match | None:
        return self._replica.match if self._replica else None

    @abstractmethod
    def on_link(self, event: LinkEvent) -> None: ...

    @abstractmethod
    def advance(self, ticks: int) -> None:
        """Keeps the connections alive and sends the wells. It does not tick the match."""

    def wake_in(self) -> int | None:
        if self.stage is Stage.CLOSED:
            return None
        return 1 if self.stage is Stage.PLAYING else self._next_deadline()

    def relay(self, events: Sequence[Event]) -> list[Event]:
        """Sends the attacks among these local events. Returns the remote events, then these."""
        if self._replica is None:
            return list(events)
        for event in events if self.stage is Stage.PLAYING else ():
            if isinstance(event, GarbageSent) and event.target not in self.own_seats:
                self._attack(self._replica, event)
        caused, self._replica.events = self._replica.events, []
        return [*caused, *events]

    def take_events(self) -> list[PartyEvent]:
        events = list(self._events)
        self._events.clear()
        return events

    def leave(self) -> None:
        if self.stage is not Stage.CLOSED:
            self._shut_down(Reason.LEFT)

    @abstractmethod
    def _next_deadline(self) -> int | None: ...

    @abstractmethod
    def _attack(self, replica: MatchReplica, sent: GarbageSent) -> None: ...

    def _names_at(self, device: int) -> tuple[str, ...]:
        return tuple(player.name for player in self.players if player.device == device)

    def _begin(self, start: Start, *, referee: bool) -> MatchReplica:
        seats = [seat for seat, player in enumerate(self.players) if player.device == self.device]
        self.own_seats = dict(zip(seats, self.occupants, strict=True))
        self._replica = MatchReplica(start, self.players, self.own_seats, referee=referee)
        self.stage, self.seed, self.result = Stage.PLAYING, start.seed, None
        self._events.append(Started(self._replica.match, start.seed, self.players, self.own_seats))
        return self._replica

    def _finish(self, match: Match) -> None:
        self.stage = Stage.LOBBY
        winner = None if match.winner is None else match.seats[match.winner].occupant.name
        self.result = Result(winner)

    def _close(self, reason: Reason) -> None:
        self._shut_down(reason)
        self._events.append(Closed(reason))

    def _shut_down(self, reason: Reason) -> None:
        if self._replica:
            self._replica.match.declare(None)
        self.stage, self.reason = Stage.CLOSED, reason
        self._link.close()
