"""Rectangles in whole pixels, with the origin at the top left."""

from math import sqrt
from typing import NamedTuple


class Size(NamedTuple):
    width: int
    height: int


class Rect(NamedTuple):
    """`right` and `bottom` lie just outside the rectangle, as the end of a slice does."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def center(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def nearest_point(self, x: int, y: int) -> tuple[int, int]:
        return clamp(x, self.x, self.right - 1), clamp(y, self.y, self.bottom - 1)

    def distance_to(self, x: int, y: int) -> float:
        near_x, near_y = self.nearest_point(x, y)
        return sqrt((near_x - x) ** 2 + (near_y - y) ** 2)

    def encloses(self, other: "Rect") -> bool:
        return self.intersection(other) == other

    def overlaps(self, other: "Rect") -> bool:
        shared = self.intersection(other)
        return shared.width > 0 and shared.height > 0

    def intersection(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(0, right - x), max(0, bottom - y))

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def inset(self, dx: int, dy: int | None = None) -> "Rect":
        """Smaller by this much on every side; a negative amount makes it larger."""
        dy = dx if dy is None else dy
        return Rect(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)


DISPLAY = Rect(0, 0, 160, 160)


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def check_whole(*values: object) -> None:
    """Raises for a coordinate or a size that is no int."""
    for value in values:
        if not hasattr(value, "__index__"):
            raise TypeError(
                f"coordinates are whole pixels, and {value!r} is a {type(value).__name__}: "
                "divide with //, or use round()"
            ) from None
