"""The pile of cards that are still to be dealt."""

from device import BLACK, WHITE, Bitmap, Canvas, Pattern, Rect

from .marks import DOTTED

_MOST_EDGES = 21

_WIDTH, _HEIGHT = 19, 29
_EDGE = 4
_LATTICE = Pattern("#... .#.# ..#. .#.#", ink=WHITE, paper=BLACK)
_END, _SIDES = f".{'#' * (_WIDTH - 2)}. ", f"#{'0' * (_WIDTH - 2)}# "
_BLANK = Bitmap.parse(_END + _SIDES * (_HEIGHT - 2) + _END)


def draw_deck(canvas: Canvas, area: Rect, cards: int) -> None:
    """The pile stands on the bottom of this area."""
    edges_under = max(min(cards, _MOST_EDGES) - 1, 0)
    top = Rect(area.x, area.bottom - _HEIGHT - edges_under * _EDGE, _WIDTH, _HEIGHT)
    if not cards:
        canvas.frame(top, DOTTED, radius=1)
        return
    for y in range(area.bottom - _HEIGHT, top.y - 1, -_EDGE):
        canvas.blit(_BLANK, top.x, y)
    draw_card_back(canvas, top)


def draw_card_back(canvas: Canvas, rect: Rect) -> None:
    canvas.frame(rect, radius=1)
    canvas.fill(rect.inset(2), _LATTICE)
    canvas.frame(rect.inset(2))
