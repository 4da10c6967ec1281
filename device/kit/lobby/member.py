"""What a host and a guest have in common: they feed the same log to their apps."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, Protocol

from ...core.random import Random
from ...core.text import Text, Words, _
from ...core.ticks import TICKS_PER_SECOND
from ...system.services.link import Link
from . import messages as m
from .messages import Packet, require
from .party import Match, Membership, Party
from .players import Player, seats_of, with_distinct_names
from .reasons import Reason, departure

DEFAULT_PORT = 7410
AWAY_TICKS = 120 * TICKS_PER_SECOND
PATIENCE_TICKS = AWAY_TICKS + 3 * TICKS_PER_SECOND  # Coming back takes a moment.
RETRY_TICKS = TICKS_PER_SECOND


class Game(Protocol):
    """What a party needs of its `MultiplayerApp`."""

    link: Link
    seats: Collection[int]
    now: datetime

    def random(self) -> Random: ...
    def alert(self, *paragraphs: Words, title: Words | None = None) -> None: ...
    def on_start(self, seed: int) -> None: ...
    def on_message(self, seat: int, message: Any) -> None: ...
    def on_leave(self, seat: int) -> None: ...
    def on_lobby(self) -> None: ...


class Member:
    def __init__(self, game: Game, codec: m.Codec, party: Party, state: Membership) -> None:
        self.state = state
        self.notice: Text | None = None
        self.ended: Reason | None = None
        self.is_explained = False  # The system has told the user why it ended.
        self.is_offline = False  # This device's own network has failed.
        self.is_applying = False  # The app is being given an entry of the log.
        self._game = game
        self._link = game.link
        self._codec = codec
        self._party = party
        self._shared: dict[int, Packet] = {}  # The latest, by seat.

    @property
    def running(self) -> Match | None:
        match = self._party.match
        return None if match is None or match.is_over else match

    def call_off(self) -> None:
        if match := self.running:
            match.is_over, match.is_shown, match.outbox = True, False, []

    def _apply(self, entry: m.Entry) -> None:
        self.state.mark = m.mark_after(self.state.mark, m.encode(entry))
        self.is_applying = True
        try:
            match entry:
                case m.Start():
                    self._begin(entry)
                case m.Said(packet):
                    self._deliver(packet)
                case m.Gone(device, reason):
                    self._see_off(device, reason)
                case m.Stop() if self.running:
                    self.call_off()
                    self.notice = _("Match called off")
        finally:
            self.is_applying = False

    def _begin(self, start: m.Start) -> None:
        self._check_seats(start.players)
        require(len(start.players) in self._game.seats, "this game has no such number of seats")
        players = list(with_distinct_names(start.players))
        self._party.match = Match(start.match, players, self.state.device)
        self.notice, self._shared = None, {}
        self._game.on_start(start.seed)

    def _deliver(self, packet: Packet) -> None:
        if match := self.running:
            require(packet.seat < len(match.players), "there is no such seat")
            message, device = self._codec.unpack(packet), match.players[packet.seat].device
            match.said[device] = match.said.get(device, 0) + 1
            # After a restart, the log may hold messages that this device has forgotten sending.
            if match.outbox[:1] == [packet]:
                del match.outbox[0]
            self._game.on_message(packet.seat, message)

    def _see_off(self, device: int, reason: Reason) -> None:
        for seat in seats_of(device, self.state.players)[:1]:
            self.notice = departure(self.state.players[seat].name, reason)
        if match := self.running:
            for seat in seats_of(device, match.players):
                if seat not in match.out and not match.is_over:
                    match.out.append(seat)
                    self._game.on_leave(seat)

    def _check_seats(self, players: Sequence[Player]) -> None:
        seated = [players[seat].is_computer for seat in seats_of(self.state.device, players)]
        brought = [player.is_computer for player in self._party.own]
        require(seated == brought, "these are not the players that this device brought")

    def _welcome(self, name: str) -> None:
        self.notice = _("{name} has joined", name=name)
