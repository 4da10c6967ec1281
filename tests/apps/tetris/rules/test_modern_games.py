"""Hold, the queue, the half turn, gravity, the hidden rows and the goals."""

import datetime

import pytest

from apps.tetris.computer import aid_cells, autopilot
from apps.tetris.rules import HEIGHT, STONES, Action, GameType, Held, Piece, daily_seed, pace
from apps.tetris.rules.well import entering
from tests.apps.tetris.rules.match_builders import (
    MODERN_TYPES,
    OLDER_TYPES,
    clear,
    run,
    start,
    well_of,
)

TALL = HEIGHT + 4


def stones_of(match, count):
    board = match.seats[0].board
    known = [board.falling.stone, *board.queue]
    return "".join([*known, *(board.stones.draw() for _ in range(count - len(known)))])


@pytest.mark.parametrize("game_type", MODERN_TYPES)
def test_stones_come_from_bags_in_the_order_of_the_queue(game_type):
    order, match = stones_of(start(game_type), 14), start(game_type)
    assert sorted(order[:7]) == sorted(order[7:]) == sorted(STONES)
    board = match.seats[0].board
    for placed in range(6):
        assert board.falling.stone + "".join(board.queue) == order[placed : placed + 6]
        match.act(0, Action.HARD_DROP)


# Never change these. Every release must deal them, or players could not compare their times.
@pytest.mark.parametrize(
    ("day", "stones"),
    [
        ("1999-03-01", "LSZTOJIJSLZOITLTOJSIZJZIOTLSZISTJLO"),
        ("2026-12-25", "LZTSOIJIZTJLOSOTZSJILZLJSIOTTZJOSLI"),
        ("2028-02-29", "JZSLITOZIJOLTSITLZOJSTISLZJOOTZSJIL"),
    ],
)
def test_the_date_alone_decides_the_daily_stones(day, stones):
    match = start(GameType.DAILY, seed=daily_seed(datetime.date.fromisoformat(day)))
    assert stones_of(match, 35) == stones


def test_hold_swaps_once_between_locks_and_the_stone_comes_back_unturned():
    match = start(GameType.SPRINT)
    board = match.seats[0].board
    first, second, third, fourth = board.falling.stone, *board.queue[:3]
    for action in (Action.ROTATE_RIGHT, Action.LEFT, Action.SOFT_DROP):
        match.act(0, action)
    assert match.act(0, Action.HOLD) == [Held(0)]
    assert match.act(0, Action.HOLD) == []
    assert (board.held, board.falling, board.upcoming) == (first, entering(second), third)
    match.act(0, Action.HARD_DROP)
    match.act(0, Action.HOLD)
    assert (board.held, board.falling, board.upcoming) == (third, entering(first), fourth)
    assert board.stones_placed == 1


@pytest.mark.parametrize("game_type", OLDER_TYPES)
def test_the_older_types_ignore_the_new_actions(game_type):
    match = start(game_type)
    for action in (Action.HOLD, Action.HALF_TURN, Action.RESTART):
        assert match.act(0, action) == []
    assert match == start(game_type)


@pytest.mark.parametrize(
    ("rows", "kick"),
    [
        (".......... .......... .......... ..........", (0, 0)),
        (".......... .......... .......... ....#.....", (0, 1)),
        (".......... ...#...... .......... ....#.....", (1, 0)),
        (".......... ...#...... .......... ....##....", (-1, 0)),
        (".......... ...#...... .......... ...###....", None),
    ],
)
def test_a_half_turn_tries_in_place_up_right_and_left(rows, kick):
    match = start(GameType.ULTRA)
    board = match.seats[0].board
    board.well, board.falling = well_of(*rows.split(), height=TALL), Piece("T", x=3, y=0)
    match.act(0, Action.HALF_TURN)
    assert board.falling == (Piece("T", 3 + kick[0], kick[1], 2) if kick else Piece("T", 3, 0))


@pytest.mark.parametrize(
    ("level", "ticks"), [(1, 600), (2, 476), (5, 214), (10, 39), (15, 5), (20, 1), (99, 1)]
)
def test_the_ticks_that_ten_rows_take(level, ticks):
    match = start(GameType.ENDLESS)
    match.seats[0].tally.level = level
    board = match.seats[0].board
    goal = board.falling.y - 10
    run(match, ticks - 1)
    assert board.falling.y > goal
    match.tick()
    assert board.falling.y <= goal


def test_a_stone_kicks_into_the_hidden_rows_and_is_lost_only_wholly_above_the_well():
    for stack, lost in ((19, False), (20, True)):
        match = start(GameType.ULTRA)
        board = match.seats[0].board
        board.well = well_of(*["###......."] * stack, height=TALL)
        board.falling = Piece("T", x=0, y=stack - 1)
        match.act(0, Action.HALF_TURN)
        assert board.falling == Piece("T", x=0, y=stack, turns=2)
        assert len(board.picture()) == HEIGHT
        assert aid_cells(board, sees_next=True) == set()
        match.act(0, Action.HARD_DROP)
        assert match.over is lost


@pytest.mark.parametrize("action", [Action.HARD_DROP, Action.HOLD])
@pytest.mark.parametrize(("stack", "lost"), [(19, False), (20, True)])
def test_the_game_is_lost_when_a_new_stone_has_no_room(action, stack, lost):
    match = start(GameType.SPRINT)
    board = match.seats[0].board
    board.well, board.falling = well_of(*["...####..."] * stack, height=TALL), Piece("O", 0, 0)
    match.act(0, action)
    assert (match.over, match.result) == (lost, None)


@pytest.mark.parametrize("game_type", [GameType.SPRINT, GameType.DAILY])
def test_a_race_ends_at_forty_rows_with_its_time(game_type):
    match = start(game_type)
    for _ in range(13):
        run(match, 7)
        clear(match, 3)
    assert (match.over, match.result) == (False, None)
    clear(match, 2)
    tally = match.seats[0].tally
    assert (match.over, match.result, tally.lines, tally.level) == (True, 152, 41, 1)


def test_ultra_ends_after_exactly_two_minutes():
    match = start(GameType.ULTRA)
    for _ in range(11):
        clear(match, 4)
    match.ticks = 7190
    assert match.quiet_ticks() == 9
    run(match, 9)
    assert not match.over
    match.tick()
    tally = match.seats[0].tally
    assert (match.over, match.result, tally.level) == (True, tally.score, 1)


def test_endless_rises_from_its_start_every_ten_rows():
    match, levels = start(GameType.ENDLESS, start_level=15), []
    for _ in range(5):
        clear(match, 4)
        levels.append(match.seats[0].tally.level)
    assert levels == [15, 15, 16, 16, 17]


@pytest.mark.parametrize(
    ("splits", "now", "behind"),
    [([], 50, 0), ([], 130, 30), ([80], 90, -20), ([80], 350, 50), ([80, 90, 390], 390, -10)],
)
def test_the_pace_is_the_gap_at_the_latest_row_until_the_next_is_overdue(splits, now, behind):
    assert pace(splits, [100, 300, 400], now) == behind


def test_the_computer_can_finish_a_sprint():
    match, player = start(GameType.SPRINT), autopilot(0, seed=1)
    while not match.over:
        player.tick(match)
        match.tick()
    assert match.result
