"""Seating a party, on this device alone or as the lobby of a network party."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from device import (
    Button,
    Command,
    Form,
    Picture,
    PopUp,
    Rect,
    Row,
    Screen,
    Surface,
    Widget,
    Words,
    _,
)

from ..play.controller import Controller
from ..play.layout import BELOW_TITLE
from ..play.lineups import MOST_PEOPLE, MOST_SEATS, OwnSeats
from ..profiles.roster import SECOND
from ..rules import Computer, GameType, Person
from .display_names import GAME_TYPES, LEVEL_NAMES
from .profiles import Naming

_ADDITIONS = Rect(2, 104, 76, 14), Rect(82, 104, 76, 14)
_BUTTONS = [Rect(2 + 40 * column, 146, 36, 14) for column in range(4)]
_LEAVE = Rect(42, 146, 52, 14)
_LEVEL_CAPTION = 27, 12


class Party(Screen):
    seats: OwnSeats = OwnSeats()

    def form(self, app: Controller) -> Form:
        lobby = app.lobby
        own = list(app.saved.brought) if lobby.role else self.seats.occupants(app.saved.roster)
        taken = len(lobby.names) if lobby.role else len(own)
        has_room = lobby.role != "guest" and taken < MOST_SEATS
        additions = (
            Command(_("Add Computer"), partial(self._add_computer, app), enabled=has_room),
            Command(
                _("Add Player"),
                partial(self._add_person, app),
                enabled=has_room and not self.seats.second_person,
            ),
        )
        if taken > len(own):
            start = Command(_("Start"), app.start_party, enabled=lobby.can_start)
        else:
            start = Command(_("Start"), partial(_start_here, app, own), enabled=taken > 1)
        back = Command(_("Leave"), lobby.leave) if lobby.role else Command(_("Back"), app.close)
        links = network_commands(app, self.seats)
        body = Surface(
            (BELOW_TITLE, lobby.panel([self._row(app, own, index) for index in range(len(own))])),
            *zip(_ADDITIONS, map(Button, additions), strict=True),
            *zip(_BUTTONS, map(Button, (start, *links)), strict=False),
            (_BUTTONS[-1] if links else _LEAVE, Button(back)),
        )
        corner = lobby.status() if lobby.notice else None
        return Form(GAME_TYPES[GameType.PARTY], body, corner=corner, default=start, cancel=back)

    def _row(
        self, app: Controller, own: list[Person | Computer], index: int
    ) -> tuple[str, Words | int, Widget | None, Callable[[], None] | None]:
        one = own[index]

        def put(*others: Person | Computer) -> None:
            self._seat(app, OwnSeats.of([*own[:index], *others, *own[index + 1 :]]))

        if isinstance(one, Person):
            return one.name, _("here"), None, put if index else None
        label = _("Level of {name}", name=one.name)
        levels = PopUp(
            label,
            LEVEL_NAMES,
            one.level,
            lambda level: put(Computer(one.name, level)),
            caption=False,
        )
        caption = Picture(lambda canvas: canvas.text(_("Level"), canvas.rect), size=_LEVEL_CAPTION)
        return one.name, one.level, Row(caption, levels, gap=0), put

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
        if app.lobby.role is None or app.bring(seats):
            self.seats = seats


def network_commands(app: Controller, seats: OwnSeats) -> list[Command]:
    """Host and Join, for the title and for Party."""

    def host() -> None:
        if app.bring(seats):
            if not isinstance(app.screen, Party):
                app.open(Party(seats))
            app.lobby.host()

    def join() -> None:
        if app.bring(seats):
            app.lobby.join()

    return [] if app.lobby.role else [Command(_("Host"), host), Command(_("Join"), join)]


def _start_here(app: Controller, own: list[Person | Computer]) -> None:
    app.lobby.leave()
    app.new_game(GameType.PARTY, own)
