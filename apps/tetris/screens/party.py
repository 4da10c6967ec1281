"""Seating a party, on this device alone or as the lobby of a network party."""

from functools import partial

from msgspec.structs import replace

from device import Button, Command, Form, Label, Rect, Screen, Surface, Words, _

from ..net import MOST_PEOPLE, MOST_SEATS, Host, Stage
from ..play.controller import Controller
from ..play.lineups import OwnSeats
from ..play.network import Network
from ..play.player_input import key_clash
from ..profiles.roster import SECOND
from ..rules import Computer, GameType, Person
from .display_names import GAME_TYPES
from .joining import Joining, invitation
from .profiles import Naming
from .seat_rows import SeatRow, seat_rows
from .widgets import Placed, status_corner

_ADDITIONS = Rect(2, 104, 76, 14), Rect(82, 104, 76, 14)
_FOOT = Rect(2, 121, 156, 22)
_BUTTONS = [Rect(2 + 40 * column, 146, 36, 14) for column in range(4)]
_LEAVE = Rect(42, 146, 52, 14)


class Party(Screen):
    """Only this device's own seats are saved, so a lobby comes back as a local party."""

    seats: OwnSeats = OwnSeats()

    def form(self, app: Controller) -> Form:
        network, own = app.network, self.seats.occupants(app.saved.roster)
        rows = self._rows(app, own)
        can_edit = network is None or network.host is not None
        has_room = can_edit and len(rows) < MOST_SEATS
        additions = (
            Command(_("Add Computer"), partial(self._add_computer, app), enabled=has_room),
            Command(
                _("Add Player"),
                partial(self._add_person, app),
                enabled=has_room and not self.seats.second_person,
            ),
        )
        start = Command(_("Start"), partial(_start, app, own), enabled=can_edit and len(rows) > 1)
        back = Command(_("Leave"), app.leave_party) if network else Command(_("Back"), app.close)
        links = network_commands(app, self.seats)
        body = Surface(
            *seat_rows(rows),
            *zip(_ADDITIONS, map(Button, additions), strict=True),
            *_foot(app, network),
            *zip(_BUTTONS, map(Button, (start, *links)), strict=False),
            (_BUTTONS[-1] if links else _LEAVE, Button(back)),
        )
        corner = status_corner(network.notice) if network and network.notice else None
        return Form(GAME_TYPES[GameType.PARTY], body, corner=corner, default=start, cancel=back)

    def _rows(self, app: Controller, own: list[Person | Computer]) -> list[SeatRow]:
        rows = [self._own_row(app, own, index) for index in range(len(own))]
        if app.network is None or app.network.party.stage is Stage.OPENING:
            return rows
        party, host = app.network.party, app.network.host
        if host is None:
            return [
                SeatRow(one.name, _("here") if one.device == party.device else _("network"))
                for one in party.players
            ]
        named = zip(rows, host.players, strict=False)
        return [row._replace(name=one.name) for row, one in named] + [
            SeatRow(guest.name, _("network"), partial(app.remove_guest, guest.device))
            for guest in host.players[len(own) :]
        ]

    def _own_row(self, app: Controller, own: list[Person | Computer], index: int) -> SeatRow:
        one = own[index]

        def put(*others: Person | Computer) -> None:
            self._seat(app, OwnSeats.of([*own[:index], *others, *own[index + 1 :]]))

        if isinstance(one, Person):
            return SeatRow(one.name, _("here"), put if index else None)
        return SeatRow(one.name, "", put, one.level, lambda level: put(Computer(one.name, level)))

    def _add_computer(self, app: Controller) -> None:
        levels = self.seats.levels
        level = levels[-1] if levels else app.saved.roster.first.computer_level
        self._seat(app, replace(self.seats, levels=(*levels, level)))

    def _add_person(self, app: Controller) -> None:
        players = app.saved.roster.players
        if len(players) < MOST_PEOPLE:
            app.open(Naming(player=SECOND))
        else:
            self._seat(app, replace(self.seats, second_person=True))

    def _seat(self, app: Controller, seats: OwnSeats) -> None:
        host, roster = app.network.host if app.network else None, app.saved.roster
        if host is None or (
            _keys_allow(app, seats) and host.set_own_players(seats.occupants(roster))
        ):
            self.seats = seats


def return_to_lobby(app: Controller) -> None:
    app.play = None
    if app.network:
        app.open(Party(OwnSeats.of(app.network.party.occupants)))


def _keys_allow(app: Controller, seats: OwnSeats) -> bool:
    """A network match begins on every device at once, so a clash is refused before the lobby."""
    clash = key_clash(app.saved.roster.players) if seats.second_person else None
    if clash:
        app.refuse_keys(clash)
    return clash is None


def network_commands(app: Controller, seats: OwnSeats) -> list[Command]:
    """Host and Join, for the title and for Party."""

    def host() -> None:
        if _keys_allow(app, seats):
            if not isinstance(app.screen, Party):
                app.open(Party(seats))
            app.enter_party(Host(app.link, seats.occupants(app.saved.roster)))

    def join() -> None:
        if _keys_allow(app, seats):
            app.open(Joining(seats))
            app.link.discover()

    return [] if app.network else [Command(_("Host"), host), Command(_("Join"), join)]


def _foot(app: Controller, network: Network | None) -> list[Placed]:
    if network and network.host and network.party.stage is Stage.LOBBY:
        return invitation(app, network.host, _FOOT)
    hint: Words = _("To play with other devices, one hosts and the others join.")
    if network and network.party.stage is Stage.LOBBY:
        hint = _("You are in. Wait here for the host to start the match.")
    return [(_FOOT, Label(hint))]


def _start(app: Controller, own: list[Person | Computer]) -> None:
    if app.network and len(app.network.party.players) > len(own):
        app.start_party()
    else:
        app.leave_party()
        app.new_game(GameType.PARTY, own)
