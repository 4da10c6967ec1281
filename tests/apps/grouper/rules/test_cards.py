from itertools import combinations

import pytest

from apps.grouper.rules import Difficulty, face, is_group
from apps.grouper.rules.cards import groups_among


@pytest.mark.parametrize(
    ("difficulty", "cards", "grid", "groups", "shapes"),
    [
        (Difficulty.THIRD_GRADE, 27, 9, 117, {"circle"}),
        (Difficulty.THINKER, 54, 12, 234, {"circle", "ellipse"}),
        (Difficulty.GENIUS, 81, 15, 1080, {"circle", "ellipse", "peanut"}),
    ],
)
def test_decks(difficulty, cards, grid, groups, shapes):
    deck = range(difficulty.deck_size)
    assert len({face(card) for card in deck}) == cards
    assert {face(card).shape for card in deck} == shapes
    assert difficulty.grid_size == grid
    assert len(list(groups_among(deck))) == groups


def test_a_group_is_all_same_or_all_different_in_every_trait():
    for cards in combinations(range(81), 3):
        traits = zip(*map(face, cards), strict=True)
        assert is_group(cards) == all(len(set(values)) != 2 for values in traits)


@pytest.mark.parametrize("cards", [(), (0, 1), (5, 5, 5), (0, 1, 2, 3)])
def test_a_group_is_three_distinct_cards(cards):
    assert not is_group(cards)
