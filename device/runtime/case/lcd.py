"""The colours in which the display shows its shades."""

import numpy as np
from numpy.typing import NDArray

from ...core.geometry import DISPLAY

# An LCD with no power is an even field, a little darker than its white.
UNPOWERED = np.full((DISPLAY.height, DISPLAY.width), 2, np.uint8)

_SHADES = 16

# The colours of shade 0 and shade 15.
_DAYLIGHT = (192, 203, 176), (24, 32, 28)
_BACKLIT = (150, 240, 208), (6, 42, 44)


def palette(backlight: bool = False) -> NDArray[np.uint8]:
    """The red, green and blue of each shade, from white to black."""
    ground, ink = _BACKLIT if backlight else _DAYLIGHT
    return np.linspace(ground, ink, _SHADES).round().astype(np.uint8)
