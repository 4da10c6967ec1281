"""Paints shapes with smooth edges, soft shadows and bevels."""

from collections.abc import Callable
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ....core.geometry import Rect
from .shapes import Field, Shape

Color = tuple[int, int, int]
# A shaded paint gives red, green and blue planes for a row of x and a column of y.
Paint = Color | Callable[[Field, Field], Field]

BLACK = (0, 0, 0)
WHITE = (255, 255, 255)

# The lamp hangs above and a little to the left.
_TO_LAMP = (-0.4, -0.92)
_PROBE = 0.25


def _planes(color: Color) -> Field:
    return np.array(color, np.float32)[:, None, None]


def gradient(*stops: tuple[float, Color], across: bool = False) -> Callable[[Field, Field], Field]:
    """Blends between the colours at these heights, or from left to right."""
    places, colors = zip(*stops, strict=True)

    def shade(x: Field, y: Field) -> Field:
        position = x if across else y
        channels = [np.interp(position, places, values) for values in zip(*colors, strict=True)]
        return np.array(channels, np.float32)

    return shade


class Painter:
    """Holds one area of the picture. Whatever misses the area costs next to nothing."""

    def __init__(self, area: Rect, scale: int, ground: Color) -> None:
        self.area = area
        self._scale = scale
        self._planes = np.empty((3, area.height * scale, area.width * scale), np.float32)
        self._planes[:] = _planes(ground)

    def fill(self, shape: Shape, paint: Paint, opacity: float = 1, blur: float = 0) -> None:
        """`blur` is the width of a soft edge."""
        if patch := self._patch(shape.bounds.inset(-ceil(blur / 2))):
            pixels, x, y = patch
            cover = self._cover(shape.distance(x, y), blur)
            if cover.any():
                color = paint(x, y) if callable(paint) else _planes(paint)
                pixels += (color - pixels) * (cover * opacity)

    def bevel(self, shape: Shape, width: float, light: float) -> None:
        """Rounds off the inside of the edge. Negative light sinks the shape instead."""
        if patch := self._patch(shape.bounds):
            pixels, x, y = patch
            distance = shape.distance(x, y)
            rows, columns = np.nonzero((distance > -width) & (distance < 1 / self._scale))
            x, y, distance = x[0, columns], y[rows, 0], distance[rows, columns]
            nearer = shape.distance(x + _TO_LAMP[0] * _PROBE, y + _TO_LAMP[1] * _PROBE)
            facing = (nearer - distance) / _PROBE
            slope = np.minimum(1 + distance / width, 1) ** 2
            pixels[:, rows, columns] += light * facing * slope * self._cover(distance, 0)

    def pixels(self) -> NDArray[np.uint8]:
        """Rows of red, green, blue and alpha, from the top."""
        rgba = np.full((*self._planes.shape[1:], 4), 255, np.uint8)
        for channel, plane in enumerate(self._planes):
            rgba[..., channel] = np.clip(plane + 0.5, 0, 255)
        return rgba

    def _cover(self, distance: Field, blur: float) -> Field:
        cover = np.clip(0.5 - distance * (1 / blur if blur else self._scale), 0, 1)
        return cover * cover * (3 - 2 * cover) if blur else cover

    def _patch(self, bounds: Rect) -> tuple[Field, Field, Field] | None:
        """The pixels near these bounds, with the x and y of their centres."""
        shared = bounds.inset(-1).intersection(self.area)
        if not (shared.width and shared.height):
            return None
        left, top, width, height = (n * self._scale for n in shared)
        x = (np.arange(left, left + width, dtype=np.float32)[None, :] + 0.5) / self._scale
        y = (np.arange(top, top + height, dtype=np.float32)[:, None] + 0.5) / self._scale
        left, top = left - self.area.x * self._scale, top - self.area.y * self._scale
        return self._planes[:, top : top + height, left : left + width], x, y
