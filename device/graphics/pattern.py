"""Fills that repeat every eight pixels."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..core.geometry import DISPLAY
from .shades import BLACK, WHITE, Mask

_SIDE = 8


@dataclass(frozen=True, slots=True)
class Pattern:
    """Rows of `#` for ink and `.` for paper, separated by spaces: `Pattern("#. .#")`.

    The art is 1, 2, 4 or 8 pixels each way. With no paper, what is behind shows through.
    """

    art: str
    ink: int = BLACK
    paper: int | None = WHITE

    def __post_init__(self) -> None:
        _rows(self.art)

    def inked(self, x: int, y: int, width: int, height: int) -> Mask:
        """Where the ink falls in this part of the plane."""
        x, y, tiled = x % _SIDE, y % _SIDE, _tiled(self.art)
        if (longest := max(x + width, y + height)) > len(tiled):
            tiled = np.tile(tiled, (longest // len(tiled) + 1,) * 2)
        return tiled[y : y + height, x : x + width]


def _rows(art: str) -> list[str]:
    rows = art.split()
    widths = {len(row) for row in rows}
    is_tile = len(widths) == 1 and {len(rows), *widths} <= {1, 2, 4, _SIDE}
    if not is_tile or set("".join(rows)) - {*"#."}:
        raise ValueError(f"a pattern is 1, 2, 4 or 8 equal rows of 1, 2, 4 or 8 # or . not {art!r}")
    return rows


@lru_cache(maxsize=64)
def _tiled(art: str) -> Mask:
    rows = _rows(art)
    tile = np.array([[pixel == "#" for pixel in row] for row in rows])
    span = DISPLAY.width + _SIDE
    return np.tile(tile, (span // len(rows), span // len(rows[0])))


Paint = int | Pattern
