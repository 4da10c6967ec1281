"""The page's icon: that of its one app, or else Palmtop's."""

from io import BytesIO

from PIL import Image

from ....graphics.bitmap import Bitmap
from ....runtime.case.art.icon import paint_icon
from ....runtime.case.lcd import palette

_SIZE = 512
_MARK_SIZE = 320  # A home screen may crop all else away.


def icon_pictures(app_icon: Bitmap | None, sizes: tuple[int, ...]) -> dict[int, bytes]:
    """A PNG for each size."""
    if app_icon:
        zoom = _MARK_SIZE // max(app_icon.size)
        shades = app_icon.pixels if app_icon.mask is None else app_icon.pixels * app_icon.mask
        mark = Image.fromarray(palette()[shades.repeat(zoom, axis=0).repeat(zoom, axis=1)])
    else:
        mark = Image.fromarray(paint_icon(_MARK_SIZE // 32))
    picture = Image.new("RGB", (_SIZE, _SIZE), tuple(palette()[0].tolist()))
    mark = mark.convert("RGBA")
    picture.paste(mark, ((_SIZE - mark.width) // 2, (_SIZE - mark.height) // 2), mark)
    pictures = {}
    for size in sizes:
        picture.resize((size, size), Image.Resampling.LANCZOS).save(file := BytesIO(), "PNG")
        pictures[size] = file.getvalue()
    return pictures
