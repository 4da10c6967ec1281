"""Finds the template nearest to a stroke, by elastic matching of place, heading and bend."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .strokes import Path, sections

Alphabet = Literal["letters", "digits", "punctuation", "accents"]
Points = Sequence[tuple[int, int]]
# Features are whole numbers, so that their sums are exact and every computer reads a stroke alike.
Features = NDArray[np.float32]

MOST_POINTS = 2000

_LARGEST_TAP = 3  # Sizes are in pixels.
_SMALLEST, _LARGEST = 6, 160
_SAMPLES, _FINE_SAMPLES = 28, 120
_HOOK, _SMOOTHING = 0.04, 0.2  # Of the stroke's size.
_SLIP = 1.6  # Added to a hook, as a pen slips as far in small writing as in large.
_TEMPLATE_HEIGHT = 40
_THINNEST = 0.65  # A stroke is stretched towards a square, but a line must stay a line.
_PLACE_WEIGHT = 70, 110  # People vary more across than down.
_HEADING_WEIGHT, _TURN_WEIGHT = 50, 15
_WARP_COST = 100
_SHORTLIST = 48  # Warping is slow, so only the templates that are nearest without it get it.
_FARTHEST, _FARTHEST_LINE = 900, 2000
_LONGEST_LINE = 1.3  # Of its size. So short a stroke is no scribble, however shaky.
_MOST_DETOUR = 1.6  # A scribble is much longer than the character that it resembles.
# Each character is matched as an upright hand writes it, and as a narrow, leaning one does.
_UPRIGHT, _LEANING = (0.8, 0.0), (0.58, 0.1)  # Width and slant, for a height of 1.
_NEARLY_ZERO = 1e-9


class _Outline(NamedTuple):
    features: Features
    length: float


class _Templates(NamedTuple):
    meanings: list[str]
    features: Features
    lengths: Path


def recognize(points: Points, alphabet: Alphabet, marks: str = "") -> str | None:
    """A character, or the name of an editing stroke; None if it is like none of them.

    `marks` names the accents that may come now. They win over a stroke of the very same shape.
    """
    if not 0 < len(points) < MOST_POINTS:
        return None
    if is_tap(points):
        return "." if alphabet == "punctuation" else "dot"
    if not _SMALLEST <= size_of(points) <= _LARGEST:
        return None
    left, top = points[0]
    outline = _outline(np.array([(x - left, y - top) for x, y in points], float))
    templates = _templates(alphabet, marks)
    best, distance = _nearest(outline.features, templates.features)
    farthest = _FARTHEST_LINE if outline.length < _LONGEST_LINE else _FARTHEST
    if distance > farthest or outline.length > _MOST_DETOUR * templates.lengths[best]:
        return None
    return templates.meanings[best]


def is_tap(points: Points) -> bool:
    return size_of(points) <= _LARGEST_TAP


def size_of(points: Points) -> int:
    return int(np.ptp(points, axis=0).max())


@cache
def _templates(alphabet: Alphabet, marks: str) -> _Templates:
    names = [("marks", mark) for mark in marks]
    names += [(alphabet, meaning) for meaning in sections()[alphabet]]
    if alphabet == "punctuation":
        names += [("symbols", meaning) for meaning in sections()["symbols"]]
    editing = sections()["editing"] if alphabet in ("letters", "digits") else ["backspace"]
    names += [("editing", meaning) for meaning in editing]
    variants = [
        (meaning, variant) for section, meaning in names for variant in _variants(section, meaning)
    ]
    return _Templates(
        [meaning for meaning, _variant in variants],
        np.array([variant.features for _meaning, variant in variants]),
        np.array([variant.length for _meaning, variant in variants]),
    )


@cache
def _variants(section: str, meaning: str) -> list[_Outline]:
    return [
        _outline((path * (width, 1) - path[:, ::-1] * (slant, 0)) * _TEMPLATE_HEIGHT)
        for path in sections()[section][meaning]
        if len(path) > 1
        # A straight line has only its slope to tell it from the next one.
        for width, slant in ([_UPRIGHT] if _is_line(path) else [_UPRIGHT, _LEANING])
    ]


def _is_line(path: Path) -> bool:
    return bool(_norms(np.diff(path, axis=0)).sum() < 1.01 * _norms(path[-1:] - path[0])[0])


def _outline(path: Path) -> _Outline:
    """The stroke's features, normalised for size, position and speed, with its ends trimmed."""
    path = _smoothed(_without_hooks(_resample(path, _FINE_SAMPLES)))
    low, extent = path.min(axis=0), np.ptp(path, axis=0)
    size = max(extent.max(), _NEARLY_ZERO)
    thickness = min(extent.min() / size / _THINNEST, 1)
    box = size + (extent - size) * thickness**2
    path = _resample((path - low - extent / 2) / box, _SAMPLES + 1)
    steps = np.diff(path, axis=0)
    lengths = _norms(steps)
    headings = steps / np.maximum(lengths, _NEARLY_ZERO)[:, None]
    places = path[:-1] + steps / 2
    features = np.hstack(
        [places * _PLACE_WEIGHT, headings * _HEADING_WEIGHT, _turns(headings) * _TURN_WEIGHT]
    )
    return _Outline(features.round().astype(np.float32), float(lengths.sum()))


def _turns(headings: Path) -> Path:
    """The sine and cosine of the bend at each sample, which tell a corner from a curve."""
    x, y = np.vstack([headings[0], headings[:-1]]).T
    next_x, next_y = np.vstack([headings[1:], headings[-1]]).T
    return np.column_stack([x * next_y - y * next_x, x * next_x + y * next_y])


def _without_hooks(path: Path) -> Path:
    """Drops what the pen did close to where it landed, and to where it lifted."""
    reach = _SLIP + _HOOK * np.ptp(path, axis=0).max()
    start = int((_norms(path - path[0]) > reach).argmax())
    stop = len(path) - int((_norms(path[::-1] - path[-1]) > reach).argmax())
    return path[start:stop] if stop - start > 1 else path


def _smoothed(path: Path) -> Path:
    """Evens out tremor and the stairs of whole pixels, over a stretch that suits the size."""
    step = max(_norms(np.diff(path, axis=0)).mean(), _NEARLY_ZERO)
    span = 1 + int(_SMOOTHING * np.ptp(path, axis=0).max() / step)
    sums = np.vstack([(0, 0), path]).cumsum(axis=0)
    return np.vstack([path[0], (sums[span:] - sums[:-span]) / span, path[-1]])


def _resample(path: Path, count: int) -> Path:
    travelled = np.concatenate([[0], _norms(np.diff(path, axis=0)).cumsum()])
    stops = np.linspace(0, travelled[-1], count)
    return np.column_stack([np.interp(stops, travelled, axis) for axis in path.T])


def _norms(vectors: Path) -> Path:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=1)))


def _nearest(stroke: Features, templates: Features) -> tuple[int, float]:
    """The index of the nearest template, and its distance. Of two alike, the first wins."""
    unwarped = ((templates - stroke) ** 2).sum(axis=(1, 2))
    shortlist = unwarped.argsort(kind="stable")[:_SHORTLIST]
    distances = _distances(stroke, templates[shortlist])
    return int(shortlist[distances.argmin()]), float(distances.min())


def _distances(stroke: Features, templates: Features) -> Features:
    """The mean cost of a sample, when each curve is laid along the other as well as it can be."""
    columns = templates.transpose(1, 2, 0)
    # Indexed by the template's sample, the stroke's sample, and the template.
    costs = (columns**2).sum(axis=1)[:, None] + (stroke**2).sum(axis=1)[:, None]
    costs -= 2 * stroke @ columns
    # Warping may skip samples of one curve, so it is done from both sides.
    return (_warp(costs) + _warp(costs.transpose(1, 0, 2))) / (2 * _SAMPLES)


def _warp(costs: Features) -> Features:
    """Dynamic time warping: for each sample of one curve, the other moves on by 0, 1 or 2."""
    totals = np.full((_SAMPLES + 2, costs.shape[2]), np.inf, np.float32)
    totals[1] = 0
    for row in costs:
        warped = np.minimum(totals[2:], totals[:-2]) + _WARP_COST
        totals[2:] = row + np.minimum(totals[1:-1], warped)
        totals[1] = np.inf
    return np.asarray(totals[-1])
