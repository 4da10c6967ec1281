"""Generates strokes as if drawn with a mouse: the handwriting benchmark's data.

Nothing here is shared with the recogniser, or with the distortions in its tests.
"""

from collections.abc import Iterator
from math import comb
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Curve = NDArray[np.float64]
Pixels = list[tuple[int, int]]

SCRIBBLES = ("zigzag", "coil", "tangle")

_HEIGHTS = 18, 46
_ASPECTS = 0.55, 1.1
_SLANT, _ROTATION = 0.12, np.radians(5)  # Standard deviations, as are the next two.
_CONTROL_ERROR = 0.04  # Of the stroke's size.
_TREMOR = 0.45  # Pixels.
_SAMPLES_PER_SEGMENT = 4, 22  # A flick, and a careful hand.
_HOOK_CHANCE, _HOOK_LENGTHS = 0.3, (1.0, 4.0)
_CORNER = 0.5  # The cosine of the least turn at which the hand comes to rest.


class Shape(NamedTuple):
    alphabet: str
    meaning: str
    path: str


def shapes() -> list[Shape]:
    lines = Path(__file__).with_name("handwriting_shapes.txt").read_text("utf-8").splitlines()
    return [Shape(*line.split(maxsplit=2)) for line in lines if not line.startswith("#")]


def write(shape: Shape, random: Generator) -> Pixels:
    pace = random.integers(*_SAMPLES_PER_SEGMENT)
    segments = list(_segments(shape.path))
    pieces, error = [], random.normal(0, _CONTROL_ERROR, 2)
    for controls, following in zip(segments, [*segments[1:], None], strict=True):
        errors = np.vstack([error, random.normal(0, _CONTROL_ERROR, (len(controls) - 1, 2))])
        error = errors[-1]
        time = np.linspace(0, 1, pace + len(controls) - 2)
        if following is None or _is_corner(controls, following):
            time = np.sin(time * np.pi / 2)
        pieces.append(_bezier(controls + errors, time))
    return _through_a_mouse(np.vstack(pieces), random)


def scribble(kind: str, random: Generator) -> Pixels:
    """Crossing out, going round and round, or wandering all over the area."""
    if kind == "coil":
        angle = np.linspace(0, random.uniform(2.5, 6) * 2 * np.pi, 80) * random.choice([-1, 1])
        first, last = random.uniform(0.2, 0.5, 2)
        radius = np.linspace(first, last, 80)[:, None]
        drift = np.linspace((0, 0), random.uniform(-0.8, 0.8, 2), 80)
        return _through_a_mouse(radius * np.c_[np.cos(angle), np.sin(angle)] + drift, random)
    turns = random.integers(7, 15)
    corners = random.uniform(0, 1, (turns, 2))
    if kind == "zigzag":
        corners = np.c_[np.linspace(0, 1, turns), np.arange(turns) % 2] + 0.2 * corners
        corners = corners[:, :: random.choice([-1, 1])]
    time = np.linspace(0, 1, 6)
    lines = [_bezier(corners[at : at + 2], time) for at in range(turns - 1)]
    return _through_a_mouse(np.vstack(lines), random)


def _segments(path: str) -> Iterator[Curve]:
    for letter in "LQC":
        path = path.replace(letter, "|")
    start, *parts = (
        np.array(part.split(), float).reshape(-1, 2) / 100 for part in path[1:].split("|")
    )
    for part in parts:
        yield np.vstack([start, part])
        start = part[-1:]


def _is_corner(before: Curve, after: Curve) -> bool:
    arriving, leaving = before[-1] - before[-2], after[1] - after[0]
    return bool(arriving @ leaving < _CORNER * np.hypot(*arriving) * np.hypot(*leaving))


def _bezier(controls: Curve, time: Curve) -> Curve:
    degree = len(controls) - 1
    weights = [comb(degree, k) * time**k * (1 - time) ** (degree - k) for k in range(degree + 1)]
    return np.asarray(np.array(weights).T @ controls)


def _through_a_mouse(curve: Curve, random: Generator) -> Pixels:
    height = random.uniform(*_HEIGHTS)
    x, y = (curve * (height * random.uniform(*_ASPECTS), height)).T
    turned = (x - random.normal(0, _SLANT) * y + 1j * y) * np.exp(1j * random.normal(0, _ROTATION))
    for end in (0, -1):
        if random.random() < _HOOK_CHANCE:
            hook = random.uniform(*_HOOK_LENGTHS) * np.exp(2j * np.pi * random.random())
            turned = np.insert(turned, len(turned) if end else 0, turned[end] + hook)
    points = np.c_[turned.real, turned.imag] + random.normal(0, _TREMOR, (len(turned), 2))
    return [(round(x), round(y)) for x, y in points]
