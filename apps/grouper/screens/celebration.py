"""The picture of a won game, with what was won."""

from device import BOLD, LARGE, WHITE, Canvas, Rect, Text, _

from .. import words
from ..art.victory import draw_victory
from ..rules import Game

_CUP_Y = 19
_RIBBON = Rect(0, 38, 101, 20)
_PLAQUE = Rect(0, 62, 115, 28)


def draw_cup(canvas: Canvas, ticks: int, cheer: Text, top: int = 0) -> None:
    draw_victory(canvas, ticks, top + _CUP_Y)
    ribbon = _centered(_RIBBON, canvas, top)
    canvas.fill(ribbon.inset(-1), WHITE, radius=5)
    canvas.frame(ribbon, radius=4, width=2)
    canvas.text(cheer, ribbon, font=LARGE, align="center")


def draw_win(canvas: Canvas, game: Game, ticks: int, top: int = 0) -> None:
    """`top` moves all but the rays down, for a picture with height to spare."""
    draw_cup(canvas, ticks, _("You win!"), top)
    plaque = _centered(_PLAQUE, canvas, top)
    canvas.fill(plaque, WHITE, radius=3)
    canvas.frame(plaque, radius=3)
    line = plaque.inset(3, 3)._replace(height=BOLD.height)
    canvas.text(words.DIFFICULTIES[game.difficulty], line, font=BOLD, align="center")
    time = words.duration(game.ticks)
    cleared = _("All {n} cards in {time}", n=game.difficulty.deck_size, time=time)
    canvas.text(cleared, line.moved(0, line.height), align="center")


def _centered(rect: Rect, canvas: Canvas, top: int) -> Rect:
    return rect.moved((canvas.rect.width - rect.width) // 2, top)
