"""Shapes as signed distances: how far each point lies outside the edge, in display pixels."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, cos, floor, radians, sin
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....core.geometry import Rect

Field = NDArray[np.floating[Any]]
Point = tuple[float, float]
Path = Sequence[Point]

_DEGREES_PER_SEGMENT = 15


class Shape(NamedTuple):
    """`distance` takes a row of x and a column of y."""

    bounds: Rect
    distance: Callable[[Field, Field], Field]

    def moved(self, dx: float, dy: float) -> "Shape":
        bounds = self.bounds.inset(-ceil(abs(dx)), -ceil(abs(dy)))
        return Shape(bounds, lambda x, y: self.distance(x - dx, y - dy))

    def grown(self, amount: float) -> "Shape":
        return Shape(self.bounds.inset(-ceil(amount)), lambda x, y: self.distance(x, y) - amount)

    def outline(self, width: float) -> "Shape":
        line = Shape(self.bounds, lambda x, y: np.abs(self.distance(x, y)))
        return line.grown(width / 2)

    def within(self, other: "Shape", radius: float = 0) -> "Shape":
        """What the two shapes share, with the corners where they cross rounded."""
        return Shape(
            self.bounds.intersection(other.bounds),
            lambda x, y: _corner(self.distance(x, y), other.distance(x, y), radius),
        )

    def without(self, other: "Shape", radius: float = 0) -> "Shape":
        return self.within(Shape(self.bounds, lambda x, y: -other.distance(x, y)), radius)


def box(left: float, top: float, width: float, height: float, radius: float = 0) -> Shape:
    middle_x, middle_y = left + width / 2, top + height / 2

    def distance(x: Field, y: Field) -> Field:
        return _corner(np.abs(x - middle_x) - width / 2, np.abs(y - middle_y) - height / 2, radius)

    return Shape(bounds_of([(left, top), (left + width, top + height)]), distance)


def disc(middle_x: float, middle_y: float, radius: float) -> Shape:
    return Shape(
        bounds_of([(middle_x, middle_y)], radius),
        lambda x, y: np.sqrt((x - middle_x) ** 2 + (y - middle_y) ** 2) - radius,
    )


def stroke(paths: Sequence[Path], width: float) -> Shape:
    """Lines through the points of each path, with round ends. One point makes a dot."""

    def distance(x: Field, y: Field) -> Field:
        pairs = [pair for path in paths for pair in list(pairwise(path)) or [(path[0], path[0])]]
        x0, y0, x1, y1 = np.array(pairs, np.float32).reshape(-1, 4).T[..., None, None]
        dx, dy, x, y = x1 - x0, y1 - y0, x - x0, y - y0
        along = np.clip((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1e-9), 0, 1)
        nearest: Field = ((x - along * dx) ** 2 + (y - along * dy) ** 2).min(axis=0)
        return np.sqrt(nearest) - width / 2

    return Shape(bounds_of([point for path in paths for point in path], width / 2), distance)


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    """A path round (x, y). Degrees run clockwise from three o'clock."""
    steps = ceil(abs(end - start) / _DEGREES_PER_SEGMENT)
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def placed(paths: Sequence[Path], x: float, y: float, size: float = 1) -> list[Path]:
    return [[(x + px * size, y + py * size) for px, py in path] for path in paths]


def middle(rect: Rect) -> Point:
    return rect.x + rect.width / 2, rect.y + rect.height / 2


def bounds_of(points: Path, margin: float = 0) -> Rect:
    xs, ys = zip(*points, strict=True)
    left, top = floor(min(xs) - margin), floor(min(ys) - margin)
    return Rect(left, top, ceil(max(xs) + margin) - left, ceil(max(ys) + margin) - top)


def _corner(a: Field, b: Field, radius: float) -> Field:
    """The distance to the rounded corner between two edges that lie `a` and `b` away."""
    a, b = a + radius, b + radius
    outside = np.sqrt(np.maximum(a, 0) ** 2 + np.maximum(b, 0) ** 2)
    distance: Field = outside + np.minimum(np.maximum(a, b), 0) - radius
    return distance
