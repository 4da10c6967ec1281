import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.system.handwriting.recognizer import MOST_POINTS, recognize
from device.system.handwriting.strokes import sections
from tests.soaking import scaled, soak
from tests.system.handwriting.warping import wandering, warped
from tools.benchmarks import handwriting, synthetic_strokes

ALPHABETS = "letters", "digits", "punctuation", "accents"


def variants(alphabet):
    return [(meaning, path) for meaning, paths in sections()[alphabet].items() for path in paths]


@pytest.mark.parametrize(
    ("section", "alphabet"),
    [
        *zip(ALPHABETS, ALPHABETS, strict=True),
        ("symbols", "punctuation"),
        ("editing", "letters"),
        ("editing", "digits"),
        ("marks", "digits"),
    ],
)
def test_every_way_to_draw_a_character_is_read_as_it(section, alphabet):
    marks = "".join(sections()["marks"]) if section == "marks" else ""
    for meaning, path in variants(section):
        points = [(round(x * 24), round(y * 30)) for x, y in path]
        assert recognize(points, alphabet, marks) == meaning


@pytest.mark.parametrize(("width", "slant"), [(14, 0), (20, 10), (44, 0)])
def test_narrow_leaning_and_wide_digits_are_read(width, slant):
    for meaning, (path, *_others) in sections()["digits"].items():
        points = [(round(x * width - y * slant), round(y * 36)) for x, y in path]
        assert recognize(points, "digits") == meaning


def test_warped_letters_are_read_and_wandering_is_not():
    random = np.random.default_rng(0)
    right = [recognize(warped(path, random), "letters") == one for one, path in variants("letters")]
    assert np.mean(right) > 0.97
    assert sum(recognize(wandering(random), "letters") is not None for _ in range(100)) <= 1


def test_mouse_strokes_are_read():
    read = handwriting.readings(each := scaled(3), seed=0)
    assert np.mean([results[shape.meaning] / each for shape, results in read.items()]) >= 0.95


@pytest.mark.parametrize("kind", synthetic_strokes.SCRIBBLES)
def test_scribbles_are_refused(kind):
    assert handwriting.scribbles_accepted(kind, 60, seed=0) <= 3


@pytest.mark.parametrize(
    ("points", "meaning"),
    [
        ([], None),
        ([(5, 5)], "dot"),
        ([(5, 5), (6, 7), (5, 5)], "dot"),
        ([(0, 0), (5, 0)], None),
        ([(0, 0), (30, 1)], "space"),
        ([(0, 30), (10, 0), (20, 30)], "a"),
        ([(3, 2), (0, 0), (0, 30), (3, 28)], "i"),
        ([(0, 0), (10**30, 0)], None),
        ([(0, 0), *[(20, 0), (0, 0)] * 119], None),  # Every sample falls on the same spot.
        ([(10**30, 0), (10**30, 30)], "i"),
        ([(0, y // 100) for y in range(MOST_POINTS)], None),
    ],
)
def test_strokes_at_the_limits(points, meaning):
    assert recognize(points, "letters") == meaning


@pytest.mark.filterwarnings("error")
@soak(30)
@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), min_size=1), st.integers())
def test_any_stroke_reads_the_same_wherever_it_is(points, shift):
    moved = [(x + shift, y - shift) for x, y in points]
    assert recognize(moved, "letters") == recognize(points, "letters")


def test_starting_the_device_reads_no_strokes():
    code = (
        "from device.testing import Driver\n"
        "from device.system.handwriting.strokes import sections\n"
        "Driver().frame()\n"
        "print(sections.cache_info().misses)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "0"
