"""The one mapping between display pixels and the frame buffer, for both drawing and the mouse."""

from math import floor
from typing import NamedTuple, Self

from ...core.geometry import Rect, Size

# What a desktop keeps for its title bars and task bar.
_DESKTOP_MARGIN = 80


class Viewport(NamedTuple):
    """`left` and `top` locate the display's corner, from the frame buffer's top left."""

    buffer: Size
    scale: int
    left: int
    top: int

    @classmethod
    def fit(cls, scene: Rect, buffer: Size) -> Self:
        """Centres the scene at the largest whole scale that fits."""
        scale = _largest_scale(scene, buffer)
        left = (buffer.width - scene.width * scale) // 2 - scene.x * scale
        top = (buffer.height - scene.height * scale) // 2 - scene.y * scale
        return cls(buffer, scale, left, top)

    def place(self, rect: Rect) -> Rect:
        x, y, width, height = (length * self.scale for length in rect)
        return Rect(self.left + x, self.top + y, width, height)

    def locate(self, x: float, y: float, window: Size) -> tuple[int, int]:
        """The display pixel under a mouse position.

        The mouse counts from the bottom left in the window's units, which on a dense screen are
        larger than the frame buffer's pixels.
        """
        column = floor(x * self.buffer.width / window.width)
        row = self.buffer.height - 1 - floor(y * self.buffer.height / window.height)
        return (column - self.left) // self.scale, (row - self.top) // self.scale


def default_scale(scene: Rect, screen: Size) -> int:
    return _largest_scale(scene, Size(screen.width, screen.height - _DESKTOP_MARGIN))


def _largest_scale(scene: Rect, room: Size) -> int:
    return max(1, min(room.width // scene.width, room.height // scene.height))
