"""The body: a brushed face over a dark frame, with a stylus in its rail."""

import numpy as np

from ..geometry import GLASS
from .lettering import letters
from .painter import BLACK, WHITE, Painter, gradient
from .shapes import Field, box, disc

BACKDROP = (27, 30, 36)

_MIDDLE = 80
_SHELL = box(-21, -34, 202, 330, radius=13).within(disc(_MIDDLE, -104, 390), radius=15)
_FRAME = box(-27, -22, 214, 262, radius=9)
# Above this curve the shell is bare metal; below it is the dark deck that holds the buttons.
_SMILE = disc(_MIDDLE, -564, 800)
_FACE = _SHELL.within(_SMILE, radius=1.5)

_SHEEN = gradient(
    (-21, (158, 164, 173)),
    (-8, (190, 195, 202)),
    (20, (212, 216, 221)),
    (46, (229, 232, 235)),
    (78, (208, 212, 218)),
    (122, (183, 189, 197)),
    (156, (196, 201, 208)),
    (170, (184, 189, 197)),
    (181, (150, 156, 166)),
    across=True,
)
_DECK = gradient(
    (-21, (52, 58, 70)),
    (10, (74, 82, 97)),
    (46, (89, 98, 114)),
    (120, (70, 78, 93)),
    (181, (54, 60, 73)),
    across=True,
)
_RAILS = gradient(
    (-27, (40, 44, 52)),
    (-25, (84, 90, 102)),
    (-21, (30, 33, 39)),
    (181, (26, 28, 34)),
    (184.5, (78, 84, 96)),
    (187, (42, 46, 55)),
    across=True,
)
_CHROME = gradient(
    (182, (96, 102, 112)),
    (183.4, (246, 248, 250)),
    (185, (160, 166, 175)),
    (186.6, (72, 77, 87)),
    across=True,
)
SEAM = (14, 16, 20)
ENGRAVING = (44, 50, 62)


def paint_body(painter: Painter) -> None:
    painter.fill(_SHELL.moved(0, 1.5), BLACK, opacity=0.6, blur=8)
    painter.fill(_FRAME, _RAILS)
    painter.bevel(_FRAME, 1.5, 30)
    _paint_stylus(painter)
    painter.fill(_SHELL.grown(0.5), SEAM)
    if painter.area.bottom > GLASS.bottom:
        deck = _SHELL.without(_SMILE.grown(0.8), radius=1.5)
        painter.fill(deck, dark_metal)
        painter.bevel(deck, 2.2, 48)
    painter.fill(_FACE, bright_metal)
    painter.bevel(_FACE, 3.2, 75)
    for letter in letters("palmtop", -5, -17.5, size=3, weight=1.35):
        painter.fill(letter.moved(0.15, 0.5), WHITE, opacity=0.8)
        painter.fill(letter, ENGRAVING)


def bright_metal(x: Field, y: Field) -> Field:
    return _SHEEN(x, y) + (_grain(x, y) + (90 - y) * 0.07)


def dark_metal(x: Field, y: Field) -> Field:
    """The deck that holds the buttons, which lies round y 250."""
    colour: Field = _DECK(x, y) + (250 - y) * 0.3 + _grain(x, y) * 0.35
    return colour


def _paint_stylus(painter: Painter) -> None:
    painter.fill(box(181, -22, 5, 172), SEAM)
    painter.fill(box(182.4, -8, 4, 158), _CHROME)
    painter.fill(box(182, -27, 4.8, 24, radius=2.2), _CHROME)
    for y in (-21, -19, -17, -3.4):
        painter.fill(box(182, y, 4.8, 0.6), BLACK, opacity=0.55)
    painter.fill(box(181, 149.4, 6, 0.8), BLACK, opacity=0.7)


def _grain(x: Field, y: Field) -> Field:
    """Brush marks: each row has its own brightness, which swells and fades along it."""
    swell = np.sin(x * (0.02 + 0.05 * _noise(y, 1)) + 40 * _noise(y, 2))
    return 5 * (_noise(y, 3) - 0.5) + 2.2 * swell


def _noise(y: Field, seed: int) -> Field:
    """From 0 to 1, and the same for a row whichever area it is painted in."""
    return (np.sin(y.astype(np.float64) * (91.7 + seed)) * 43758.5 % 1).astype(np.float32)
