"""The caption that stands before a chooser or a field, as part of the same widget."""

from copy import copy

from ...core.geometry import Rect, Size
from ...core.text import Words
from ...graphics.canvas import Canvas
from ...graphics.font import BOLD
from ..widget import ROW_HEIGHT, Layout, PlacedWidget, Speech, Widget

_GAP = 4


class Captioned(Widget):
    """The control stands after its caption, or under it where both do not fit on one line."""

    touchable = focusable = wide = has_caption = True
    _indent = 0
    _shown: Words  # What the control shows, for a screen reader.

    def control_size(self, layout: Layout) -> Size:
        raise NotImplementedError

    def caption_width(self, layout: Layout) -> int:
        width = BOLD.width(layout.say(self.label)) if self.has_caption else 0
        return width + _GAP if width else 0

    def indented(self, indent: int) -> Widget:
        indented = copy(self)
        indented._indent = indent
        return indented

    def measure(self, layout: Layout, width: int) -> Size:
        size = self.control_size(layout)
        control = self._control(layout, size, width)
        return Size(min(width, control.x + size.width), control.bottom)

    def speech(self, placed: PlacedWidget) -> Speech:
        caption, shown = map(placed.layout.say, (self.label, self._shown))
        return Speech(f"{caption.removesuffix(':')}: {shown}" if caption else shown, True)

    def control_rect(self, placed: PlacedWidget) -> Rect:
        return self._control(placed.layout, self.control_size(placed.layout), placed.rect.width)

    def draw_caption(self, canvas: Canvas, placed: PlacedWidget) -> None:
        control = self.control_rect(placed)
        if control.y:
            canvas.text(self.label, Rect(0, 0, placed.rect.width, ROW_HEIGHT), font=BOLD)
        elif control.x:
            rect = Rect(0, 0, control.x - _GAP, control.height)
            canvas.text(self.label, rect, font=BOLD, align="right")

    def _control(self, layout: Layout, size: Size, width: int) -> Rect:
        caption = self.caption_width(layout)
        for x in (max(self._indent, caption) if self.has_caption else 0, caption):
            if x + size.width <= width or not caption:
                return Rect(x, 0, width - x, size.height)
        return Rect(0, ROW_HEIGHT, width, size.height)
