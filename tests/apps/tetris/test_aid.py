"""The aid on F1."""

import pytest

from apps.tetris.rules import STONES
from tests.apps.tetris.rules.match_builders import well_of
from tests.apps.tetris.ui_helpers import (
    TICK,
    boot,
    cells,
    labels,
    resume,
    set_options,
    text,
    top_out,
    value,
    well,
)


def aided(settings=None):
    pda = boot()
    set_options(pda, "Play", settings or {})
    pda.tap("Marathon")
    pda.menu("Aid")
    pda.tap("Yes")
    resume(pda)
    return pda


def test_it_asks_first_and_no_leaves_the_game_ranked():
    pda = boot("Marathon")
    pda.press("f1")
    assert "not ranked" in text(pda)
    pda.tap("No")
    resume(pda)
    top_out(pda)
    assert value(pda, "Status") == "New personal best!"


def test_it_outlines_a_place_and_then_switches_without_asking():
    pda = aided()
    outlined = pda.frame()
    pda.press("f1")
    assert (pda.frame() != outlined).any()
    assert value(pda, "Status") == "Marathon (aided)"
    pda.press("f1")
    assert (pda.frame() == outlined).all()
    pda.wait(3)
    assert not cells(well(pda), "#")


def test_an_aided_game_is_marked_and_the_next_one_is_not():
    pda = aided()
    pda.press("f1")
    pda.power_cycle()
    resume(pda)
    top_out(pda)
    pda.press("enter")
    assert (value(pda, "Status"), value(pda, "Advance")) == ("Marathon", "–")
    pda.menu("High Scores")
    assert value(pda, "Place 1")["aided"]


def test_the_second_setting_plays_and_goes_on_after_a_power_cycle():
    pda = aided({"Aid": "Plays"})
    pda.power_cycle()
    resume(pda)
    pda.wait(20)
    assert value(pda, "Lines") >= 5


@pytest.mark.parametrize("setting", ["Outlines", "Plays"])
@pytest.mark.parametrize("shown", [True, False])
def test_the_next_stone_counts_only_while_it_is_shown(setting, shown):
    def choices(upcoming):
        """Where the aid would put a few stones in turn, each followed by this one."""
        pda = aided({"Aid": setting, "Show next stone": shown})
        play, places = pda.app.play, []
        board = play.match.seats[0].board
        for stone in "TSLZJOIT":
            board.well = well_of("##..#...##", "###.##.###")
            board.upcoming = stone
            board.enter()
            board.upcoming, before = upcoming, list(board.well.rows)
            places.append(frozenset(play.aid_cells()))
            while setting == "Plays" and board.well.rows == before:
                pda.wait(TICK)
            places.append(tuple(board.well.rows))
        return tuple(places)

    assert (len({choices(upcoming) for upcoming in STONES[:4]}) > 1) == shown


def test_a_match_has_no_aid():
    pda = boot("Vs Computer")
    pda.tap("Start")
    pda.press("f1")
    assert "Drop" in labels(pda)
    assert value(pda, "Status") == "Vs Computer"
