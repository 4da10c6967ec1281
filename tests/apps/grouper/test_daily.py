"""The daily puzzle, its calendar and its streak."""

from datetime import datetime, timedelta, timezone

import pytest

from device.core.events import Focus, ShowAlert
from tests.apps.grouper import ui_helpers
from tests.apps.grouper.ui_helpers import grid, groups, labels, marked, select, solve, spoken, value

NOON = datetime(2030, 12, 30, 12)
DAY = timedelta(days=1)


@pytest.fixture
def daily():
    with ui_helpers.launched(now=NOON) as pda:
        pda.menu("Daily Puzzle")
        yield pda


def solve_on(pda, *times):
    for time in times:
        pda.set_clock(time)
        pda.menu("Daily Puzzle")
        solve(pda)


def calendar(pda):
    """The time of each solved day in the month shown."""
    return {day.label: day.value["time"] for day in pda.nodes("day") if day.value["time"]}


def test_the_date_alone_decides_the_cards(daily):
    assert (len(grid(daily)), len(groups(daily))) == (12, 6)
    with ui_helpers.launched(seed=9, now=NOON.replace(hour=0)) as friend:
        friend.tap("Daily Puzzle")
        assert grid(friend) == grid(daily)
        friend.set_clock(NOON + DAY)
        friend.menu("Daily Puzzle")
        assert grid(friend) != grid(daily)


def test_no_card_leaves_and_each_group_is_listed_once(daily):
    cards, group = grid(daily), groups(daily)[3]
    select(daily, group)
    assert (grid(daily), value(daily, "Found"), marked(daily, "selected")) == (cards, 1, [])
    select(daily, reversed(group))
    assert (value(daily, "Status"), value(daily, "Found")) == ("Already found!", 1)
    (listed,) = daily.nodes("group")
    assert [f"Card {n}" for n in listed.value] == [card.label for card in group]
    assert spoken(daily, listed.label) == "Group 1: " + "; ".join(
        spoken(daily, card.label) for card in group
    )
    daily.wait(1.5)
    assert value(daily, "Status") == "5 groups to find."


def test_a_tap_on_a_found_group_makes_its_cards_stand_out(daily):
    group, cards = groups(daily)[0], daily.nodes("card")
    select(daily, group)
    before = [ui_helpers.crop(daily, card.rect) for card in cards]

    def unchanged():
        pairs = zip(cards, before, strict=True)
        return [card for card, old in pairs if (ui_helpers.crop(daily, card.rect) == old).all()]

    daily.tap("Group 1")
    assert unchanged() == list(group)
    daily.wait(1.5)
    assert unchanged() == cards


def test_but_why_works_and_there_is_no_undo_or_score(daily):
    select(daily, ui_helpers.mismatch(daily))
    daily.tap("But Why!")
    assert "only two alike" in [row.value for row in daily.nodes("verdict")]
    daily.tap("OK")
    assert "Score" not in labels(daily)
    with pytest.raises(LookupError):
        daily.menu("Undo")


def test_hints_lead_only_to_new_groups_and_each_adds_30_seconds(daily):
    for _ in range(18):
        daily.tap("Hint")
        daily.tap(*marked(daily, "hinted"))
    assert [value(daily, label) for label in ("Found", "Streak", "Time")] == [6, 1, "9:00"]
    assert "9:00 with 18 hints" in labels(daily)


def test_the_clock_runs_only_while_the_cards_are_in_view(daily):
    daily.wait(10)
    daily.tap("Date")
    daily.wait(100)
    daily.tap("OK")
    daily.press("escape")
    daily.wait(100)
    daily.tap("Daily Puzzle")
    daily.set_clock(NOON + timedelta(hours=3))
    daily.wait(5)
    solve(daily)
    daily.wait(100)
    assert value(daily, "Time") == "0:15"


@pytest.mark.parametrize(
    ("leave", "come_back"),
    [
        (lambda pda: pda.blur(), lambda pda: pda.runtime.post(Focus())),
        (lambda pda: pda.blur(), lambda pda: pda.tap((80, 150))),
        (lambda pda: pda.press("menu"), lambda pda: pda.press("escape")),
        (lambda pda: pda.runtime.post(ShowAlert("News", ())), lambda pda: pda.tap("OK")),
        (lambda pda: pda.press("power"), lambda pda: pda.press("power")),
    ],
    ids=["window", "touch", "menu", "alert", "power"],
)
@pytest.mark.parametrize("is_daily", [True, False])
def test_away_from_the_cards_the_clock_stands_and_they_lie_face_down(
    daily, is_daily, leave, come_back
):
    if not is_daily:
        daily.menu("New Game")
    cards = [node.rect for node in daily.nodes("card")]

    def faces():
        return [daily.frame()[y : y + height, x : x + width] for x, y, width, height in cards]

    before = faces()
    daily.wait(10)
    leave(daily)
    assert not any((old == new).all() for old, new in zip(before, faces(), strict=True))
    daily.wait(100)
    come_back(daily)
    daily.wait(5)
    assert daily.app.board.ticks // 60 == 15
    assert all((old == new).all() for old, new in zip(before, faces(), strict=True))


def test_the_game_and_the_puzzle_leave_each_other_alone(pda):
    select(pda, groups(pda)[0])
    pda.tap("Card 1")
    pda.wait(2)
    game = pda.nodes()
    pda.menu("Daily Puzzle")
    solve(pda, 2)
    pda.wait(60)
    pda.power_cycle()
    pda.tap("Back to Game")
    assert pda.nodes() == game
    pda.tap("Card 1")
    ui_helpers.play_out(pda)
    pda.tap("OK")
    assert ui_helpers.high_scores(pda)[0]["time"] == "0:02"
    pda.menu("New Game")
    pda.menu("Daily Puzzle")
    assert (value(pda, "Found"), value(pda, "Time")) == (2, "1:00")


def test_the_streak_grows_over_new_year_and_ends_after_a_missed_day(daily):
    solve_on(daily, NOON, NOON + DAY, NOON + 2 * DAY)
    streaks = []
    for days in 2, 3, 4:
        daily.set_clock(NOON + days * DAY)
        streaks.append(value(daily, "Streak"))
    assert streaks == [3, 3, 0]
    daily.menu("Statistics")
    assert value(daily, "Daily Puzzle") == {"Solved": 3, "Best streak": 3, "Best time": "0:00"}


def test_a_puzzle_begun_before_midnight_is_finished_but_is_late(daily):
    daily.set_clock(NOON.replace(hour=23, minute=59, second=50))
    cards = grid(daily)
    solve(daily, 5)
    daily.wait(20)
    assert grid(daily) == cards
    solve(daily)
    assert (value(daily, "Found"), value(daily, "Streak")) == (6, 0)
    assert "0:20 without a hint (late)" in labels(daily)
    daily.tap("Today")
    assert (value(daily, "Date"), value(daily, "Found")) == ("2030-12-31", 0)


def test_the_result_and_the_start_screen_notice_midnight(daily):
    solve_on(daily, NOON.replace(hour=23, minute=59))
    assert value(daily, "Status") == "See you tomorrow!"
    daily.wait(60)
    assert value(daily, "Status") == "Today's puzzle is waiting."
    solve_on(daily, NOON.replace(hour=23, minute=59) + DAY)
    daily.tap("OK")
    assert spoken(daily, "Daily Puzzle") == "Daily Puzzle: Solved: 0:00, Streak 2"
    daily.wait(60)
    assert spoken(daily, "Daily Puzzle") == "Daily Puzzle: New today, Streak 2"


def test_flying_west_into_yesterday_in_mid_puzzle_keeps_the_streak(daily):
    solve(daily)
    tokyo = datetime(2030, 12, 31, 8, tzinfo=timezone(timedelta(hours=9)))
    daily.set_clock(tokyo)
    daily.tap("Today")
    solve(daily, 3)
    hawaii = tokyo.astimezone(timezone(timedelta(hours=-10)))
    daily.set_clock(hawaii)
    solve(daily)
    daily.menu("Daily Puzzle")
    assert [value(daily, label) for label in ("Date", "Found", "Streak")] == ["2030-12-30", 6, 1]
    daily.set_clock(hawaii + DAY)
    assert value(daily, "Streak") == 2


def test_setting_the_clock_back_loses_nothing(daily):
    solve_on(daily, NOON, NOON + DAY, NOON + 2 * DAY)
    solve_on(daily, NOON - 40 * DAY)
    daily.power_cycle()
    daily.tap("Calendar")
    months = [calendar(daily)]
    while "Next Month" in labels(daily):
        daily.tap("Next Month")
        months.append(calendar(daily))
    assert [[*month] for month in months] == [
        ["2030-11-20"],
        ["2030-12-30", "2030-12-31"],
        ["2031-01-01"],
    ]
    daily.tap("2031-01-01")
    daily.set_clock(NOON + 2 * DAY)
    assert (value(daily, "Found"), value(daily, "Streak")) == (6, 3)


def test_an_earlier_day_can_be_played_and_a_later_one_cannot(daily):
    solve(daily, 1)
    daily.menu("Calendar")
    assert "Next Month" not in labels(daily)
    daily.tap("2030-12-31")
    daily.tap("2030-12-29")
    daily.wait(83)
    solve(daily)
    daily.tap("Calendar")
    assert (calendar(daily), value(daily, "Streak")) == ({"2030-12-29": "1:23"}, 0)
    assert [spoken(daily, day.label) for day in daily.nodes("day")[-4:]] == [
        "December 28, 2030: not played",
        "December 29, 2030: solved late in 1:23",
        "Today, December 30, 2030: 1 of 6 found",
        "December 31, 2030: still to come",
    ]


@pytest.mark.parametrize("now", [datetime(1, 1, 1), datetime(9999, 12, 31), datetime(2028, 2, 29)])
def test_any_date_has_a_puzzle_and_a_calendar(daily, now):
    daily.set_clock(now)
    daily.menu("Daily Puzzle")
    solve(daily)
    daily.tap("Calendar")
    assert (calendar(daily), value(daily, "Streak")) == ({now.date().isoformat(): "0:00"}, 1)


@pytest.mark.parametrize("language", ["English", "Deutsch"])
def test_a_very_slow_result_fits_wherever_it_is_shown(daily, language):
    ui_helpers.set_system(daily, "Language", language)
    daily.app.puzzle.hints, daily.app.puzzle.ticks = 125, 125 * 30 * 60
    daily.set_clock(NOON + DAY)
    solve(daily)
    daily.set_clock(NOON)
    for step in "Calendar", "OK", "Back to Game":
        assert daily.layout_problems() == []
        daily.tap(step)
    assert daily.layout_problems() == []


def test_copy_gives_a_result_to_share(daily):
    assert "Copy" not in labels(daily)
    daily.tap("Hint")
    daily.wait(41)
    solve(daily)
    daily.tap("Copy")
    assert daily.clipboard.splitlines() == [
        "Palmtop Grouper, Daily 2030-12-30",
        "🟩🟩🟩🟩🟩🟩💡",
        "1:11 with 1 hint",
        "Streak 1",
    ]
