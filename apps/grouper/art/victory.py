"""The picture of a win: a cup in turning rays, with a fountain of little cards."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from device import LIGHT, TICKS_PER_SECOND, Bitmap, Canvas, Pattern

_CUP = Bitmap.parse("""
    .......#######################.......
    .......#000000000000000000555#.......
    .......#######################.......
    .########0000000000000005555########.
    #0000000#0000000000000005555#5555555#
    #00######000000000#000005555######55#
    #00#....#00000000###00005555#....#55#
    #00#....#00000000###00005555#....#55#
    #00#....#0000###########5555#....#55#
    #00#....#00000#########05555#....#55#
    .#00#...#000000#######005555#...#55#.
    .#00#...#0000000#####0005555#...#55#.
    ..#00#..#000000#######005555#..#55#..
    ..#000####00000###0###05555####555#..
    ...##0000#00000#00000#05555#5555##...
    .....######000000000005555######.....
    ..........#000000000005555#..........
    ...........#0000000005555#...........
    ............##000005555##............
    ..............##00555##..............
    ................#055#................
    ................#055#................
    ...............#######...............
    ................#055#................
    ................#055#................
    ..............##00555##..............
    ............##000005555##............
    ..........#################..........
    ..........#################..........
    ..........####000000000####..........
    ..........#################..........
    .........###################.........
""")
_RAYS = 12
_RAY_TURN = 0.02  # of a ray's spacing, each tick
_SPARSE = Pattern("#... .... ..#. ....")

_CONFETTI = tuple(
    Bitmap.parse(art)
    for art in (
        "######### #0000000# #000#000# #00###00# #000#000# #0000000# #########",
        "######### ######### ##00#00## ##00#00## ##00#00## ######### #########",
        "######### #0000000# #0#0#0#0# #0#0#0#0# #0#0#0#0# #0000000# #########",
        ".###. ##### ##### ##### .###.",
        ".###. #000# #000# .#0#. #000# #000# .###.",
    )
)
_PIECES = 60
_BETWEEN_PIECES = 2
_GRAVITY = 0.07
_GOLDEN = 0.618  # the fractions of its multiples are evenly spread

VICTORY_TICKS = _PIECES * _BETWEEN_PIECES + 2 * TICKS_PER_SECOND


def draw_victory(canvas: Canvas, ticks: int, middle: int) -> None:
    """`middle` is the height of the cup's middle, from the top of the picture."""
    _draw_rays(canvas, ticks, middle)
    canvas.frame(canvas.rect)
    _draw_cup(canvas.within(canvas.rect.inset(1)), ticks, middle)


def _draw_rays(canvas: Canvas, ticks: int, middle: int) -> None:
    turns = _directions(canvas.rect.width, canvas.rect.height, middle) + ticks * _RAY_TURN
    lit = turns % 1 < 0.5
    paint = _SPARSE if canvas.shades == 2 else LIGHT if canvas.shades == 4 else LIGHT // 2
    canvas.stamp(Bitmap(lit, lit), 0, 0, paint)


def _draw_cup(canvas: Canvas, ticks: int, middle: int) -> None:
    x, brim = canvas.rect.width // 2, middle - _CUP.size.height // 2
    for number in range(_PIECES):
        age = ticks - number * _BETWEEN_PIECES
        if age > 0:
            piece = _CONFETTI[number % len(_CONFETTI)]
            across = (number * _GOLDEN % 1 * 2 - 1) * 1.7 * age
            down = _GRAVITY * age**2 / 2 - (0.7 + number % 4 / 6) * age
            canvas.blit(piece, x - piece.size.width // 2 + round(across), brim + round(down))
    canvas.blit(_CUP, x - _CUP.size.width // 2, brim)


@cache
def _directions(width: int, height: int, middle: int) -> NDArray[np.float64]:
    """For each pixel, its direction from the cup, counted in rays."""
    rows, columns = np.ogrid[:height, :width]
    return np.asarray(np.arctan2(rows - middle, columns - width // 2) * _RAYS / math.tau)
