"""Cards and their marks must be told apart at a glance."""

from itertools import combinations

import numpy as np
import pytest

from apps.grouper.art.cards import CARD_SIZES, card_picture
from apps.grouper.art.miniatures import draw_miniatures
from apps.grouper.art.patterns import GrayPattern
from apps.grouper.rules import Color, Difficulty, card_with, face
from device import BLACK, Canvas
from device.graphics.canvas import Page
from tests.apps.grouper import ui_helpers
from tests.apps.grouper.ui_helpers import crop

SHADES = {16: set(range(16)), 4: {0, 5, 10, 15}, 2: {0, 15}}


def blurred(pixels):
    """Darkness from 0 to 1, averaged over 2x2 pixels so that a mere change of dither is lost."""
    dark = pixels / BLACK
    return (dark[:-1, :-1] + dark[1:, :-1] + dark[:-1, 1:] + dark[1:, 1:]) / 4


def grown(mask):
    return mask | np.any([np.roll(mask, by, axis) for by in (-1, 1) for axis in (0, 1)], axis=0)


def contrast(one, other):
    """The area, in pixels, that is clearly lighter or darker."""
    return int((abs(one - other) >= 0.25).sum())


@pytest.mark.parametrize("shades", SHADES)
@pytest.mark.parametrize("difficulty", Difficulty)
def test_any_two_cards_differ_over_a_wide_area_in_every_pattern(difficulty, shades):
    for pattern in GrayPattern:
        cards = range(difficulty.deck_size)
        faces = [
            card_picture(card, CARD_SIZES[difficulty], pattern, shades).pixels for card in cards
        ]
        assert set(np.unique(faces)) <= SHADES[shades], "the display would dither the art"
        closest = min(contrast(*pair) for pair in combinations(map(blurred, faces), 2))
        assert closest >= 24, pattern


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("pattern", GrayPattern)
def test_at_2_shades_no_speck_of_a_gray_card_comes_near_its_spots(difficulty, pattern):
    size = CARD_SIZES[difficulty]
    for card in range(difficulty.deck_size):
        traits = face(card)
        if (traits.color, traits.spot_color) == (Color.GRAY, Color.GRAY):
            gray, black, white = (
                card_picture(card_with(traits._replace(spot_color=spot)), size, pattern, 2).pixels
                for spot in (Color.GRAY, Color.BLACK, Color.WHITE)
            )
            inside = black != white
            spots = grown(inside)
            near = grown(grown(spots)) & ~grown(spots)
            assert not gray[1:-1, 1:-1][near[1:-1, 1:-1]].any(), traits
            assert 0.3 < gray[inside].mean() / BLACK < 0.7
            assert gray[1:-1, 1:-1][~spots[1:-1, 1:-1]].astype(bool).sum() >= 40, "it looks white"


@pytest.mark.parametrize("shades", SHADES)
def test_all_81_miniatures_differ(shades):
    looks = set()
    for card in range(81):
        page = Page(shades=shades)
        draw_miniatures(Canvas(page), [card])
        assert set(np.unique(page.pixels)) <= SHADES[shades]
        looks.add(page.pixels.tobytes())
    assert len(looks) == 81


@pytest.mark.parametrize("shades", SHADES)
def test_at_least_six_patterns_each_make_a_gray_of_their_own(shades):
    gray_card = 9
    size = CARD_SIZES[Difficulty.GENIUS]
    looks = {
        card_picture(gray_card, size, pattern, shades).pixels.tobytes() for pattern in GrayPattern
    }
    assert len(looks) == len(GrayPattern) >= 6


@pytest.mark.parametrize("shades", SHADES)
def test_selection_is_plain_on_every_card_of_a_full_grid(fresh, shades):
    ui_helpers.set_system(fresh, "Shades", shades)
    ui_helpers.prefer(fresh, Difficulty=ui_helpers.HARD)
    fresh.tap("Deal!")
    cards = fresh.nodes("card")
    assert {card.value["color"] for card in cards} == {"white", "gray", "black"}
    for card in cards:
        plain = blurred(crop(fresh, card.rect))
        fresh.tap(card)
        assert contrast(plain, blurred(crop(fresh, card.rect))) >= 200
        fresh.tap(card)


def test_at_2_shades_a_selected_gray_card_keeps_its_pattern(fresh):
    ui_helpers.set_system(fresh, "Shades", 2)
    ui_helpers.prefer(fresh, Difficulty=ui_helpers.HARD)
    fresh.tap("Deal!")
    card = next(card for card in fresh.nodes("card") if card.value["color"] == "gray")
    right_end = card.rect.inset(5)._replace(x=card.rect.right - 7, width=5)
    plain = crop(fresh, right_end)
    fresh.tap(card)
    assert ui_helpers.marked(fresh, "selected") == [card.label]
    assert np.array_equal(crop(fresh, right_end), plain)


def test_pointer_focus_and_selection_look_different_on_every_color(pda):
    seen = set()
    while len(seen) < 3:
        with pda.hold("Hint"):
            card = pda.node(*ui_helpers.marked(pda, "hinted"))
            area = card.rect.inset(-1)
            looks = [crop(pda, area)]
        pda.wait(1)
        looks.append(crop(pda, area))
        pda.tap(card)
        looks.append(crop(pda, area))
        pda.tap(card)
        for _ in range(pda.nodes("card").index(pda.node(card.label)) + 1):
            pda.press("tab")
        looks.append(crop(pda, area))
        assert min(contrast(*pair) for pair in combinations(map(blurred, looks), 2)) >= 60
        seen.add(card.value["color"])
        ui_helpers.select(pda, ui_helpers.groups(pda)[0])
        pda.wait(1)


def test_the_deck_shows_21_edges_and_then_one_for_each_card(fresh):
    ui_helpers.prefer(fresh, Difficulty=ui_helpers.MEDIUM)
    fresh.tap("Deal!")
    for undealt in range(42, 5, -3):
        assert ui_helpers.value(fresh, "Deck") == undealt
        pile = crop(fresh, fresh.node("Deck").rect)[:109]
        lines = (pile[:, 1:18] == BLACK).all(axis=1).sum()
        assert lines - 1 == min(undealt, 21)  # one line is the top card's far end
        ui_helpers.select(fresh, ui_helpers.groups(fresh)[0])
