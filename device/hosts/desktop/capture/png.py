"""Pictures of the display, in the colours of the LCD."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ....runtime.case.lcd import palette
from ..files import replacing

if TYPE_CHECKING:
    from PIL.Image import Image


def to_image(frame: NDArray[np.uint8], scale: int = 1, backlight: bool = False) -> "Image":
    """An RGB picture in which each pixel of the frame is a sharp square of `scale`."""
    from PIL import Image  # Late, because most runs never take a picture.

    enlarged = frame.repeat(scale, axis=0).repeat(scale, axis=1)
    return Image.fromarray(palette(backlight)[enlarged])


def save_png(
    frame: NDArray[np.uint8], path: Path | str, scale: int = 1, backlight: bool = False
) -> None:
    with replacing(Path(path)) as scratch:
        to_image(frame, scale, backlight).save(scratch, "PNG")
