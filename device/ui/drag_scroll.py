"""Scrolling by dragging: the content follows the pen, and glides on after a flick."""

from collections import deque
from typing import NamedTuple

from .layer import Layer
from .widget import PlacedWidget
from .widgets.scrolling import ScrollBar

_FLICK_TICKS = 6  # A flick's speed is measured over the end of the stroke.
_SLOWEST_FLICK = 1.5  # Pixels a tick.
_SLOWEST_GLIDE = 0.5
_FRICTION = 0.95


class _Sample(NamedTuple):
    tick: int
    y: int


class DragScroll:
    """One stroke over a scrolling area, from the pen-down until the content comes to rest."""

    def __init__(self, layer: Layer, bar: PlacedWidget, y: int, tick: int) -> None:
        self._layer = layer
        self._bar_key = bar.key
        self._samples = deque([_Sample(tick, y)], maxlen=64)
        self._pixels = 0.0  # Dragged, but too few for the next whole line.
        self._speed = 0.0

    @classmethod
    def at(cls, layer: Layer, x: int, y: int, tick: int) -> "DragScroll | None":
        """None unless there is something to scroll at this place."""
        for placed in layer.layout.widgets:
            if isinstance(placed.widget, ScrollBar) and placed.widget.scrolls.contains(x, y):
                return cls(layer, placed, y, tick)
        return None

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
        placed = self._layer.layout.find(self._bar_key)
        if placed is None or not isinstance(placed.widget, ScrollBar):
            return False
        left_over = placed.widget.drag(placed, self._pixels + pixels)
        self._pixels = left_over or 0
        return left_over is not None
