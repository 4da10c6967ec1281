from itertools import combinations, groupby
from pathlib import Path

import numpy as np
import pytest

from apps.tetris import art
from apps.tetris.play import sounds
from apps.tetris.profiles.roster import Options
from apps.tetris.rules.stones import STONES
from apps.tetris.rules.well import GARBAGE
from device import BLACK, TICKS_PER_SECOND, WHITE, Bitmap, Canvas, Random, Rect
from device.graphics.canvas import Page
from tests.apps.tetris.ui_helpers import FOLDER

KINDS = (*STONES, GARBAGE)
SIZES = range(2, 8)

every_depth = pytest.mark.parametrize("shades", [16, 4, 2])
every_skin = pytest.mark.parametrize("skin", art.STONE_SKINS)


def drawn(draw, shades=16, ground=WHITE):
    page = Page(shades=shades)
    page.pixels[:] = ground
    draw(Canvas(page))
    return page.pixels.astype(int)


def tile(skin, kind, size, shades):
    bitmap = art.stone_tile(skin, kind, size, shades)
    assert bitmap.size == (size, size)
    return bitmap.pixels.astype(int) * bitmap.mask


def needs_no_dithering(pixels, shades):
    return not (pixels % (BLACK // (shades - 1))).any()


def all_differ(pictures):
    return not any(np.array_equal(*pair) for pair in combinations(pictures, 2))


def test_there_is_plenty_to_choose_from():
    assert len(art.STONE_SKINS) >= 10
    assert len(art.FRAME_SKINS) >= 3
    assert "Golden" in [str(skin.name) for skin in art.FRAME_SKINS.values()]
    assert art.BACKGROUND_COUNT >= 8


@every_skin
def test_stones_are_distinct_at_16_shades(skin):
    for size in (6, 7):
        for first, second in combinations(KINDS, 2):
            contrast = abs(tile(skin, first, size, 16) - tile(skin, second, size, 16))
            # Either a broad step of two shades, or a figure in strong contrast.
            assert (contrast >= 2).sum() >= 8 or contrast.max() >= 5, (first, second, size)


@every_skin
@every_depth
def test_stones_are_visible_and_clean(skin, shades):
    for size in SIZES:
        for kind in KINDS:
            pixels = tile(skin, kind, size, shades)
            assert (pixels >= 7).mean() >= 0.25, (kind, size)
            assert needs_no_dithering(pixels, shades), (kind, size)


@every_depth
def test_no_two_skins_look_alike(shades):
    for size in (6, 7):
        assert all_differ(
            [[tile(skin, kind, size, shades) for kind in STONES] for skin in art.STONE_SKINS]
        )


@pytest.mark.parametrize("size", SIZES)
def test_a_grid_is_its_tiles_over_what_is_behind(size):
    rows = ["I.#", ".TZ"]

    def one_by_one(canvas):
        for y, row in enumerate(rows):
            for x, kind in enumerate(row):
                if kind != ".":
                    canvas.blit(art.stone_tile("marbles", kind, size, 16), x * size, y * size)

    at_once = drawn(lambda canvas: art.draw_cells(canvas, rows, "marbles", size), ground=3)
    assert np.array_equal(at_once, drawn(one_by_one, ground=3))


def shadow(opacity, shades, ground=WHITE, size=7):
    def draw(canvas):
        art.draw_shadow(canvas, [(2, 1), (3, 1), (2, 2), (3, 2)], size, opacity)

    return drawn(draw, shades, ground)


@every_depth
def test_a_shadow_shows_in_its_cells_and_follows_its_opacity(shades):
    faint, bold = shadow(0.2, shades), shadow(0.7, shades)
    assert 0 == shadow(0, shades).sum() < faint[7:21, 14:28].sum() == faint.sum() < bold.sum()
    assert needs_no_dithering(faint, shades)


def longest_stroke(pixels):
    """The most dark pixels that follow each other, across or down."""
    lines = [*(pixels >= 5), *(pixels >= 5).T]
    return max((len(list(run)) for line in lines for dark, run in groupby(line) if dark), default=0)


@every_skin
@every_depth
def test_no_stone_looks_like_the_shadow(skin, shades):
    for size in (5, 6, 7):
        cell = shadow(Options().shadow_opacity, shades, size=size)[size:, 2 * size :][:size, :size]
        assert longest_stroke(cell) == 1
        for stone in STONES:
            pixels = tile(skin, stone, size, shades)
            assert longest_stroke(pixels) >= 3, (stone, size)
            assert (pixels >= 5).sum() >= 2 * (cell >= 5).sum(), (stone, size)


def test_the_default_skin_has_no_pale_stone():
    assert all(np.median(tile("bevel", stone, 7, 16)[2:6, 2:6]) >= 5 for stone in STONES)


def test_shadows_and_panels_blend():
    assert shadow(0.4, 16, ground=4)[10, 17] > shadow(0.4, 16)[10, 17]
    assert 0 < drawn(lambda canvas: art.draw_panel(canvas, canvas.rect), ground=4)[80, 80] < 4


@pytest.mark.parametrize("shades", [4, 2])
def test_a_panel_leaves_no_specks_behind_text(shades):
    pixels = drawn(lambda canvas: art.draw_panel(canvas, canvas.rect), shades, ground=BLACK)
    assert not pixels[2:-2, 2:-2].any()


@every_depth
@pytest.mark.parametrize("thickness", [1, 2])
def test_a_frame_shows_on_every_side_and_leaves_the_well_alone(thickness, shades):
    for skin in art.FRAME_SKINS:
        pixels = drawn(lambda canvas, skin=skin: art.draw_frame(canvas, skin, thickness), shades)
        assert not pixels[thickness:-thickness, thickness:-thickness].any()
        assert all(np.rot90(pixels, side)[thickness - 1].mean() > 7 for side in range(4))
        assert needs_no_dithering(pixels, shades)


@every_depth
def test_backgrounds_differ_and_are_faint(shades):
    pictures = [art.background(index, shades).pixels for index in range(art.BACKGROUND_COUNT)]
    assert all_differ(pictures)
    for pixels in pictures:
        assert pixels.shape == (160, 160)
        assert needs_no_dithering(pixels, shades)
        if shades == 16:
            assert pixels.max() <= 4
        else:
            assert 0.01 < (pixels > 0).mean() < 0.15


def burst(*steps):
    particles = art.Particles(Random.seeded(1))
    particles.burst([Rect(40, 80, 70, 7)])
    for ticks in steps:
        particles.advance(ticks)
    return particles


def test_particles_fly_the_same_in_any_steps_and_are_gone_within_a_second():
    assert np.array_equal(drawn(burst(12).draw), drawn(burst(*[1] * 12).draw))
    assert all_differ([drawn(burst(ticks).draw) for ticks in (0, 12, TICKS_PER_SECOND)])
    assert burst(12).alive
    assert not burst(TICKS_PER_SECOND).alive


def test_particles_are_bounded_in_number():
    class Counter(list):
        shades = 16

        def blit(self, bitmap, x, y, opacity):
            self.append(bitmap)

    particles, blits = burst(), Counter()
    for _burst in range(20):
        particles.burst([Rect(0, 0, 160, 7)] * 4)
    particles.draw(blits)
    assert 0 < len(blits) <= 48


@every_depth
def test_the_logo_fits_its_canvas(shades):
    pixels = drawn(lambda canvas: art.draw_logo(canvas.within(Rect(0, 0, 160, 44))), shades)
    assert 0 < pixels[1:43, 1:159].sum() == pixels.sum()


@every_depth
def test_the_outro_moves_but_leaves_room_for_the_credits(shades):
    ticks = [*range(0, art.OUTRO_TICKS, 10), art.OUTRO_TICKS, art.OUTRO_TICKS + 99]
    *moving, after = (
        drawn(lambda canvas, tick=tick: art.draw_outro(canvas, tick), shades, ground=BLACK)
        for tick in ticks
    )
    assert all_differ(moving)
    assert np.array_equal(moving[-1], after)
    assert not any(pixels[70:110, :150].any() for pixels in moving)


def length(tune):
    return sum(tone.ms for tone in tune)


def test_sounds_differ_and_suit_their_moments():
    named = [tune for name, tune in vars(sounds).items() if name.isupper() and name[0] != "_"]
    clears = [sounds.clear(rows) for rows in (1, 2, 3, 4)]
    assert len({*named, *clears}) == len(named) + len(clears)
    assert sorted(clears, key=length) == clears
    assert max(map(length, (sounds.MOVE, sounds.TURN, sounds.LOCK, sounds.DROP))) < 100
    assert length(sounds.OUTRO) <= 1000 * art.OUTRO_TICKS / TICKS_PER_SECOND
    assert sounds.COUNTDOWN[0].hz == 440


def test_the_icon_fits_the_launcher():
    icon = Bitmap.parse(Path(FOLDER, "icon.txt").read_text())
    assert 20 <= min(icon.size) <= max(icon.size) <= 24
