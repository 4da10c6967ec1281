"""Sprint, Ultra, Endless and Daily, from the title to the high scores."""

from datetime import datetime
from itertools import product

import pytest

from apps.tetris.play.feedback import callout_for
from apps.tetris.rules import Feat, Spin
from apps.tetris.rules.scoring import MODERN_POINTS
from device import Random
from tests.apps.tetris.rules.modern_positions import FULL, PLAIN, arrange
from tests.apps.tetris.ui_helpers import (
    COUNTDOWN,
    TICK,
    boot,
    cells,
    clear_rows,
    finish_race,
    is_over,
    labels,
    place_tidily,
    resume,
    set_options,
    start_modern,
    top_out,
    value,
    well,
)

MODERN = "Sprint", "Ultra", "Endless", "Daily"


def again(pda):
    pda.press("enter")
    pda.wait(COUNTDOWN)


def table(pda):
    pda.menu("High Scores")
    results = [node.value["points"] for node in pda.nodes("score")]
    pda.tap("OK")
    return results


@pytest.mark.parametrize("game_type", MODERN)
def test_a_game_starts_after_a_count_in_a_well_of_full_size(game_type):
    pda = boot("Modern")
    pda.tap(game_type)
    before = well(pda)
    pda.wait(COUNTDOWN - TICK)
    pda.press("space")
    assert (well(pda), len(before), len(cells(before))) == (before, 20, 4)
    assert pda.node("Well").rect == boot("Classic").node("Well").rect
    figures = [value(pda, label) for label in ("Hold", "Score", "Level", "Lines", "Multiplier")]
    assert figures == ["", 0, 1, 0, 1]
    queue = value(pda, "Queue")
    assert (len(queue), value(pda, "Next")) == (5, queue[0])
    pda.wait(TICK)
    pda.press("space")
    assert value(pda, "Queue")[:4] == queue[1:]


@pytest.mark.parametrize("way", ["c", "lshift", "tap"])
def test_a_key_or_a_tap_on_the_panel_holds(way):
    pda = start_modern(boot(), "Sprint")
    pda.press("space")
    second, third = value(pda, "Queue")[:2]
    pda.press("space")
    for _time in range(2):
        pda.tap("Hold") if way == "tap" else pda.press(way)
        assert value(pda, "Hold") == second
    assert pda.app.saved.game.match.seats[0].board.falling.stone == third


def test_a_hidden_queue_is_hidden_from_scripts_too():
    pda = boot()
    set_options(pda, "Play", {"Show next stone": False})
    assert not {"Queue", "Next"} & set(labels(start_modern(pda, "Ultra")))


@pytest.mark.parametrize("game_type", MODERN)
def test_a_power_cycle_changes_nothing(game_type):
    steady, cycled = (start_modern(boot(), game_type) for _device in range(2))
    for round_number in range(2):
        for pda in (steady, cycled):
            pda.press("c")
            for _stone in range(6):
                pda.wait(0.7)
                place_tidily(pda)
        if not round_number:
            cycled.power_cycle()
            resume(cycled)
    assert cycled.app.saved == steady.app.saved


def test_sprint_shows_the_pace_and_keeps_the_shortest_times():
    pda = start_modern(boot(), "Sprint")
    assert value(pda, "Pace") == "–"
    finish_race(pda, 2)
    assert (value(pda, "Time"), value(pda, "Status")) == ("0:20.00", "New personal best!")
    again(pda)
    pda.wait(1.5)
    clear_rows(pda, 4)
    assert value(pda, "Pace") == "-0.50"
    pda.wait(3.5)
    assert value(pda, "Pace") == "+1.00"
    pda.press("r")
    pda.wait(COUNTDOWN)
    finish_race(pda, 2.25)
    pda.power_cycle()
    assert (value(pda, "Status"), value(pda, "Summary")["To best"]) == ("Finished", "+2.50")
    again(pda)
    finish_race(pda, 1)
    assert (value(pda, "Summary")["To best"], table(pda)) == ("-10.00", [1000, 2000, 2250])


def test_a_sprint_that_tops_out_has_no_time():
    pda = start_modern(boot(), "Sprint")
    clear_rows(pda, 3)
    top_out(pda)
    assert (value(pda, "Summary")["Result"], table(pda)) == ("3/40", [])


def test_ultra_counts_down_and_keeps_its_score():
    pda = start_modern(boot(), "Ultra")
    assert value(pda, "Time") == "2:00"
    clear_rows(pda, 1)
    pda.app.saved.game.match.ticks = 110 * 60
    pda.wait(10 - TICK)
    assert (value(pda, "Time"), is_over(pda)) == ("0:01", False)
    pda.wait(TICK)
    assert (value(pda, "Time"), is_over(pda), table(pda)) == ("0:00", True, [100])


def test_endless_starts_at_the_chosen_level_which_the_profile_keeps():
    pda = boot("Modern")
    pda.choose("Endless level", 15)
    pda.power_cycle()
    pda.tap("Endless")
    assert value(pda, "Level") == 15
    pda.press("r")
    assert value(pda, "Level") == 15
    pda.menu("Quit")
    pda.tap("Yes")
    assert value(start_modern(pda, "Sprint"), "Level") == 1


def test_daily_deals_by_the_date_alone():
    def queue(now, seed):
        return value(start_modern(boot(seed=seed, now=now), "Daily"), "Queue")

    morning, night = datetime(2026, 12, 25, 0, 0), datetime(2026, 12, 25, 23, 58)
    assert queue(morning, 1) == queue(night, 2) == "ZTSOI"
    assert queue(datetime(2026, 12, 26), 1) != queue(morning, 1)


def test_daily_keeps_each_days_best_and_a_streak_that_no_clock_can_lose():
    pda = start_modern(boot(now=datetime(2026, 12, 31, 12)), "Daily")

    def race(day, seconds_a_clear):
        pda.set_clock(day)
        again(pda)
        finish_race(pda, seconds_a_clear)
        return value(pda, "Streak"), value(pda, "Summary").get("To best")

    assert value(pda, "Streak") == 0
    finish_race(pda, 1)
    assert race(datetime(2027, 1, 1, 9), 3) == (2, None)
    assert race(datetime(2027, 1, 1, 10), 2) == (2, "-10.00")
    assert race(datetime(2026, 12, 31, 9), 2) == (1, "+10.00")
    for day, streak in ((1, 2), (2, 2), (3, 0)):
        pda.set_clock(datetime(2027, 1, day, 9))
        assert value(pda, "Streak") == streak


def test_a_daily_finished_after_midnight_keeps_its_time_but_adds_nothing_to_the_streak():
    pda = start_modern(boot(now=datetime(2027, 1, 1, 23, 59, 50)), "Daily")
    finish_race(pda, 2)
    assert value(pda, "Streak") == 0
    pda.menu("High Scores")
    assert value(pda, "Place 1")["date"] == "2027-01-01"


def test_an_aided_daily_counts_for_nothing():
    pda = start_modern(boot(), "Daily")
    pda.press("f1")
    pda.tap("Yes")
    resume(pda)
    finish_race(pda, 1)
    assert (value(pda, "Streak"), pda.app.saved.roster.first.results.bests) == (0, {})


def test_callouts_name_each_feat_beside_the_well_and_the_summary_counts_them():
    pda, said = start_modern(boot(), "Ultra"), []
    for drawing, turns in (PLAIN[4], FULL[2], PLAIN[1]):
        arrange(pda.app.saved.game.match, drawing)
        pda.wait(TICK)
        for key in ["x"] * len(turns) + ["space"]:
            pda.press(key)
        said.append(value(pda, "Status"))
    assert said == ["Tetris", "B2B T-spin double, combo 1", "Combo 2"]
    assert not pda.node("Status").rect.overlaps(pda.node("Well").rect)
    top_out(pda)
    summary = value(pda, "Summary")
    kinds = "Singles", "Doubles", "Triples", "Tetrises", "T-spins", "Best combo", "Perfect"
    assert [summary[kind] for kind in kinds] == [1, 1, 0, 1, 1, 2, 0]


@pytest.mark.parametrize("language", ["English", "Deutsch"])
def test_every_callout_and_the_longest_figures_fit(language):
    pda = boot()
    pda.launch("prefs")
    pda.choose("Language", language)
    pda.launch("tetris")
    start_modern(pda, "Sprint")
    for spin, combo in product(Spin, (0, 19)):
        for rows in range(1, len(MODERN_POINTS[spin])):
            pda.app.play.show_status(callout_for(Feat(rows, spin, True, combo, False)) or "")
            pda.wait(TICK)
            assert pda.layout_problems() == []
    finish_race(pda, 0.1)
    again(pda)
    pda.app.saved.game.match.ticks = 59 * 60 * 60
    finish_race(pda, 0.1)
    assert pda.layout_problems() == []


@pytest.mark.parametrize("game_type", ["Classic", "Jobs", "Marathon"])
def test_the_older_games_end_with_a_summary_too(game_type):
    pda = boot(game_type)
    clear_rows(pda, 4)
    top_out(pda)
    best = value(pda, "Score")
    pda.press("enter")
    clear_rows(pda, 2)
    pda.wait(4)
    stones = 1
    while not is_over(pda):
        pda.press("space")
        stones += 1
    assert value(pda, "Summary") == {
        "Result": str(value(pda, "Score")),
        "To best": str(value(pda, "Score") - best),
        "Time": "0:04.00",
        "Stones/s": f"{stones / 4:.2f}",
        "Singles": 0,
        "Doubles": 1,
        "Triples": 0,
        "Tetrises": 0,
    }


@pytest.mark.parametrize(
    "restart",
    [
        lambda pda: pda.press("r"),
        lambda pda: pda.menu("Restart"),
        lambda pda: (pda.tap("Pause"), pda.tap("Restart"), pda.tap("Yes")),
    ],
)
def test_a_restart_begins_afresh_and_keeps_the_score(restart):
    pda = boot("Classic")
    clear_rows(pda, 2)
    restart(pda)
    assert (value(pda, "Lines"), pda.node("Drop").enabled, table(pda)) == (0, True, [50])


def test_the_case_holds_and_half_turns():
    pda = start_modern(boot(), "Sprint")
    board = pda.app.saved.game.match.seats[0].board
    stone = board.falling.stone
    pda.press("hold")
    pda.press("half_turn")
    assert (value(pda, "Hold"), board.falling.turns) == (stone, 2)


def test_a_match_never_restarts():
    pda = boot("Vs Computer")
    pda.tap("Start")
    pda.press("space")
    pda.press("r")
    assert len(cells(well(pda), "#")) == 4


@pytest.mark.parametrize("game_type", MODERN)
def test_random_keys_with_instant_repeats_and_the_aid_reach_the_summary(game_type):
    pda, random = boot(), Random.seeded(game_type)
    set_options(pda, "Play", {"Repeat rate": "Instant", "Inverse gravity": game_type == "Ultra"})
    pda.app.saved.roster.first.options.start_level = 15
    start_modern(pda, game_type).app.set_aid(on=True)
    keys = "left", "right", "x", "z", "a", "c", "down", "space"
    while not is_over(pda):
        random.choice([pda.key_down, pda.key_up, pda.key_up, pda.press])(random.choice(keys))
        pda.wait(random.below(12) * TICK)
        pda.frame()
    pda.power_cycle()
    assert ("Summary" in labels(pda), pda.layout_problems()) == (True, [])


def test_copy_gives_a_dailys_result_to_share():
    pda = start_modern(boot(now=datetime(2027, 1, 1, 9)), "Daily")
    assert "Copy" not in labels(pda)
    finish_race(pda, 2)
    pda.tap("Copy")
    summary = value(pda, "Summary")
    assert pda.clipboard.splitlines() == [
        "Palmtop Tetris, Daily 2027-01-01",
        "🟦" * 10,
        f"40 lines in {summary['Result']}",
        f"{summary['Stones/s']} stones/s, streak 1",
    ]
    again(pda)
    top_out(pda)
    pda.tap("Copy")
    assert pda.clipboard.splitlines()[1:3] == ["⬜" * 10, "0 of 40 lines"]
