"""What fast players need: instant repeats, and keys that act on a stone as it enters."""

import pytest

from apps.tetris.rules import HEIGHT, Piece
from tests.apps.tetris.rules.match_builders import well_of
from tests.apps.tetris.ui_helpers import (
    COUNTDOWN,
    TICK,
    boot,
    cells,
    corner,
    resume,
    set_options,
    start_modern,
    value,
    well,
)


def sprint(settings):
    pda = boot()
    set_options(pda, "Play", settings)
    return start_modern(pda, "Sprint")


def board(pda):
    return pda.app.saved.game.match.seats[0].board


def test_an_instant_repeat_waits_for_the_delay_and_then_for_nothing():
    pda = sprint({"Repeat rate": "Instant", "Repeat delay": "100 ms"})
    pda.key_down("left")
    pda.wait(5 * TICK)
    assert corner(pda)[0] >= 2
    pda.wait(TICK)
    for key in ("up", "space", "c", "z"):  # No time passes.
        assert corner(pda)[0] == 0
        pda.press(key)
    assert corner(pda)[0] == 0
    pda.key_up("left")
    pda.press("space")
    assert corner(pda)[0] >= 3


def test_an_instant_soft_drop_scores_each_row_and_does_not_lock():
    pda = sprint({"Soft drop": "Instant"})
    pda.press("down")
    assert max(y for _x, y in cells(well(pda))) == HEIGHT - 1
    assert (value(pda, "Score"), cells(well(pda), "#")) == (18, set())
    pda.wait(0.5)
    assert len(cells(well(pda), "#")) == 4


def test_the_soft_drop_has_a_rate_of_its_own():
    pda = sprint({"Soft drop": "10 a second", "Repeat rate": "Instant"})
    pda.key_down("down")
    pda.wait(0.5)
    assert value(pda, "Score") == 6


def test_two_instant_keys_tuck_a_stone_under_a_roof():
    pda = sprint({"Soft drop": "Instant", "Repeat rate": "Instant"})
    board(pda).well = well_of(*["###......."] * 17, *[".........."] * 2, height=24)
    board(pda).falling = Piece("O", x=4, y=10)
    pda.key_down("left")
    pda.wait(0.2)
    assert corner(pda)[0] == 3
    pda.key_down("down")
    assert corner(pda) == (0, 18)


@pytest.mark.parametrize(("key", "turns"), [("up", 1), ("x", 1), ("a", 2), ("z", 3)])
def test_a_held_turn_acts_once_on_each_stone_as_it_enters(key, turns):
    pda = boot("Modern")
    pda.tap("Sprint")
    pda.key_down(key)
    pda.wait(COUNTDOWN + 0.5)
    assert board(pda).falling.turns == turns
    pda.press("space")
    assert board(pda).falling.turns == turns
    while len(cells(well(pda), "#")) == 4:
        pda.wait(0.5)
    assert board(pda).falling.turns == turns
    pda.tap("Pause")
    resume(pda)
    assert board(pda).falling.turns == turns


def test_a_held_hold_swaps_the_stone_as_it_enters_and_a_held_turn_follows():
    pda = sprint({})
    first, (_second, third, *_later) = board(pda).falling.stone, value(pda, "Queue")
    for key in ("c", "up", "space"):
        pda.key_down(key)
    falling = board(pda).falling
    assert (value(pda, "Hold"), falling.stone, falling.turns) == (third, first, 1)


@pytest.mark.parametrize("start", [lambda: sprint({"Initial turn": False}), lambda: boot("Jobs")])
def test_without_the_option_and_in_the_older_games_a_held_turn_acts_only_once(start):
    pda = start()
    pda.key_down("up")
    pda.press("space")
    assert board(pda).falling.turns == 0
