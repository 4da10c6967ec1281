"""An app's `self.lobby`: its part in a party, from Host or Join through any number of matches."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, cast

import msgspec
from msgspec.structs import replace

from ...core.events import LinkEvent
from ...core.text import Text, Words, _
from ...core.ticks import TICKS_PER_SECOND, soonest
from ...system.app import App
from ...ui.binding import bind
from ...ui.command import Command
from ...ui.forms import Form
from ...ui.text.fields import Field
from ...ui.widget import Widget
from ...ui.widgets.containers import Surface
from . import messages as m
from .attendance import Attendance
from .guest import Guest
from .host import Host
from .joining import Joining
from .member import Game, Member
from .panel import Placed, SeatRow, foot, seat_list, status_line, under_seats
from .party import Match, Party
from .players import HOST, LONGEST_NAME, Player, safe_name, seats_of
from .reasons import Reason
from .waiting import waiting_form

MOST_UNSENT = 1000


class Lobby:
    def __init__(self, app: App[Any], codec: m.Codec, party: Party) -> None:
        self._game = cast(Game, app)
        self.attendance = Attendance(self._game, codec, party)
        self._app = app
        self._codec = codec
        self._party = party
        self._was_given_players = False
        self._follow_joining(ended=None)
        if isinstance(app.screen, Joining):
            app.link.discover()

    # What there is to know.

    @property
    def role(self) -> Literal["host", "guest"] | None:
        if self._member is None or self.attendance.is_connecting:
            return None
        return "host" if self.attendance.host else "guest"

    @property
    def stage(self) -> Literal["lobby", "playing", "waiting", "over"]:
        if (match := self._match) is None:
            return "lobby"
        if match.is_over:
            return "over"
        return "waiting" if self._member and self._member.is_waiting else "playing"

    @property
    def names(self) -> list[str]:
        return [player.name for player in self._players]

    @property
    def wins(self) -> list[int]:
        return [player.wins for player in self._players]

    @property
    def own_seats(self) -> list[int]:
        holder = self._match or self._party.membership
        return seats_of(holder.device, self._players) if holder else []

    @property
    def seat(self) -> int:
        return next(iter(self.own_seats), 0)

    @property
    def winner(self) -> int | None:
        return self._match.winner if self._match else None

    @property
    def notice(self) -> Text | None:
        return self.attendance.notice

    @property
    def can_start(self) -> bool:
        host = self.attendance.host
        if host is None or host.running or host.away:
            return False
        return len(host.state.players) in self._game.seats

    # The match.

    def send(self, message: msgspec.Struct, *, seat: int | None = None) -> None:
        """Every device gets it, this one too, and all get such messages in the same order."""
        packet = self._pack(message, seat)
        if self._member and (match := self._member.running):
            if len(match.outbox) >= MOST_UNSENT:
                raise RuntimeError('too many messages wait. Send none while the stage is "waiting"')
            self._member.say(match, packet)

    def share(self, message: msgspec.Struct, *, seat: int | None = None) -> None:
        """The other devices get it, unless a newer one from that seat overtakes it."""
        packet = self._pack(message, seat)
        if self._member and (match := self._member.running):
            self._member.share(match, packet)

    def finish(self, winner: int | None) -> None:
        if match := self._deciding("finish").running:
            if winner is not None:
                player = match.players[self._checked(winner)]
                match.players[winner] = replace(player, wins=player.wins + 1)
            match.is_over, match.winner, match.outbox = True, winner, []

    def knock_out(self, seat: int) -> None:
        match = self._deciding("knock_out").running
        if match and self._checked(seat) not in match.out:
            match.out.append(seat)

    def call_off(self) -> None:
        self._deciding("call_off").call_off()

    # What the user does.

    def bring(self, people: Sequence[str], computers: Sequence[str] = ()) -> None:
        own = [Player(safe_name(name)) for name in people]
        own += [Player(safe_name(name), is_computer=True) for name in computers]
        host = self.attendance.host
        if self._member and (host is None or host.running):
            raise RuntimeError("a guest's players, and those of a match, cannot be changed")
        taken = len(host.state.players) - len(self._party.own) if host else 0
        if not people or len(own) + taken > max(self._game.seats):
            raise ValueError("a device brings at least one person, and no more than find a seat")
        self._party.own, self._was_given_players = tuple(own), True
        if host:
            host.update()

    def host(self) -> None:
        self._bring_default()
        self.attendance.begin_hosting()

    def join(self) -> None:
        self.attendance.leave()
        self._bring_default()
        self._app.open(Joining(*self.attendance.lost_visit))
        self._app.link.discover()

    def start(self, seed: int | None = None) -> None:
        if self.can_start and (host := self.attendance.host):
            host.start(self._app.random().state if seed is None else seed)
            self._game.on_lobby()

    def close_result(self) -> None:
        if self._match and self._match.is_over:
            self._match.is_shown = False
            self._game.on_lobby()

    def leave(self) -> None:
        self.attendance.leave()
        self._game.on_lobby()

    # The screens.

    def commands(self) -> list[Command]:
        if self.stage == "over":
            again = Command(_("Again"), self.start, enabled=self.can_start)
            return [again, Command(_("Done"), self.close_result)]
        if self.stage != "lobby":
            question = _("Give up this match, and leave the party?")
            if self.role == "host":
                question = _("Leave the party? That ends it for everyone.")
            return [Command(_("Leave"), partial(self._app.confirm, question, on_yes=self.leave))]
        if self.role:
            start = Command(_("Start"), self.start, enabled=self.can_start)
            return [start, Command(_("Leave"), self.leave)]
        return [Command(_("Host"), self.host), Command(_("Join"), self.join)]

    def status(self) -> Widget:
        """For a form's corner: the notice, or else a match's wins, with this device's first."""
        wins = [*self.wins[self.seat :], *self.wins[: self.seat]] if self._match else []
        return status_line(self.notice or " : ".join(map(str, wins)))

    def panel(
        self,
        own: Sequence[tuple[str, Words | int, Widget | None, Callable[[], object] | None]] = (),
    ) -> Widget:
        seats = max(self._game.seats)
        naming: list[Placed] = []
        if not (own or self.role):
            rename = bind(self._party, lambda party: party.name).set
            offered = self._offered_name
            field = Field(_("Name:"), self._name, rename, limit=LONGEST_NAME, offered=offered)
            naming.append((under_seats(seats), field))
        rows = [SeatRow(*row) for row in own] or [SeatRow(self._name, _("here"))]
        return Surface(
            *seat_list(self._party_rows(rows) or rows, seats),
            *naming,
            *foot(self._app, self.attendance),
        )

    def waiting_form(self) -> Form:
        return waiting_form(self._app, self.attendance, self.commands()[-1], self._go_on)

    # What `MultiplayerApp` passes on.

    def on_link(self, event: LinkEvent) -> None:
        self._follow_joining(self.attendance.on_link(event))
        self._game.on_lobby()

    def wake_in(self) -> int | None:
        # At least each second, for the time that is left.
        return soonest(self._member.wake_in(), TICKS_PER_SECOND) if self._member else None

    def advance(self, ticks: int) -> None:
        if self._member:
            self._follow_joining(self.attendance.advance(ticks))
            self._game.on_lobby()

    @property
    def _member(self) -> Host | Guest | None:
        return self.attendance.member

    @property
    def _match(self) -> Match | None:
        match = self._party.match
        return match if match and match.is_shown else None

    @property
    def _players(self) -> Sequence[Player]:
        holder = self._match or self._party.membership
        return holder.players if holder else ()

    @property
    def _offered_name(self) -> str:
        return self._app.owner[:LONGEST_NAME].rstrip() or self._app.say(_("Player"))

    @property
    def _name(self) -> str:
        return self._offered_name if self._party.name is None else self._party.name

    def _bring_default(self) -> None:
        if not self._was_given_players:
            self._party.own = (Player(safe_name(self._name.strip() or self._offered_name)),)

    def _party_rows(self, own: Sequence[SeatRow]) -> list[SeatRow]:
        if self._member is None:
            return []
        state, rows = self._member.state, []
        for seat, player in enumerate(state.players):
            detail: Words = _("away") if player.device in self._member.away else _("network")
            row = SeatRow(player.name, _("here") if player.device == state.device else detail)
            if self.role == "host" and player.device != HOST:
                row = row._replace(remove=partial(self._remove, player.device))
            elif self.role == "host" and seat < len(own):
                row = own[seat]._replace(name=player.name)
            rows.append(row)
        return rows

    def _remove(self, device: int, reason: Reason = Reason.REMOVED) -> None:
        if host := self.attendance.host:
            host.remove(device, reason)
            self._game.on_lobby()

    def _go_on(self) -> None:
        if (host := self.attendance.host) and host.is_waiting:
            for device in list(host.away):
                self._remove(device, Reason.ABSENT)

    def _follow_joining(self, ended: Reason | None) -> None:
        if isinstance(joining := self._app.screen, Joining):
            if self.role:
                self._app.close()
            elif ended:
                self._app.link.discover()
                joining.code = "" if ended is Reason.WRONG_CODE else joining.code

    def _pack(self, message: msgspec.Struct, seat: int | None) -> m.Packet:
        if seat is not None and seat not in self.own_seats:
            raise ValueError(f"seat {seat} is not one of this device's")
        return self._codec.pack(self.seat if seat is None else seat, message)

    def _checked(self, seat: int) -> int:
        if seat not in range(len(self._players)):
            raise ValueError(f"this match has no seat {seat}")
        return seat

    def _deciding(self, call: str) -> Member:
        if self._member is None or not self._member.is_applying:
            raise RuntimeError(
                f"every device must call {call}() at the same point: call it in on_message, for "
                "a message that came by send(), or in on_leave"
            )
        return self._member
