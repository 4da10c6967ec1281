"""The layers of the case, from the back to the front."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from ....core.geometry import Rect
from ..geometry import BUTTONS, PANEL
from .buttons import paint_buttons
from .glass import paint_glass, paint_recess
from .metal import BACKDROP, paint_body
from .painter import Painter
from .state import CaseState


def paint(
    area: Rect,
    scale: int,
    state: CaseState,
    *,
    body: Callable[[Painter], None] = paint_body,
    buttons: Mapping[str, Rect] = BUTTONS,
) -> NDArray[np.uint8]:
    """The RGBA pixels of any area of the case. Areas painted apart join without a seam."""
    painter = Painter(area, scale, BACKDROP)
    if not PANEL.encloses(area):
        body(painter)
        paint_recess(painter, state)
        paint_buttons(painter, state, buttons)
    paint_glass(painter, state)
    return painter.pixels()
