"""A short message that floats over the screen for a moment and takes no input."""

from ..core.geometry import DISPLAY, Rect
from ..core.ticks import TICKS_PER_SECOND, Timer
from ..graphics.canvas import Canvas
from ..graphics.font import STANDARD
from ..graphics.shades import BLACK, WHITE

_PADDING = 6
_MOST_LINES = 4
_BOTTOM = 142  # Just clear of the row of buttons.


class Toast:
    def __init__(self) -> None:
        self.text = ""
        self.timer = Timer(2 * TICKS_PER_SECOND)

    def show(self, text: str) -> None:
        self.text = text
        self.timer.start(self._hide)

    def _hide(self) -> None:
        self.text = ""

    def draw(self, canvas: Canvas) -> None:
        if not self.text:
            return
        lines = STANDARD.wrap(self.text, DISPLAY.width - 3 * _PADDING)[:_MOST_LINES]
        width = max(map(STANDARD.width, lines)) + 2 * _PADDING
        height = len(lines) * STANDARD.height + _PADDING
        box = Rect((DISPLAY.width - width) // 2, _BOTTOM - height, width, height)
        canvas.fill(box.inset(-1), WHITE, radius=5)
        canvas.fill(box, BLACK, radius=4)
        rows = Rect(box.x, box.y + 2, width, height - _PADDING)
        canvas.text("\n".join(lines), rows, paint=WHITE, align="center", wrap=True)
