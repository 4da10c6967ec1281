"""Palmtop's icon: the handheld, with only what shows at the size of a fingernail."""

import numpy as np
from numpy.typing import NDArray

from ....core.geometry import Rect
from ..lcd import palette
from .painter import BLACK, WHITE, Painter, gradient
from .shapes import box, disc

_SQUARE = Rect(0, 0, 32, 32)
_BODY = box(4, 1, 24, 30, radius=4)
_DARK = (30, 34, 42)
_STONES = (".###.", "..#..", "#...#", "##.##")


def paint_icon(scale: int) -> NDArray[np.uint8]:
    """RGBA pixels, 32 times `scale` each way."""
    painter, outline = Painter(_SQUARE, scale, _DARK), Painter(_SQUARE, scale, BLACK)
    face = _BODY.grown(-0.8)
    painter.fill(face, gradient((4, (236, 239, 242)), (28, (172, 178, 187)), across=True))
    painter.fill(face.within(box(0, 23, 32, 9)), (74, 82, 97))
    painter.fill(box(7, 4, 18, 17, radius=1), _DARK)
    painter.fill(box(8, 5, 16, 15), tuple(palette()[0].tolist()))
    for row, cells in enumerate(_STONES):
        for column in (column for column, cell in enumerate(cells) if cell == "#"):
            painter.fill(box(8.7 + 3 * column, 7.2 + 3 * row, 2.6, 2.6), _DARK)
    for x in 10, 16, 22:
        painter.fill(disc(x, 26.5, 1.9), (226, 230, 235))
    outline.fill(_BODY, WHITE)
    pixels = painter.pixels()
    pixels[..., 3] = outline.pixels()[..., 0]
    return pixels
