"""The frame round a well, and the panels that carry text."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from device import BLACK, DARK, WHITE, Bitmap, Canvas, Rect, Text, _

from .palettes import ALL_SHADES, FOUR_SHADES, TWO_SHADES


class FrameSkin(NamedTuple):
    """Mouldings that repeat round the frame, as two rows of text art with the outer one first."""

    name: Text
    shaded: str
    line_art: str


_GOLD = """
    aa9876543333333345566778899aaabbbbbaa9975333579aaaaa
    ffeddcba988888889aabbccddeefffffffffffedb888bdefffff
"""
_ENGRAVED_GOLD = "####0##0#0#00#000#00#0#0##0###############0#00#0#### #"

FRAME_SKINS = {
    "plain": FrameSkin(_("Plain"), "8 f", "# #"),
    "golden": FrameSkin(_("Golden"), _GOLD, _ENGRAVED_GOLD),
    "rope": FrameSkin(_("Rope"), "e53a 8efb", "##00 0###"),
    "masonry": FrameSkin(_("Masonry"), "555555f888888f 999999fbbbbbbf", "######0 ######0"),
    "bamboo": FrameSkin(
        _("Bamboo"), "44444444444567f3f7 bbbbbbbbbbbbcdf9fd", "000000000000000#0# #"
    ),
}

_PANEL_RADIUS = 2
_PANEL_OPACITY = 0.6
_PANEL_RIMS = {ALL_SHADES: 6, FOUR_SHADES: DARK, TWO_SHADES: BLACK}


def draw_frame(canvas: Canvas, skin: str, thickness: int) -> None:
    """Draws a frame just inside the canvas's edge. A thin one has only the inner row."""
    _x, _y, width, height = canvas.rect
    canvas.blit(_frame(skin, width, height, thickness, canvas.shades), 0, 0)


def draw_panel(canvas: Canvas, rect: Rect) -> None:
    """A panel for black text. With few shades it is opaque, since a blend would leave specks."""
    opacity = _PANEL_OPACITY if canvas.shades == ALL_SHADES else 1
    canvas.fill(rect, WHITE, radius=_PANEL_RADIUS, opacity=opacity)
    canvas.frame(rect, _PANEL_RIMS[canvas.shades], radius=_PANEL_RADIUS)


@lru_cache(maxsize=32)
def _frame(skin: str, width: int, height: int, thickness: int, shades: int) -> Bitmap:
    moulding = _moulding(FRAME_SKINS[skin], thickness, shades)
    rows, columns = np.indices((height, width))
    from_side = np.minimum(columns, width - 1 - columns)
    from_end = np.minimum(rows, height - 1 - rows)
    depth = np.minimum(from_side, from_end)
    along = np.where(from_side < from_end, rows, columns) % moulding.size.width
    return Bitmap(moulding.pixels[depth % thickness, along], depth < thickness)


def _moulding(skin: FrameSkin, thickness: int, shades: int) -> Bitmap:
    rows = (skin.line_art if shades == TWO_SHADES else skin.shaded).split()[-thickness:]
    length = max(map(len, rows))
    pixels = Bitmap.parse(" ".join(row * (length // len(row)) for row in rows)).pixels
    step = BLACK // (shades - 1)  # Between the shades that show without dithering.
    return Bitmap((pixels + step // 2) // step * step)
