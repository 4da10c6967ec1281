"""The picture of the case, painted from shapes so that it is crisp at every scale."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from ....core.geometry import Rect
from ..geometry import BUTTONS, PANEL
from .buttons import paint_buttons
from .glass import paint_glass, paint_recess
from .metal import BACKDROP, paint_body
from .painter import Painter
from .state import CaseState, changed_areas

__all__ = ["BACKDROP", "CaseState", "changed_areas", "paint"]

# Painting more at once takes megabytes, which the process would never give back.
_BAND_PIXELS = 40_000


def paint(
    area: Rect,
    scale: int,
    state: CaseState,
    *,
    body: Callable[[Painter], None] = paint_body,
    buttons: Mapping[str, Rect] = BUTTONS,
) -> NDArray[np.uint8]:
    """The RGBA pixels of any area of the case. Areas painted apart join without a seam."""
    pixels = np.empty((area.height * scale, area.width * scale, 4), np.uint8)
    rows = max(_BAND_PIXELS // max(area.width * scale**2, 1), 1)
    for top in range(0, area.height, rows):
        band = Rect(area.x, area.y + top, area.width, min(rows, area.height - top))
        painter = Painter(band, scale, BACKDROP)
        if not PANEL.encloses(band):
            body(painter)
            paint_recess(painter, state)
            paint_buttons(painter, state, buttons)
        paint_glass(painter, state)
        pixels[top * scale : (top + rows) * scale] = painter.pixels()
    return pixels
