from itertools import combinations
from math import sqrt
from statistics import mean, stdev

import pytest

from apps.grouper.rules import Difficulty, Phase, deal, is_group
from apps.grouper.rules.cards import groups_among
from apps.grouper.rules.dealer import cards_on, refill
from device import Random
from tests.apps.grouper.rules.game_builders import play_out, take

# Every measured figure must lie within this many standard errors, plus its own rounding.
STANDARD_ERRORS = 3


def share(expected, samples, rounding):
    error = sqrt(expected * (1 - expected) / samples)
    return pytest.approx(expected, abs=STANDARD_ERRORS * error + rounding)


def shuffled(size, random):
    deck = list(range(size))
    random.shuffle(deck)
    return deck


@pytest.mark.parametrize(
    ("difficulty", "number", "grid"),
    [
        ("third_grade", 1, [22, 9, 18, 0, 6, 21, 17, 3, 20]),
        ("third_grade", 99999, [21, 18, 9, 5, 23, 11, 22, 7, 3]),
        ("thinker", 1, [33, 44, 3, 29, 53, 17, 42, 0, 21, 52, 51, 25]),
        ("genius", 99999, [38, 66, 11, 64, 32, 55, 0, 8, 74, 76, 70, 31, 48, 22, 25]),
    ],
)
def test_numbered_deals_never_change(difficulty, number, grid):
    assert deal(Difficulty(difficulty), number).grid == grid


def test_the_dealers_swaps_never_change():
    game = deal(Difficulty.THINKER, 1)
    undealt = list(game.deck)
    arrivals = []
    while game.deck:
        grouped, *_ = take(game, game.groups()[0])
        arrivals += [game.grid[place] for place in grouped.places]
    assert arrivals != undealt
    assert bytes(arrivals).hex() == (
        "060913052e042d180c102f281b26230220141a2427220d0a3107120e1e2b17250f16081c320129301f0b"
    )


@pytest.mark.parametrize("number", [0, -1, 100_000])
def test_a_number_out_of_range_is_refused(number):
    with pytest.raises(ValueError, match="from 1 to 99999"):
        deal(Difficulty.THINKER, number)


def test_the_order_of_taps_does_not_change_the_deal():
    one, other = deal(Difficulty.GENIUS, 7), deal(Difficulty.GENIUS, 7)
    group = one.groups()[0]
    take(one, group)
    take(other, group[::-1])
    assert one == other


def test_the_dealer_swaps_the_fewest_cards_and_only_new_ones():
    random = Random(1)
    swaps_seen = set()
    for _ in range(600):
        cards = shuffled(54, random)[: 6 + 3 * random.below(5)]
        kept, dealt, undealt = cards[:3], cards[3:6], cards[6:]
        grid, deck = [*kept, None, None, None], dealt + undealt
        refill(grid, deck, [3, 4, 5])
        needs = [len(set(trio) & set(undealt)) for trio in combinations(cards, 3) if is_group(trio)]
        swaps = len(set(grid) & set(undealt))
        assert swaps == min(needs, default=0)
        assert any(groups_among(grid)) == bool(needs)
        assert grid[:3] == kept
        assert sorted(grid + deck) == sorted(cards)
        swaps_seen.add(swaps)
    assert swaps_seen == {0, 1, 2, 3}


def test_openings_of_a_plain_shuffle_match_the_published_figures():
    random, samples = Random(2), 4000
    counts = [len(list(groups_among(shuffled(81, random)[:12]))) for _ in range(samples)]
    assert counts.count(0) / samples == share(0.032, samples, rounding=0.0005)
    error = stdev(counts) / sqrt(samples)
    assert mean(counts) == pytest.approx(2.79, abs=STANDARD_ERRORS * error + 0.005)


def test_a_plain_shuffle_would_strand_most_thinker_games():
    random, samples, stranded = Random(3), 600, 0
    for _ in range(samples):
        cards = shuffled(54, random)
        while groups := list(groups_among(cards[:12])):
            taken = random.choice(groups)
            cards = [card for card in cards if card not in taken]
        stranded += len(cards) > 12
    assert stranded / samples == share(0.79, samples, rounding=0.005)


@pytest.mark.parametrize(
    ("difficulty", "win_rate", "samples"),
    [
        (Difficulty.THIRD_GRADE, 0.35, 1000),
        (Difficulty.THINKER, 0.13, 400),
        (Difficulty.GENIUS, 0.01, 200),
    ],
)
def test_random_play_wins_at_the_known_rate_and_is_never_stranded(difficulty, win_rate, samples):
    random, wins = Random(4), 0
    for number in range(1, samples + 1):
        game = deal(difficulty, number)
        play_out(game, random)
        left = cards_on(game.grid) + game.deck
        assert not any(groups_among(left))
        assert len(left) != 3
        assert (game.phase is Phase.WON) == (not left)
        wins += not left
    assert wins / samples == share(win_rate, samples, rounding=0.005)
