from collections import Counter

import pytest

from apps.tetris.rules import STONES, Action, Piece
from apps.tetris.rules.well import entering
from tests.apps.tetris.rules.match_builders import start, well_of

# SRS in its other published form, offsets for each orientation, as a check on the kick tables.
OFFSETS = [
    [(0, 0)] * 5,
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0)] * 5,
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
]
I_OFFSETS = [
    [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
    [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
    [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
    [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
]


@pytest.mark.parametrize("stone", "ITSZJL")
def test_kicks_agree_with_the_srs_offsets(stone):
    offsets = I_OFFSETS if stone == "I" else OFFSETS
    for turns in range(4):
        for direction in (1, -1):
            pairs = zip(offsets[turns], offsets[(turns + direction) % 4], strict=True)
            shifts = [(ax - bx, ay - by) for (ax, ay), (bx, by) in pairs]
            kicks = [(p.x, p.y) for p in Piece(stone, turns=turns).rotations(direction)]
            assert kicks == [(x - shifts[0][0], y - shifts[0][1]) for x, y in shifts]


@pytest.mark.parametrize("stone", STONES)
@pytest.mark.parametrize("turn", [Action.ROTATE_RIGHT, Action.ROTATE_LEFT])
def test_a_new_stone_is_wholly_visible_and_turns_on_the_spot(stone, turn):
    board = start().seats[0].board
    board.falling = entering(stone)
    for _ in range(4):
        assert "".join(board.picture()).count("@") == 4
        assert board.steer(turn)
    assert board.falling == entering(stone)


def test_right_is_clockwise():
    board = start().seats[0].board
    board.falling = entering("J")
    assert board.picture()[:2] == ["...@......", "...@@@...."]
    board.steer(Action.ROTATE_RIGHT)
    assert board.picture()[:3] == ["....@@....", "....@.....", "....@....."]


def test_the_last_kick_twists_a_t_into_a_triple():
    match = start()
    board = match.seats[0].board
    board.well = well_of("##........", "#.........", "#.########", "#..#######", "#.########")
    board.falling = Piece("T", x=1, y=2)
    match.act(0, Action.ROTATE_RIGHT)
    match.act(0, Action.HARD_DROP)
    assert match.seats[0].tally.lines == 3


def test_no_kick_lifts_a_stone_above_the_top():
    board = start().seats[0].board
    board.well = well_of(*["#########."] * 18)
    board.falling = entering("I")
    assert not board.steer(Action.ROTATE_RIGHT)


def test_every_bag_holds_all_seven():
    board = start(bag=True).seats[0].board
    stones = [board.falling.stone, board.upcoming, *(board.stones.draw() for _ in range(68))]
    bags = [tuple(stones[first : first + 7]) for first in range(0, 70, 7)]
    assert all(sorted(bag) == sorted(STONES) for bag in bags)
    assert len(set(bags)) > 1


def test_uniform_stones_are_even_and_may_repeat():
    sequence = start().seats[0].board.stones
    stones = "".join(sequence.draw() for _ in range(7000))
    # Four standard deviations are 117.
    assert Counter(stones) == pytest.approx(dict.fromkeys(STONES, 1000), abs=117)
    assert "III" in stones
