"""Reads strokes.txt, when the first stroke is written or shown."""

import pathlib
from collections.abc import Mapping
from functools import cache
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

Path = NDArray[np.float64]  # Rows of x and y.
Section = Mapping[str, list[Path]]  # Each meaning with the ways to draw it, the usual one first.

_GRID = 8
_STEPS = np.linspace(0, 1, 6, endpoint=False)[:, None]


@cache
def sections() -> Mapping[str, Section]:
    """The paths lie in the unit square."""
    found: dict[str, dict[str, list[Path]]] = {}
    for line in pathlib.Path(__file__).with_name("strokes.txt").read_text("utf-8").splitlines():
        if line.startswith("[") and line.endswith("]"):
            section = found[line.strip("[]")] = {}
        elif line and not line.startswith("//"):
            meaning, variant = line.split(maxsplit=1)
            model = variant.removeprefix("like ")
            models = found["editing"] | found.get("letters", {})
            paths = [_path(variant)] if model == variant else models[model]
            section.setdefault(meaning, []).extend(paths)
    return found


def accented_forms(letter: str) -> dict[str, str]:
    """What each mark of strokes.txt makes of the letter, within Latin-1.

    Every further form would be one more way to misread the digit or command after a letter.
    """
    forms = {
        mark: normalize("NFC", letter + normalize("NFD", mark)[1]) for mark in sections()["marks"]
    }
    return {mark: form for mark, form in forms.items() if len(form) == 1 and form <= "ÿ"}


def _path(variant: str) -> Path:
    pieces: list[Path] = []
    corner: list[Path] = []
    for run in variant.split(","):
        points = corner + [np.array([float(x), float(y)]) for x, y in map(tuple, run.split())]
        pieces += _spline(points)
        corner = points[-1:]
    return np.asarray(np.vstack(pieces + corner).clip(0, _GRID) / _GRID)


def _spline(points: list[Path]) -> list[Path]:
    """A Catmull-Rom curve through the points, up to but without the last."""
    padded, t = [points[0], *points, points[-1]], _STEPS
    return [
        b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
        for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False)
    ]
