"""Widgets that only show text."""

from copy import copy

from ...core.geometry import Rect, Size
from ...core.text import Words
from ...graphics.canvas import Align, Canvas
from ...graphics.font import BOLD, STANDARD, Font
from ..widget import DrawState, Layout, PlacedWidget, Widget

_FIGURE_GAP = 3


class Label(Widget):
    """Text that wraps to the width it is given."""

    role = "label"
    wide = True

    def __init__(self, text: Words, *, font: Font = STANDARD, align: Align = "left") -> None:
        self.label = text
        self.font = font
        self._align: Align = align
        self._shown = slice(None)

    def lines(self, layout: Layout, width: int) -> tuple[str, ...]:
        return self.font.wrap(layout.say(self.label), width)[self._shown]

    def excerpt(self, start: int, stop: int) -> "Label":
        """The same label showing only these lines."""
        excerpt = copy(self)
        excerpt._shown = slice(start, stop)
        return excerpt

    def measure(self, layout: Layout, width: int) -> Size:
        lines = self.lines(layout, width)
        return Size(max(map(self.font.width, lines)), len(lines) * self.font.height)

    def value(self, placed: PlacedWidget) -> str:
        return placed.layout.say(self.label)

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        width, height = canvas.rect.width, self.font.height
        for number, line in enumerate(self.lines(state.placed.layout, width)):
            rect = Rect(0, number * height, width, height)
            canvas.text(line, rect, font=self.font, align=self._align)


class Figure(Widget):
    """A caption at the left and its figure at the right."""

    role = "figure"
    wide = True

    def __init__(self, label: Words, value: float | Words) -> None:
        self.label = label
        self._value = value

    def measure(self, layout: Layout, width: int) -> Size:
        wanted = STANDARD.width(layout.say(self.label)) + BOLD.width(str(self._shown_value(layout)))
        return Size(min(width, wanted + _FIGURE_GAP), STANDARD.height)

    def value(self, placed: PlacedWidget) -> float | str:
        return self._shown_value(placed.layout)

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        rect = canvas.rect
        canvas.text(self.label, rect)
        taken = STANDARD.width(canvas.say(self.label)) + _FIGURE_GAP
        rest = Rect(taken, 0, rect.width - taken, rect.height)
        figure = str(self._value) if isinstance(self._value, int | float) else self._value
        canvas.text(figure, rest, font=BOLD, align="right")

    def _shown_value(self, layout: Layout) -> float | str:
        return self._value if isinstance(self._value, int | float) else layout.say(self._value)
