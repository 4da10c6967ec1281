import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from device import BLACK, Bitmap, Canvas, Pattern, Rect, _
from device.core.geometry import DISPLAY
from device.graphics.canvas import Page
from device.graphics.shades import reduce

rects = st.builds(Rect, *[st.integers(-200, 200)] * 2, *[st.integers(-5, 200)] * 2)
ARROW = Bitmap.parse(".#. 5a5")
DRAWINGS = [
    lambda canvas, rect: canvas.fill(rect, 9, radius=4),
    lambda canvas, rect: canvas.fill(rect, Pattern("#. .#", 12, 3), opacity=0.5),
    lambda canvas, rect: canvas.frame(rect, radius=2, width=2),
    lambda canvas, rect: canvas.line(*rect),
    lambda canvas, rect: canvas.line(*rect, Pattern("#. .#"), width=4),
    lambda canvas, rect: canvas.ellipse(rect),
    lambda canvas, rect: canvas.ellipse(rect, width=2),
    lambda canvas, rect: canvas.polygon([rect[:2], rect[2:], (80, 80)]),
    lambda canvas, rect: canvas.invert(rect),
    lambda canvas, rect: canvas.blit(ARROW, rect.x, rect.y),
    lambda canvas, rect: canvas.text("Clipped?", rect),
]


@given(st.sampled_from(DRAWINGS), rects, rects)
def test_clipping_hides_pixels_and_moves_none(draw, shape, window):
    whole, clipped = Page(), Page()
    draw(Canvas(whole), shape)
    draw(Canvas(clipped).within(window).within(DISPLAY.moved(-window.x, -window.y)), shape)
    seen = DISPLAY.intersection(window)
    expected = np.zeros_like(whole.pixels)
    if seen.width and seen.height:
        part = slice(seen.y, seen.bottom), slice(seen.x, seen.right)
        expected[part] = whole.pixels[part]
    assert np.array_equal(clipped.pixels, expected)


def test_blending_mixes_with_what_is_behind():
    page = Page()
    Canvas(page).fill(Rect(0, 0, 1, 1), 4)
    Canvas(page).fill(Rect(0, 0, 2, 1), 12, opacity=0.25)
    assert page.pixels[0, :3].tolist() == [6, 3, 0]


@pytest.mark.parametrize("opacity", [-1, 0, 0.25, 0.5, 0.875])
def test_every_shade_blends_with_every_other_to_the_nearest(opacity):
    front, back = np.indices((16, 16))
    page, share = Page(), max(opacity, 0)
    Canvas(page).blit(Bitmap(back), 0, 0)
    Canvas(page).blit(Bitmap(front), 0, 0, opacity=opacity)
    assert (page.pixels[:16, :16] == np.floor(front * share + back * (1 - share) + 0.5)).all()


def test_a_computed_shade_blends_even_if_it_is_not_whole_or_past_black():
    page, darkened = Page(), Bitmap([[BLACK]])
    darkened.pixels += 1
    Canvas(page).fill(Rect(0, 0, 1, 1), 7.9, opacity=0.9)
    Canvas(page).blit(darkened, 1, 0, opacity=0.5)
    assert page.pixels[0, :2].tolist() == [7, 8]


def test_a_pattern_keeps_its_phase_and_may_be_see_through():
    page = Page()
    Canvas(page).fill(DISPLAY, 2)
    Canvas(page).fill(Rect(1, 0, 4, 2), Pattern("#. .#", paper=None))
    assert page.pixels[:2, :6].tolist() == [[2, 2, 15, 2, 15, 2], [2, 15, 2, 15, 2, 2]]


def test_a_bitmap_leaves_its_clear_pixels_alone():
    page = Page()
    Canvas(page).fill(DISPLAY, 1)
    Canvas(page).blit(ARROW, 0, 0)
    assert page.pixels[:2, :3].tolist() == [[1, 15, 1], [5, 10, 5]]


@pytest.mark.parametrize(("shades", "levels"), [(4, {0, 5, 10, 15}), (2, {0, 15})])
@pytest.mark.parametrize("shade", range(16))
def test_dithering_keeps_each_shades_darkness(shades, levels, shade):
    dithered = reduce(np.full((160, 160), shade, np.uint8), shades)
    assert set(np.unique(dithered)) <= ({shade} if shade in levels else levels)
    assert dithered.mean() == pytest.approx(shade, abs=0.5)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Pattern("#.. .#."), "1, 2, 4 or 8"),
        (lambda: Pattern(""), "1, 2, 4 or 8"),
        (lambda: Bitmap.parse("##\n#"), "line 2: 1 pixels wide"),
        (lambda: Bitmap.parse("#x"), "line 1: 'x'"),
        (lambda: Canvas(Page()).fill(DISPLAY, BLACK + 1), "0 to 15"),
    ],
)
def test_mistakes_in_art_name_their_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


def test_only_our_own_text_counts_as_clipped_when_it_is_shortened():
    page = Page(drawn_text=[])
    Canvas(page).text(_("A long caption"), Rect(0, 0, 30, 11))
    Canvas(page).text("A long name", Rect(0, 20, 30, 11))
    Canvas(page).text("Low", Rect(0, 155, 30, 11))
    assert [text.clipped for text in page.drawn_text] == [True, False, True]


def test_a_cached_drawing_is_made_again_for_another_key_place_or_ground():
    cache, drawn = {}, []

    def draw(canvas):
        drawn.append(canvas)
        canvas.fill(canvas.rect, BLACK, opacity=0.5)

    def frame(key=1, x=0, ground=0):
        page = Page(cache=cache)
        page.pixels[:] = ground
        Canvas(page).within(Rect(x, 0, 4, 4)).cached(key, draw)
        return page.pixels[0, :6].tolist(), len(drawn)

    assert frame() == frame() == ([8, 8, 8, 8, 0, 0], 1)
    assert frame(x=-1) == frame(x=-1) == ([8, 8, 8, 0, 0, 0], 2)
    assert frame(key=2) == ([8, 8, 8, 8, 0, 0], 3)
    assert frame(key=2, ground=5) == ([10, 10, 10, 10, 5, 5], 4)


def test_wrapped_text_stands_as_a_block_halfway_down():
    wrapped, by_line = Page(), Page()
    Canvas(wrapped).text("Two lines", Rect(0, 0, 30, 42), align="right", wrap=True)
    Canvas(by_line).text("Two", Rect(0, 10, 30, 11), align="right")
    Canvas(by_line).text("lines", Rect(0, 21, 30, 11), align="right")
    assert wrapped.pixels.any()
    assert np.array_equal(wrapped.pixels, by_line.pixels)
