"""Routes the stylus: the widget under a pen-down gets every event until the pen lifts.

A stroke that sets off up or down in a list or a text scrolls that instead.
"""

from collections import deque
from typing import Literal, NamedTuple

from ..core.ticks import AUTO_REPEAT, Timer, soonest
from .layer import Layer
from .widget import SLOP, Pen, PlacedWidget, Services
from .widgets.scrolling import scroll_bars

_FLICK_TICKS = 6  # A flick's speed is measured over the end of the stroke.
_SLOWEST_FLICK = 1.5  # Pixels a tick.
_SLOWEST_GLIDE = 0.5
_FRICTION = 0.95


class _Sample(NamedTuple):
    tick: int
    y: int


class _DragScroll:
    """One stroke over a scrolling area, from the pen-down until the content comes to rest."""

    def __init__(self, layer: Layer, memory_key: str, y: int, tick: int) -> None:
        self._layer = layer
        self._memory_key = memory_key
        self._samples = deque([_Sample(tick, y)], maxlen=64)
        self._pixels = 0.0  # Dragged, but too few for the next whole line.
        self._speed = 0.0

    @property
    def is_gliding(self) -> bool:
        return abs(self._speed) >= _SLOWEST_GLIDE

    def move(self, y: int, tick: int) -> None:
        self._scroll(self._samples[-1].y - y)
        self._samples.append(_Sample(tick, y))

    def release(self, tick: int) -> None:
        recent = [sample for sample in self._samples if tick - sample.tick <= _FLICK_TICKS]
        if recent and tick > recent[0].tick:
            speed = (recent[0].y - recent[-1].y) / (tick - recent[0].tick)
            self._speed = speed if abs(speed) >= _SLOWEST_FLICK else 0

    def glide(self) -> None:
        """Moves on by one tick."""
        self._speed *= _FRICTION
        if not self._scroll(self._speed):
            self._speed = 0

    def _scroll(self, pixels: float) -> bool:
        """False once it has run into an end."""
        bars = scroll_bars(self._layer.layout)
        bar = next((bar for bar in bars if bar.memory_key == self._memory_key), None)
        left_over = bar.drag(self._pixels + pixels) if bar else None
        self._pixels = left_over or 0
        return left_over is not None


class PenInput:
    def __init__(self, session: Services) -> None:
        self._session = session
        self._repeater = Timer(*AUTO_REPEAT)
        self._drag: _DragScroll | None = None
        self._is_scrolling = False
        self._origin = (0, 0)
        self._is_tap = False  # The pen has stayed near its origin.
        self._layer: Layer | None = None
        self._captured: PlacedWidget | None = None
        self._at = (0, 0)
        self._shift = (0, 0)  # A stroke that began beside a small control is moved onto it, whole.

    @property
    def wake_in(self) -> int | None:
        return soonest(self._repeater.wake_in, 1 if self._is_gliding else None)

    def advance(self, ticks: int) -> None:
        self._repeater.advance(ticks)
        if self._drag and self._is_gliding:
            self._drag.glide()

    def stop_gliding(self) -> None:
        if self._is_gliding:
            self._drag = None

    def pressing(self, placed: PlacedWidget) -> tuple[int, int] | None:
        """The pen's position inside this widget, or None if it is not pressing it."""
        x, y = self._at
        if self._captured and placed.is_same_as(self._captured) and placed.rect.contains(x, y):
            return x - placed.rect.x, y - placed.rect.y
        return None

    def down(self, layer: Layer, x: int, y: int) -> None:
        layout = layer.layout
        self._layer, self._at = layer, layout.aim(x, y)
        self._shift = self._at[0] - x, self._at[1] - y
        x, y = self._origin = self._at
        self._is_tap = True
        placed, was_gliding = layout.hit_test(x, y), self._is_gliding
        bar = next((bar for bar in scroll_bars(layout) if bar.scrolls.contains(x, y)), None)
        self._drag = _DragScroll(layer, bar.memory_key, y, self._session.ticks) if bar else None
        # A touch that stops a moving list is no tap on whatever row was passing.
        self._is_scrolling = was_gliding and self._drag is not None
        self._captured = placed = None if self._is_scrolling else placed
        if placed is None:
            if layout.is_dismissed_at(x, y):
                layout.context.close()
            return
        if placed.widget.takes_text or (layout.view.slide_to_select and placed.widget.focusable):
            layer.focus = placed
        elif layer.focus and not layer.field:
            layer.focus = None
        if placed.widget.repeats:
            self._repeater.start(lambda: self._send("down"))
        self._send("down")

    def move(self, x: int, y: int) -> None:
        self._at = x, y = x + self._shift[0], y + self._shift[1]
        layer = self._layer
        self._is_tap &= max(abs(x - self._origin[0]), abs(y - self._origin[1])) <= SLOP
        widget = self._captured and self._captured.widget
        if self._is_tap and widget and widget.takes_near_taps and not widget.repeats:
            self._at = x, y = self._origin  # A finger rolls, and still means what it touched.
        if self._drag and not self._is_scrolling:
            self._choose_gesture()
        if self._drag and self._is_scrolling:
            self._drag.move(y, self._session.ticks)
            return
        if layer and layer.layout.view.slide_to_select and not (widget and widget.repeats):
            self._captured = layer.layout.hit_test(x, y)
            if self._captured and self._captured.widget.focusable:
                layer.focus = self._captured
        self._send("move")

    def up(self, *, cancelled: bool = False) -> None:
        self._repeater.stop()
        if self._drag and self._is_scrolling and not cancelled:
            self._drag.release(self._session.ticks)
        else:
            self._drag = None
        self._send("up", cancelled)
        self._layer = self._captured = None
        self._is_scrolling = False

    def follow(self, layer: Layer) -> None:
        """Another layer came to the top. The stroke ends, unless it can slide on into a menu."""
        is_down = self._layer is not None
        self.up(cancelled=True)
        if is_down and layer.layout.view.slide_to_select:
            self._layer = layer

    @property
    def _is_gliding(self) -> bool:
        return self._drag is not None and self._drag.is_gliding

    def _choose_gesture(self) -> None:
        across, along = (abs(now - then) for now, then in zip(self._at, self._origin, strict=True))
        if self._captured and self._captured.widget.keeps_pen(self._captured):
            self._drag = None
        elif along > SLOP and along >= across:
            self._send("up", cancelled=True)
            self._repeater.stop()
            self._captured, self._is_scrolling = None, True
        elif across > SLOP:
            self._drag = None

    def _send(self, phase: Literal["down", "move", "up"], cancelled: bool = False) -> None:
        if self._layer is None or self._captured is None:
            return
        # A widget that has left the screen gets only the pen-up, marked as cancelled.
        current = None if cancelled else self._layer.layout.find_again(self._captured)
        if current is None or not current.widget.enabled:
            if phase != "up":
                return
            current, cancelled = self._captured, True
        x, y = self._at
        current.widget.pen(Pen(phase, x - current.rect.x, y - current.rect.y, cancelled), current)
