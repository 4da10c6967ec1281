"""The choice among the four modern games, with the player's best in each."""

from functools import partial

from device import (
    BOLD,
    SMALL,
    Button,
    Canvas,
    Command,
    Form,
    PopUp,
    Rect,
    Region,
    Screen,
    Surface,
    Words,
    _,
    bind,
)

from ..play.controller import Controller
from ..rules import START_LEVELS, GameType, Person
from .display_names import MODERN_TYPES
from .figures import result_text
from .widgets import Placed, corner

_BUTTON = Rect(2, 19, 50, 26)
_ABOUT = Rect(57, 19, 101, 26)
_ROW_PITCH = 31
_START_LEVEL = Rect(48, 147, 110, 12)
_AIMS = {
    GameType.SPRINT: _("40 lines, fast"),
    GameType.ULTRA: _("Score in two minutes"),
    GameType.ENDLESS: _("Faster and faster"),
    GameType.DAILY: _("One Sprint for all"),
}


class Modern(Screen):
    def form(self, app: Controller) -> Form:
        profile = app.saved.roster.first
        parts: list[Placed] = []
        for row, (game_type, name) in enumerate(MODERN_TYPES.items()):
            start = Command(name, partial(app.new_game, game_type, [Person(profile.name)]))
            parts += [
                (_BUTTON.moved(0, row * _ROW_PITCH), Button(start)),
                (_ABOUT.moved(0, row * _ROW_PITCH), _about(app, game_type)),
            ]
        start_level = PopUp(
            _("Endless level:"),
            {level: str(level) for level in START_LEVELS},
            *bind(profile.options, lambda o: o.start_level),
        )
        return Form(
            _("Modern"),
            Surface(*parts, (_START_LEVEL, start_level)),
            buttons=[Command(_("Done"), app.close)],
            corner=corner(_("Profile"), profile.name),
        )


def _about(app: Controller, game_type: GameType) -> Region:
    """What the game asks, and the result to beat."""
    roster, today = app.saved.roster, app.now.date()
    results = roster.results_of(roster.first)
    is_daily = game_type is GameType.DAILY
    best = result_text(game_type, results.to_beat(game_type, today if is_daily else None))
    record: Words = _("Best: {result}", result=best)
    if is_daily:
        record = _("Today: {time}  Streak: {n}", time=best, n=results.streak(today))

    def draw(canvas: Canvas) -> None:
        line = canvas.rect._replace(y=2, height=BOLD.height)
        canvas.text(_AIMS[game_type], line)
        canvas.text(record, line.moved(0, line.height + 1), font=SMALL)

    label = _("About {game}", game=MODERN_TYPES[game_type])
    spoken = _("{one}; {other}", one=_AIMS[game_type], other=record)
    return Region("figure", label, draw, value=record, spoken=spoken)
