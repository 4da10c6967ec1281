"""Widgets that act when tapped."""

from collections.abc import Callable
from functools import partial

from ...core.geometry import Rect, Size
from ...core.text import Words
from ...graphics.canvas import Canvas
from ...graphics.font import BOLD, STANDARD
from ...graphics.pattern import Pattern
from ...graphics.shades import BLACK, WHITE
from .. import icons
from ..command import Action, Command
from ..widget import ROW_HEIGHT, DrawState, Layout, Pen, PlacedWidget, Widget

BUTTON_HEIGHT = ROW_HEIGHT + 2
_NARROWEST_BUTTON = 38
_BUTTON_PADDING = 12
_CORNER = 3
_BOX = Rect(0, 2, 9, 9)
_BOX_ROOM = 14
_BARE_BOX_WIDTH = 12
_GAPS = Pattern(".# #.", ink=WHITE, paper=None)


class Button(Widget):
    """Runs its command when the pen lifts on it; sliding off cancels.

    Given `on_press`, it calls that at once instead, and `on_release` when the pen lifts.
    """

    role = "button"
    touchable = focusable = True
    has_focus_ring = False

    def __init__(
        self, command: Command, *, on_press: Action | None = None, on_release: Action | None = None
    ) -> None:
        self.label = command.label
        self.enabled = command.enabled
        self.action = command.action
        self._command = command
        self._on_press = on_press
        self._on_release = on_release

    def measure(self, layout: Layout, width: int) -> Size:
        wanted = STANDARD.width(layout.say(self.label)) + _BUTTON_PADDING
        return Size(min(width, max(wanted, _NARROWEST_BUTTON)), BUTTON_HEIGHT)

    def place(self, layout: Layout, rect: Rect) -> None:
        layout.commands.append(self._command)
        layout.add(self, rect)

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        rect, ink = canvas.rect, self.ink(canvas)
        canvas.fill(rect, BLACK if state.pen else WHITE, radius=_CORNER)
        canvas.frame(rect, ink, radius=_CORNER, width=2 if state.focused else 1)
        if _disabled_without_grey(self, canvas):  # A dotted corner would be all gaps or none.
            canvas.fill(rect.inset(_CORNER, 0), _GAPS)
            canvas.fill(rect.inset(0, _CORNER), _GAPS)
        canvas.text(self.label, rect.inset(2, 0), paint=WHITE if state.pen else ink, align="center")

    def pen(self, pen: Pen, placed: PlacedWidget) -> None:
        if self._on_press is None:
            super().pen(pen, placed)
        elif pen.phase == "down":
            self._on_press()
        elif pen.phase == "up" and self._on_release:
            self._on_release()

    def keeps_pen(self, placed: PlacedWidget) -> bool:
        return self._on_press is not None

    def activate(self, placed: PlacedWidget) -> Action | None:
        if self._on_press:
            self._on_press()
            return self._on_release
        return super().activate(placed)


class CheckBox(Widget):
    role = "checkbox"
    touchable = focusable = True

    def __init__(
        self,
        label: Words,
        checked: bool,
        on_change: Callable[[bool], object],
        *,
        caption: bool = True,
    ) -> None:
        self._has_caption = self.has_focus_ring = caption
        self.label = label
        self._checked = checked
        self.action = partial(on_change, not checked)

    def measure(self, layout: Layout, width: int) -> Size:
        if not self._has_caption:
            return Size(_BARE_BOX_WIDTH, ROW_HEIGHT)
        return Size(min(width, _BOX_ROOM + STANDARD.width(layout.say(self.label)) + 1), ROW_HEIGHT)

    def value(self, placed: PlacedWidget) -> bool:
        return self._checked

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        is_marked = state.pen or (state.focused and not self.has_focus_ring)
        canvas.frame(_BOX, width=2 if is_marked else 1)
        if self._checked:
            canvas.stamp(icons.CHECK, 1, 0, WHITE)
            canvas.stamp(icons.CHECK, 1, 2, BLACK)
        if self._has_caption:
            canvas.text(self.label, Rect(_BOX_ROOM, 0, canvas.rect.width - _BOX_ROOM, ROW_HEIGHT))


class Item(Widget):
    """A row of a list, with an optional `detail` at the right. With `wrap` it grows."""

    role = "item"
    touchable = focusable = wide = True
    has_focus_ring = False

    def __init__(
        self,
        label: Words,
        action: Action,
        *,
        detail: Words = "",
        chosen: bool = False,
        wrap: bool = False,
    ) -> None:
        self._wraps = wrap
        self.label = label
        self.action = action
        self._detail = detail
        self._font = BOLD if chosen else STANDARD

    def measure(self, layout: Layout, width: int) -> Size:
        wanted = self._font.width(layout.say(self.label)) + self._detail_room(layout) + 4
        return Size(min(width, wanted), self.height_at(layout, width))

    def height_at(self, layout: Layout, width: int) -> int:
        if not self._wraps:
            return ROW_HEIGHT
        return ROW_HEIGHT + (len(self._lines(layout, width)) - 1) * self._font.height

    def value(self, placed: PlacedWidget) -> object:
        return placed.layout.say(self._detail)

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        layout, inner, font = state.placed.layout, canvas.rect.inset(2, 0), self._font
        lines = self._lines(layout, canvas.rect.width)
        if self._wraps:
            last = max(inner.height - ROW_HEIGHT, 0) // font.height
            lines = (*lines[:last], " ".join(lines[last : last + 2]))  # Too long, so it gets dots.
            inner = inner._replace(height=ROW_HEIGHT)
        name = inner._replace(width=inner.width - self._detail_room(layout))
        ink = self.ink(canvas)
        for number, line in enumerate(lines):
            canvas.text(line, name.moved(0, number * font.height), font=font, paint=ink)
        canvas.text(self._detail, inner, paint=ink, align="right")
        if _disabled_without_grey(self, canvas):
            struck = self._font.width(canvas.say(self.label)) + 2
            canvas.fill(Rect(1, ROW_HEIGHT // 2, struck, 1), BLACK)
        if state.pen or state.focused:
            canvas.invert(canvas.rect)

    def _lines(self, layout: Layout, width: int) -> tuple[str, ...]:
        text = layout.say(self.label)
        if not self._wraps:
            return (text,)
        return self._font.wrap(text, width - 4 - self._detail_room(layout))

    def _detail_room(self, layout: Layout) -> int:
        width = STANDARD.width(layout.say(self._detail))
        return width + 6 if width else 0


def _disabled_without_grey(widget: Widget, canvas: Canvas) -> bool:
    """Whether it is disabled on a display with two shades, where it cannot be greyed out."""
    return not widget.enabled and widget.ink(canvas) == BLACK
