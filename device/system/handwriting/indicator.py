"""The small icon that shows a pending shift, punctuation, accent or command stroke."""

from collections.abc import Sequence

from ...core.geometry import Rect
from ...graphics.bitmap import Bitmap
from ...graphics.canvas import Canvas
from ...graphics.shades import BLACK, WHITE

_ART = {
    "shift": "...#... ..###.. .#####. ####### ..###.. ..###.. ..###..",
    "caps lock": "...#... ..###.. .#####. ####### ..###.. ....... ..###..",
    "dot": "....... ....... ..###.. ..###.. ..###.. ....... .......",
    "accent": "##..... ###.... .###... ..###.. ...###. ....### .....##",
    "command": ".....## ....### ...###. ..###.. .###... ###.... ##.....",
}
_BORDER = 2
# Best first: the end of the row of buttons, then gaps in the title bar and in that row.
_PLACES = [Rect(x, y, 11, 11) for x, y in ((144, 144), (148, 1), (125, 1), (52, 1), (75, 147))]


def draw_indicator(canvas: Canvas, state: str, occupied: Sequence[Rect]) -> None:
    """Draws it where it covers the least of the `occupied` rectangles."""
    box = min(_PLACES, key=lambda place: sum(_area(place.intersection(rect)) for rect in occupied))
    canvas.fill(box.inset(-1), WHITE, radius=3)
    canvas.fill(box, BLACK, radius=2)
    canvas.stamp(Bitmap.parse(_ART[state]), box.x + _BORDER, box.y + _BORDER, WHITE)


def _area(rect: Rect) -> int:
    return rect.width * rect.height
