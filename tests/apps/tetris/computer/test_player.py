from itertools import pairwise, product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.tetris.computer import LEVELS, ComputerPlayer, computer_players
from apps.tetris.computer.evaluation import SurvivalEvaluator
from apps.tetris.computer.skills import skill_at
from apps.tetris.rules import (
    STONES,
    Action,
    Cleared,
    Computer,
    GameType,
    Locked,
    Match,
    Moved,
    Person,
    Piece,
    Remote,
    new_match,
)
from tests.apps.tetris.rules.match_builders import only, well_of


def seated(*levels, game_type=GameType.CLASSIC, seed=1):
    match = new_match(game_type, [Computer("Computer", level) for level in levels], seed)
    return match, computer_players(match, seed)


def run(match, players, ticks, **options):
    events = []
    for _ in range(ticks):
        events += [event for player in players for event in player.tick(match, **options)]
        events += match.tick()
    return events


def next_lock(match, players):
    while not (locks := only(Locked, run(match, players, 1))):
        pass
    return locks[0]


@settings(max_examples=6)
@given(st.integers(0, 999), st.integers(1, 99), st.sampled_from([1, 40]), st.booleans())
def test_a_power_cycle_at_any_tick_changes_nothing(seed, level, gravity, sees_next):
    match, players = seated(level, 99, game_type=GameType.PARTY, seed=seed)
    match.seats[0].tally.level = gravity
    match.receive_garbage(1, [0b1111011111] * 3)
    saved = msgspec.json.encode((match, players))
    decoder = msgspec.json.Decoder(tuple[Match, list[ComputerPlayer]])
    for _ in range(250):
        resumed = decoder.decode(saved)
        assert run(*resumed, 1, sees_next=sees_next) == run(match, players, 1, sees_next=sees_next)
        assert resumed == (match, players)
        saved = msgspec.json.encode(resumed)


def test_only_computer_seats_get_a_player_and_each_has_its_own_random_numbers():
    seats = [Person("Me"), Computer("A", 5), Remote("Far"), Computer("B", 5)]
    first, second = computer_players(new_match(GameType.PARTY, seats, 1), 1)
    assert (first.seat, second.seat) == (1, 3)
    assert first.random != second.random


@pytest.mark.parametrize("level", [0, 100])
def test_a_level_off_the_ladder_is_refused(level):
    with pytest.raises(ValueError, match=f"from 1 to 99, not {level}"):
        seated(level)


def test_no_level_is_worse_than_the_one_below_in_any_respect():
    for lower, higher in pairwise(map(skill_at, LEVELS)):
        assert higher.key_ticks <= lower.key_ticks
        assert higher.blur < lower.blur
        assert higher.breadth >= lower.breadth
        assert higher.ambition >= lower.ambition
        assert higher.hesitation > 0


def test_a_tick_holds_one_key_at_most_and_a_bounded_amount_of_search(monkeypatch):
    rated, rate = [], SurvivalEvaluator.rate
    monkeypatch.setattr(SurvivalEvaluator, "rate", lambda *args: rated.append(args) or rate(*args))
    match, (player,) = seated(99)
    most = 0
    for _ in range(500):
        rated.clear()
        quiet = player.quiet_ticks(match)
        keys = only(Moved | Locked, player.tick(match))
        assert len(keys) <= (0 if quiet else 1)
        most = max(most, len(rated))
        match.tick()
    assert 0 < most <= 34  # one stone's placements


def test_the_best_level_builds_for_big_clears():
    match, players = seated(99)
    clears = [len(event.rows) for event in only(Cleared, run(match, players, 4000))]
    assert not match.over
    assert sum(rows for rows in clears if rows >= 3) > sum(clears) / 2


@pytest.mark.parametrize("level", [30, 60, 600])
def test_it_keeps_clearing_rows_under_fast_gravity(level):
    match, players = seated(99)
    match.seats[0].tally.level = level
    run(match, players, 1500)
    assert not match.over
    assert match.seats[0].tally.lines >= 15


def test_it_digs_out_garbage():
    match, players = seated(99)
    match.receive_garbage(0, [1023 ^ 1 << x for x in (2, 7, 0, 5, 9, 3)])
    run(match, players, 2000)
    assert not match.over
    assert "".join(match.seats[0].board.well.rows).count("#") <= 9


@pytest.mark.parametrize("nudge_at", range(1, 24, 2))
def test_a_stone_that_is_knocked_off_its_route_still_gets_there(nudge_at):
    match, players = seated(99)
    board = match.seats[0].board
    board.well, board.falling = well_of(*["#########."] * 4), Piece("I", x=0, y=16)
    assert not only(Locked, run(match, players, nudge_at))
    match.act(0, Action.ROTATE_LEFT)
    assert set(next_lock(match, players).piece.cells()) == {(9, y) for y in range(4)}


def test_a_place_that_goes_out_of_reach_is_given_up_for_another():
    match, players = seated(99)
    board = match.seats[0].board
    board.well = well_of(*["......#..."] * 6, *["#########."] * 4)
    board.falling = Piece("I", x=0, y=16)
    while players[0].route is None:
        run(match, players, 1)
    assert (9, 0) in players[0].route.landing.cells()
    board.falling = Piece("I", x=0, y=5)
    lock = next_lock(match, players)
    assert lock.dropped  # by its own hand, not by running out of time
    assert all(x < 6 for x, _ in lock.piece.cells())


@pytest.mark.parametrize("sees_next", [False, True])
def test_the_next_stone_is_used_only_when_it_is_shown(sees_next):
    choices = set()
    for stone, upcoming in product(STONES, STONES):
        match, players = seated(99)
        board = match.seats[0].board
        board.well = well_of("##...#..##", "###.####.#")
        board.falling, board.upcoming = Piece(stone, x=3, y=16), upcoming
        while players[0].route is None:
            run(match, players, 1, sees_next=sees_next)
        choices.add(players[0].route.landing)
    assert (len(choices) > len(STONES)) == sees_next


def test_a_player_that_is_out_does_nothing_more():
    match, players = seated(99, 99, 99, game_type=GameType.PARTY)
    match.top_out(0)
    assert {event.seat for event in run(match, players, 60)} == {1, 2}
    assert players[0].quiet_ticks(match) is None
