"""How a game's end is shown and counted, and what is offered next."""

import re

import pytest

from tests.apps.grouper import ui_helpers
from tests.apps.grouper.ui_helpers import groups, labels, select, value


def outlook(pda):
    return next(label for label in labels(pda) if re.search("win was possible", label))


def statistics(pda, row):
    pda.menu("Statistics")
    figures = list(value(pda, row).values())
    pda.tap("OK")
    return figures


def win_from_here(pda):
    """Tries every line, with Undo. A dialog that asks for a name is closed."""
    for group in groups(pda):
        select(pda, group)
        if "Name" in labels(pda):
            pda.tap("OK")
        if value(pda, "Status") == "You win!" or win_from_here(pda):
            return True
        pda.menu("Undo")
    return False


def test_the_win_has_the_screen_before_the_name_is_asked_for(pda):
    ui_helpers.play_until(pda, ui_helpers.WON)
    ok = pda.node("OK").rect._replace(height=11, width=36)
    pda.wait(0.1)
    assert pda.frame()[17:129].max() == 15, "the picture is not paled"
    assert ui_helpers.crop(pda, ok).max() < 15, "nothing but rays"
    pda.wait(2)
    assert ui_helpers.crop(pda, ok).max() == 15
    assert pda.node("Name").rect.y > 129


def test_typing_during_the_celebration_shows_the_name_at_once(pda):
    ui_helpers.play_until(pda, ui_helpers.WON)
    field = pda.node("Name").rect._replace(x=4, width=60, height=10)
    assert ui_helpers.crop(pda, field).max() < 15
    pda.type("Ada")
    assert ui_helpers.crop(pda, field).max() == 15
    pda.tap("OK")
    assert ui_helpers.high_scores(pda)[0]["name"] == "Ada"


def test_a_lost_game_says_how_far_back_the_win_was_and_it_is_there(pda):
    ui_helpers.play_out(pda)
    assert outlook(pda) == "A win was possible 2 groups back."
    pda.tap("OK")
    assert outlook(pda) == "A win was possible 2 groups back."
    pda.menu("Undo")
    assert not win_from_here(pda)
    pda.menu("Undo")
    assert win_from_here(pda)
    assert statistics(pda, ui_helpers.EASY)[:2] == [1, 1]
    assert len(ui_helpers.high_scores(pda)) == 1


def test_a_long_search_goes_on_over_time_and_after_a_restart(fresh):
    fresh.choose("Difficulty", ui_helpers.MEDIUM)
    ui_helpers.play_deal(fresh, 134)
    ui_helpers.play_out(fresh)
    assert outlook(fresh).startswith("Checking")
    fresh.tap("OK")
    fresh.power_cycle()
    fresh.wait(3)
    assert outlook(fresh) == "No win was possible with this deal."


def test_statistics_count_endings_and_games_given_up_but_not_an_untouched_deal(pda):
    pda.menu("New Game")
    pda.tap("Yes")
    assert statistics(pda, ui_helpers.EASY) == [0, 0, None]
    select(pda, groups(pda)[0])
    ui_helpers.play_deal(pda, 1848)
    ui_helpers.play_out(pda)
    assert statistics(pda, ui_helpers.EASY) == [2, 1, None], "a chosen deal sets no best time"
    pda.power_cycle()
    assert statistics(pda, ui_helpers.MEDIUM) == [0, 0, None]
    games, times = 2, [50, 30, 40]
    while times:
        pda.menu("New Game")
        pda.wait(times[0])
        ui_helpers.play_out(pda)
        games += 1
        if ui_helpers.WON in labels(pda):
            times.pop(0)
        if "Name" in labels(pda):
            pda.tap("OK")
    assert statistics(pda, ui_helpers.EASY) == [games, 4, "0:30"]


@pytest.mark.parametrize("after", ["first start", ui_helpers.WON, ui_helpers.STUCK])
def test_between_games_the_difficulty_and_todays_puzzle_are_offered(fresh, after):
    if after != "first start":
        fresh.tap("Deal!")
        ui_helpers.play_until(fresh, after)
        while "OK" in labels(fresh):
            fresh.tap("OK")
    fresh.tap("Daily Puzzle")
    assert value(fresh, "Found") == 0
    fresh.tap("Back to Game")
    fresh.choose("Difficulty", ui_helpers.HARD)
    fresh.tap("Deal!")
    assert len(fresh.nodes("card")) == 15
