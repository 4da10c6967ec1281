"""A device that joins a party. It runs its own wells, and copies the others from the host."""

from collections.abc import Sequence
from functools import partial

from device import Connected, Disconnected, LinkEvent, LinkFailed, Received

from ..rules import Computer, GarbageSent, Person
from . import messages as m
from .connection import SILENCE_TICKS, Connection, State
from .join_gate import normalize_code
from .messages import Message, ProtocolError, require
from .outcomes import Dropped, Joined, Reason, Stage
from .party import DEFAULT_PORT, Link, Party
from .players import FEWEST_SEATS, Player, with_distinct_names
from .replica import MatchReplica


class Guest(Party):
    def __init__(
        self, link: Link, occupants: Sequence[Person | Computer], address: str, code: str
    ) -> None:
        super().__init__(link, occupants)
        self._join = m.Join(normalize_code(code), self.players)
        self._host: Connection | None = None
        self._ticks_to_connect = SILENCE_TICKS
        link.connect(address, DEFAULT_PORT)

    def on_link(self, event: LinkEvent) -> None:
        if self.stage is Stage.CLOSED:
            return
        match event:
            case LinkFailed(cause):
                self._close(Reason(cause) if self.stage is Stage.OPENING else Reason.LOST_HOST)
            case Connected(peer):
                self._host = Connection(State.AWAITING_WELCOME, partial(self._link.send, peer))
                self._send(m.Hello(m.VERSION))
                self._send(self._join)
            case Received(_, data) if self._host:
                try:
                    for message in self._host.receive(data):
                        self._handle(message)
                except ProtocolError:
                    self._close(Reason.BAD_HOST)
            case Disconnected():
                self._close(Reason.REFUSED if self.stage is Stage.OPENING else Reason.HOST_LEFT)

    def advance(self, ticks: int) -> None:
        if self.stage is Stage.CLOSED:
            return
        if self._replica and self.stage is Stage.PLAYING:
            for change in self._replica.changes(list(self.own_seats), ticks):
                self._send(change)
        if self._host:
            self._host.advance(ticks)
        else:
            self._ticks_to_connect -= ticks
        if self._ticks_to_connect <= 0 or (self._host and self._host.is_silent):
            self._close(Reason.TIMED_OUT if self.stage is Stage.OPENING else Reason.LOST_HOST)

    def _next_deadline(self) -> int:
        return self._host.wake_in() if self._host else self._ticks_to_connect

    def _attack(self, replica: MatchReplica, sent: GarbageSent) -> None:
        self._send(m.Attack(replica.number, sent.seat, sent.rows))

    def _send(self, message: Message) -> None:
        assert self._host is not None  # nothing is sent before the connection is open
        self._host.send(message)

    def _handle(self, message: Message) -> None:
        match message:
            case m.Bye(reason):
                self._close(reason)
            case m.Welcome(device, players):
                self.device = device
                self._seat(players)
                self.stage = Stage.LOBBY
            case m.Lineup(players):
                known = {player.device for player in self.players}
                self._seat(players)
                if names := tuple(each.name for each in self.players if each.device not in known):
                    self._events.append(Joined(names))
            case m.Gone(device, reason):
                names = self._names_at(device)
                require(bool(names) and device != self.device, "no other guest has that number")
                self._events.append(Dropped(names, reason))
            case m.Start():
                require(len(self.players) >= FEWEST_SEATS, "a match needs opponents")
                self._begin(message, referee=False)
            case m.InMatch(number) if self._replica:
                require(number == self._replica.number, "that is another match")
                self._handle_match_message(self._replica, message)

    def _seat(self, players: Sequence[Player]) -> None:
        seated = [player.is_computer for player in players if player.device == self.device]
        brought = [player.is_computer for player in self._join.players]
        require(seated == brought, "these are not the players that this device brought")
        # A well-behaved host has done this already, but a faulty one may not have.
        self.players = with_distinct_names(players)

    def _handle_match_message(self, replica: MatchReplica, message: Message) -> None:
        all_seats = range(len(replica.match.seats))
        match message:
            case m.Picture(seat=seat):
                require(seat in all_seats and seat not in self.own_seats, "not a remote seat")
                replica.mirror(message)
            case m.Garbage(seat=seat, rows=rows):
                require(seat in self.own_seats, "not a seat of this device")
                # With no answer, the host passes the rows on when it hears of the top-out.
                if replica.match.seats[seat].alive:
                    replica.match.receive_garbage(seat, rows)
                    self._send(m.Taken(replica.number, seat))
            case m.Out(seats=seats):
                for seat in seats:
                    require(seat in all_seats, "no such seat")
                    replica.eliminate(seat)
            case m.End(winner=winner):
                require(winner is None or winner in all_seats, "no such seat")
                replica.events += replica.match.declare(winner)
                self._finish(replica.match)
