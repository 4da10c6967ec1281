"""Grids of stones."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from device import BLACK, Bitmap, Canvas

from ..rules import EMPTY, Piece, Stone
from .tiles import KINDS, stone_tile

_ASCII = 128
_CLEAR = BLACK + 1


def draw_cells(
    canvas: Canvas, rows: Sequence[str], skin: str, size: int, *, opacity: float = 1
) -> None:
    """Draws equally long rows of a well's characters, top row first, from the origin."""
    canvas.blit(cells_bitmap(tuple(rows), skin, size, canvas.shades), 0, 0, opacity=opacity)


def draw_stone(canvas: Canvas, stone: Stone, skin: str, size: int) -> None:
    """A stone as it enters, in the middle of the canvas."""
    picture = stone_bitmap(stone, skin, size, canvas.shades)
    width, height = picture.size
    canvas.blit(picture, (canvas.rect.width - width) // 2, (canvas.rect.height - height) // 2)


def stone_bitmap(stone: Stone, skin: str, size: int, shades: int) -> Bitmap:
    cells = Piece(stone).cells()
    columns, lines = (sorted(set(axis)) for axis in zip(*cells, strict=True))
    rows = ("".join(stone if (x, y) in cells else EMPTY for x in columns) for y in lines[::-1])
    return cells_bitmap(tuple(rows), skin, size, shades)


@lru_cache(maxsize=64)
def cells_bitmap(rows: tuple[str, ...], skin: str, size: int, shades: int) -> Bitmap:
    codes = np.frombuffer("".join(rows).encode("ascii"), np.uint8).reshape(len(rows), -1)
    pixels = _atlas(skin, size, shades)[codes].swapaxes(1, 2).reshape(len(rows) * size, -1)
    return Bitmap(pixels, pixels != _CLEAR)


def _atlas(skin: str, size: int, shades: int) -> NDArray[np.uint8]:
    """Every tile by its character's code, so that a whole well is a single look-up."""
    atlas = np.full((_ASCII, size, size), _CLEAR, np.uint8)
    for kind in KINDS:
        tile = stone_tile(skin, kind, size, shades)
        np.copyto(atlas[ord(kind)], tile.pixels, where=np.asarray(tile.mask))
    return atlas
