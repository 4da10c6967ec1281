"""The high scores, whose question for a name leaves the game's ending in view."""

from device import (
    TICKS_PER_SECOND,
    WHITE,
    Button,
    Column,
    Command,
    Dialog,
    Form,
    HighScores,
    Label,
    Picture,
    Rect,
    Surface,
    Widget,
    _,
)

from .. import words
from ..controller import Controller
from ..rules import Phase
from .celebration import draw_win
from .grid import Placed

_CELEBRATION_TICKS = 2 * TICKS_PER_SECOND
_SCENE = Rect(2, 17, 156, 112)
_WHOLE_SCENE = _SCENE._replace(height=141)
_SCENE_MARGIN = 10
_BELOW_SCENE = Rect(0, _SCENE.bottom, 160, 160 - _SCENE.bottom)
_PLACING, _FIELD, _OK = Rect(2, 131, 156, 12), Rect(2, 146, 112, 13), Rect(118, 146, 42, 14)


class ScoreTable(HighScores):
    tables = words.DIFFICULTIES
    caption = _("Difficulty:")

    def name_form(self, app: Controller, placing: Widget, field: Widget, done: Command) -> Form:
        def sign() -> None:
            done.action()
            app.close()

        game, ok = app.saved.game, Command(done.label, sign)
        if game is None or game.phase is not Phase.WON:
            outlook = [Label(words.outlook(game.last_chance))] if game else []
            return Dialog(_("No Groups Left"), Column(*outlook, placing, field), buttons=[ok])

        placed: Placed = [(_PLACING, placing), (_FIELD, field), (_OK, Button(ok))]
        ticks, scene = app.animations.victory_ticks, _SCENE
        # The win has the screen to itself at first. The field is there beneath it all the same,
        # so that nothing is lost to one who types at once.
        offered = app.saved.high_scores[self.newest or ""].name
        if ticks < _CELEBRATION_TICKS and self.name == offered:
            placed.append((_BELOW_SCENE, Picture(lambda canvas: canvas.fill(canvas.rect, WHITE))))
            scene = _WHOLE_SCENE
        placed.append((scene, Picture(lambda canvas: draw_win(canvas, game, ticks, _SCENE_MARGIN))))
        return Form(_("Every Card Taken"), Surface(*placed), default=ok, cancel=ok)
