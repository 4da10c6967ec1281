"""The framed, shadowed background of menus and pop-up lists."""

from ...core.geometry import Rect
from ...graphics.canvas import Canvas
from ...graphics.shades import BLACK, WHITE
from ..widget import DrawState, Layout, Widget


class Panel(Widget):
    """Its frame and shadow lie outside the rectangle that it is placed in."""

    ROOM = Rect(1, 1, 157, 157)  # Inside this, frame and shadow stay on the display.

    def place(self, layout: Layout, rect: Rect) -> None:
        layout.add(self, Rect(rect.x - 1, rect.y - 1, rect.width + 3, rect.height + 3))

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        box = Rect(0, 0, canvas.rect.width - 1, canvas.rect.height - 1)
        canvas.fill(box.moved(1, 1), BLACK, radius=1)
        canvas.fill(box, BLACK, radius=1)
        canvas.fill(box.inset(1), WHITE)
