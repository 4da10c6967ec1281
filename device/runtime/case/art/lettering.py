"""The few letters printed on the case, drawn with lines and circles.

The baseline is at y 0, and a small letter is 2 high.
"""

from .shapes import Path, Shape, arc, placed, stroke

_BOWL = arc(1, -1, 1)
_TALL = -3.0

# Each letter's width and its strokes.
_LETTERS: dict[str, tuple[float, list[Path]]] = {
    "a": (2.1, [_BOWL, [(2, -2), (2, 0)]]),
    "b": (2, [_BOWL, [(0, _TALL), (0, 0)]]),
    "c": (1.6, [arc(1, -1, 1, 45, 315)]),
    "l": (0.1, [[(0, _TALL), (0, 0)]]),
    "m": (
        2.9,
        [
            [(0, 0), (0, -2)],
            [*arc(0.725, -1.275, 0.725, 180, 360), (1.45, 0)],
            [*arc(2.175, -1.275, 0.725, 180, 360), (2.9, 0)],
        ],
    ),
    "o": (1.9, [_BOWL]),
    "p": (1.9, [_BOWL, [(0, -2), (0, 1)]]),
    "t": (0.75, [[(0.1, -2.7), *arc(0.8, -0.7, 0.7, 180, 90)], [(-0.3, -2), (0.85, -2)]]),
    "1": (0.8, [[(0, -2.4), (0.7, -2.9), (0.7, 0)]]),
    "2": (1.6, [[*arc(0.8, -2.1, 0.8, 190, 400), (0, 0), (1.6, 0)]]),
    "3": (1.6, [arc(0.75, -2.25, 0.65, 205, 450), arc(0.75, -0.8, 0.8, 270, 520)]),
}
_GAP = 0.8


def letters(text: str, x: float, baseline: float, size: float, weight: float) -> list[Shape]:
    """A shape for each letter of the text, which starts at `x`."""
    shapes = []
    for letter in text:
        width, paths = _LETTERS[letter]
        shapes.append(stroke(placed(paths, x, baseline, size), weight))
        x += (width + _GAP) * size
    return shapes
