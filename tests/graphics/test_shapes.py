import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from device import Bitmap, Rect, drawn_on
from device.graphics.bitmap import to_art


def art(width, height, draw):
    return to_art(drawn_on(Bitmap.blank(width, height, None), draw)).replace("f", "#")


def inked(draw):
    return drawn_on(Bitmap.blank(60, 60), draw).pixels > 0


@pytest.mark.parametrize("width", range(1, 9))
def test_a_line_is_as_thick_as_asked(width):
    assert inked(lambda c: c.line(10, 30, 50, 30, width=width))[:, 30].sum() == width
    assert inked(lambda c: c.line(30, 50, 30, 10, width=width))[30].sum() == width


def test_a_thick_dot_is_round():
    assert art(5, 5, lambda c: c.line(2, 2, 2, 2, width=5)) == ".###. ##### ##### ##### .###."


def test_a_small_circle_and_its_outline():
    assert art(5, 5, lambda c: c.ellipse(c.rect)) == ".###. ##### ##### ##### .###."
    assert art(5, 5, lambda c: c.ellipse(c.rect, width=1)) == ".###. #...# #...# #...# .###."


@given(st.integers(1, 50), st.integers(1, 50), st.integers(0, 5))
def test_an_ellipse_is_symmetric_and_touches_each_side_of_its_box(across, down, width):
    whole = inked(lambda c: c.ellipse(Rect(5, 5, across, down), width=width))
    box = whole[5 : 5 + down, 5 : 5 + across]
    assert box.sum() == whole.sum()
    assert box.any(axis=0).all()
    assert box.any(axis=1).all()
    assert np.array_equal(box, box[::-1])
    assert np.array_equal(box, box[:, ::-1])


def test_a_polygon_includes_its_edges_and_may_be_concave():
    notched = [(0, 0), (2, 2), (4, 0), (4, 4), (0, 4)]
    assert art(5, 5, lambda c: c.polygon(notched)) == "#...# ##.## ##### ##### #####"
    assert art(5, 5, lambda c: c.polygon(notched, width=1)) == "#...# ##.## #.#.# #...# #####"


def test_shapes_may_reach_far_outside():
    far = 10**6
    assert inked(lambda c: c.ellipse(Rect(-far, -far, 2 * far, 2 * far))).all()
    assert inked(lambda c: c.polygon([(-far, -far), (far, -far), (0, far)])).all()
    assert inked(lambda c: c.line(-far, -far, far, far, width=3)).diagonal().all()
    assert np.array_equal(inked(lambda c: c.line(-far, -far, far, far)), np.eye(60))
