"""The display's 16 shades: blending them, and ordered dithering down to fewer."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..core.geometry import DISPLAY

WHITE, LIGHT, DARK, BLACK = 0, 5, 10, 15

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_SHADES = tuple(range(BLACK + 1))
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])


def blend(front: Pixels | int, back: Pixels, opacity: float) -> Pixels:
    if isinstance(front, np.ndarray) and front.ndim:
        return _blends(_SHADES, float(opacity)).take(np.minimum(front, BLACK) << 4 | back & BLACK)
    return _blends((float(front),), float(opacity)).take(back & BLACK)


@lru_cache(maxsize=64)
def _blends(fronts: tuple[float, ...], opacity: float) -> Pixels:
    """Each of these over each shade. Looking them up is quicker than working them out."""
    share, backs = np.float32(max(opacity, 0)), np.array(_SHADES, np.float32)
    mixed = backs * (1 - share) + np.array(fronts, np.float32)[:, None] * share
    return (mixed + 0.5).astype(np.uint8)


def thresholds(height: int, width: int) -> NDArray[np.float64]:
    """For each pixel, the fraction of a step past which it takes the next darker shade."""
    rows, columns = np.ogrid[:height, :width]
    return np.asarray((_BAYER[rows % 4, columns % 4] + 0.5) / _BAYER.size)


def reduce(pixels: Pixels, shades: int) -> Pixels:
    """A display's worth of pixels in 16, 4 or 2 shades. The shades that remain stay solid."""
    if shades == BLACK + 1:
        return pixels
    step, bias = _steps(shades)
    return (pixels + bias) // step * step


@cache
def _steps(shades: int) -> tuple[np.uint8, Pixels]:
    step = BLACK // (shades - 1)
    return np.uint8(step), (thresholds(DISPLAY.height, DISPLAY.width) * step).astype(np.uint8)
