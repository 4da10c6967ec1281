"""The modern scoring table, and what counts as a T-spin."""

import pytest

from apps.tetris.rules import Action, FeatDone, GameType, Spin
from tests.apps.tetris.rules.match_builders import only, run, start
from tests.apps.tetris.rules.modern_positions import (
    FULL,
    HALF,
    LEFT,
    MINI,
    PERFECT,
    PLAIN,
    RIGHT,
    arrange,
)


def play(match, drawing, keys):
    """The points that this position gives, and its feat."""
    arrange(match, drawing)
    before = match.seats[0].tally.score
    for key in keys:
        assert match.act(0, key)
    feats = [done.feat for done in only(FeatDone, match.act(0, Action.HARD_DROP))]
    return match.seats[0].tally.score - before, next(iter(feats), None)


def points(*positions, level=1):
    match = start(GameType.ENDLESS, start_level=level)
    return [play(match, *position)[0] for position in positions]


@pytest.mark.parametrize("level", [1, 7])
@pytest.mark.parametrize(
    ("positions", "figures"),
    [
        (PLAIN, [0, 100, 300, 500, 800]),
        (MINI, [100, 200, 400]),
        (FULL, [400, 800, 1200, 1600]),
        (PERFECT, [100 + 800, 300 + 1200, 500 + 1800, 800 + 2000]),
    ],
    ids=["plain", "mini", "full", "perfect"],
)
def test_every_cell_of_the_table(positions, figures, level):
    for (rows, position), figure in zip(positions.items(), figures, strict=True):
        match = start(GameType.ENDLESS, start_level=level)
        assert (play(match, *position)[0], match.seats[0].tally.lines) == (figure * level, rows)


@pytest.mark.parametrize(
    ("drawing", "keys", "spin"),
    [
        # One corner beside the point is open, so only the fifth kick makes this one full.
        ("##@....... #@@@...... #.######## #..####### #..#######", [RIGHT], Spin.FULL),
        # A half turn in place points the T down between two corners, or up beside a gap.
        ("##@....... #@@@###### ##.#######", [HALF], Spin.FULL),
        ("##........ .@@@...... ##@#######", [HALF], Spin.MINI),
        # Two corners are too few, and so is a T that was never turned.
        ("..@....... #.@@###### ##@#######", [RIGHT], Spin.NONE),
        ("##........ #@@@###### ##@#######", [], Spin.NONE),
    ],
)
def test_what_counts_as_a_t_spin(drawing, keys, spin):
    feat = play(start(GameType.ULTRA), drawing, keys)[1]
    assert (feat.spin if feat else Spin.NONE) is spin


def test_the_floor_counts_as_two_corners():
    # The third kick, one right and one down, lays the T flat with a filled corner at its right.
    assert points(("..@....... .#@@#..... ##@..#####", [LEFT])) == [200]


def test_a_shift_after_the_turn_spoils_it():
    # Turned flat, and then slid under the roof, where it has three corners.
    assert points(("#..@...... ...@@..... ###@.#####", [LEFT, Action.LEFT, Action.LEFT])) == [0]


def test_a_fall_after_the_turn_spoils_it():
    # Kicked to the wall above the slot of a mini, and dropped one row into it.
    assert points((".#........ @@@....... .@........ .#########", [LEFT])) == [102]


def test_back_to_back_outlasts_stones_that_clear_nothing_but_not_an_easy_clear():
    four, nothing = PLAIN[4], PLAIN[0]
    positions = four, nothing, FULL[2], FULL[0], MINI[1], nothing, PLAIN[1], nothing, four
    assert points(*positions) == [800, 0, 1800, 400, 300, 0, 100, 0, 800]


def test_a_combo_adds_fifty_a_stone_and_ends_at_one_that_clears_nothing():
    one = PLAIN[1]
    assert points(one, one, PLAIN[2], one, FULL[0], one) == [100, 150, 400, 250, 400, 100]


def test_the_bonuses_add_up_at_the_level_from_before_the_clear():
    four = PLAIN[4]
    assert points(four, four, PERFECT[4], four, level=2) == [
        2 * 800,
        2 * (1200 + 50),
        2 * (1200 + 100 + 2000),
        3 * (1200 + 150),
    ]


def test_a_soft_drop_scores_one_a_row_a_hard_drop_two_and_gravity_nothing():
    match = start(GameType.ENDLESS, start_level=2)
    run(match, 48)  # One row falls, and 17 are left.
    for _ in range(3):
        match.act(0, Action.SOFT_DROP)
    match.act(0, Action.HARD_DROP)
    assert match.seats[0].tally.score == 3 + 2 * 14
