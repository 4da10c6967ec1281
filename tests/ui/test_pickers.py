from datetime import date, time

import pytest

from device import format_date
from tests.samples import showing

DIARY = """
from datetime import date, time
from functools import partial
import msgspec
from device import *

class Saved(msgspec.Struct):
    day: date | None = None
    hour: time = time(7, 30)

class Main(App[Saved]):
    def form(self):
        saved = self.saved
        set_day = partial(setattr, saved, "day")
        styles = ("short", "medium", "full", "month")
        return Form("Diary", Column(
            DatePicker(_("Day:"), saved.day, set_day, on_clear=partial(set_day, None)),
            TimePicker(_("Hour:"), saved.hour, partial(setattr, saved, "hour")),
            *(Label(format_date(saved.day, style)) for style in styles if saved.day),
            Label(_("March")),
        ))
"""


@pytest.fixture
def pda(launch):
    return launch(DIARY)


def speak_german(pda):
    pda.launch("prefs")
    pda.choose("Language", "Deutsch")
    pda.launch("tiny")


def lit(pda, role):
    return [node.label for node in pda.nodes(role) if node.value]


@pytest.mark.parametrize("day", [date(2000, 2, 29), date(1997, 12, 31), date(1999, 5, 31)])
def test_a_date_is_chosen_kept_and_cleared(pda, day):
    pda.choose("Day", day)
    pda.power_cycle()
    assert pda.node("Day").value == day.isoformat()
    pda.tap("Day")
    assert (lit(pda, "month"), lit(pda, "day")) == ([f"{day:%b}"], [str(day.day)])
    assert pda.node(str(day.day)).rect.x == 6 + 21 * day.weekday()
    pda.tap("None")
    assert pda.node("Day").value is None


@pytest.mark.parametrize("when", [time(0, 0), time(9, 5), time(23, 59)])
def test_a_time_is_chosen(pda, when):
    pda.choose("Hour", when)
    assert pda.node("Hour").value == f"{when:%H:%M}"


def test_cancel_and_esc_change_nothing_and_none_is_there_only_if_asked_for(pda):
    for label, cell in (("Day", "Jun"), ("Hour", "11")):
        for leave in (lambda: pda.tap("Cancel"), lambda: pda.press("escape")):
            pda.tap(label)
            assert ("None" in [node.label for node in pda.nodes()]) == (label == "Day")
            pda.tap(cell)
            leave()
    assert (pda.node("Day").value, pda.node("Hour").value) == (None, "07:30")


def test_today_is_the_day_on_which_it_is_tapped(pda):
    pda.tap("Day")
    pda.wait(86400)
    pda.tap("Today")
    assert pda.node("Day").value == "1999-03-02"


def test_the_arrows_repeat_and_wrap_round_midnight(pda):
    pda.choose("Hour", time(0, 1))
    pda.tap("Hour")
    with pda.hold("A Minute Earlier"):
        pda.wait(1)
    assert "23:30" < pda.node("Time").value < "23:58"


def test_keys_turn_the_months_and_pick_a_day(pda):
    pda.choose("Day", date(1999, 12, 15))
    pda.tap("Day")
    for key in ("scroll_down", "right", "down", "enter"):
        pda.press(key)
    assert pda.node("Day").value == "2000-01-23"


@pytest.mark.parametrize(("edge", "arrow"), [("min", "Previous Year"), ("max", "Next Year")])
def test_the_calendar_stops_at_its_ends(launch, edge, arrow):
    pda = launch("from datetime import date\n" + showing(f"DatePicker('D', date.{edge}, print)"))
    pda.tap("D")
    pda.tap(arrow)
    assert pda.node("Year").value == str(getattr(date, edge).year)


def test_dates_are_in_the_devices_language_and_an_apps_own_words_are_left_alone(pda):
    pda.choose("Day", date(1999, 3, 7))
    english = ["Mar 7", "Mar 7, 1999", "Sunday, March 7, 1999", "March 1999", "March"]
    assert [node.value for node in pda.nodes("label")] == english
    speak_german(pda)
    german = ["7. Mär", "7. Mär 1999", "Sonntag, 7. März 1999", "März 1999", "March"]
    assert [node.value for node in pda.nodes("label")] == german
    assert [node.label for node in pda.nodes("label")] == english
    for label in ("Day", "Hour"):
        pda.tap(label)
        assert pda.layout_problems() == []
        pda.tap("Cancel")


def test_every_english_name_is_the_standard_one():
    for day in (date(2001, month, month) for month in range(1, 13)):
        assert str(format_date(day, "full")) == f"{day:%A, %B} {day.day}, 2001"
        assert str(format_date(day, "short")) == f"{day:%b} {day.day}"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("DatePicker('D', self.now, print)", r"with \.date\(\)"),
        ("TimePicker('T', self.now, print)", r"with \.time\(\)"),
        ("Label(format_date('1999-03-01'))", "needs a date"),
        ("Label(format_date(self.now, 'iso'))", "style is"),
    ],
)
def test_a_mistake_is_named(launch, body, message):
    with pytest.raises((TypeError, ValueError), match=message):
        launch(showing(body))
