from datetime import date, datetime, timedelta, timezone

import pytest

from device.testing import Driver
from tests.devices import replaying
from tests.samples import write_app

CALENDAR = """
from device import App, Form, Label

class Main(App):
    def form(self):
        return Form("Tiny", Label(str(self.now.date())))
"""
LATE = datetime(2031, 12, 31, 23, 59)


@pytest.fixture
def calendar(tmp_path):
    return write_app(tmp_path / "calendar", CALENDAR, id="days", name="Days")


def shown(pda):
    return pda.nodes("label")[0].value


@pytest.mark.parametrize("stored", [False, True])
def test_the_clock_starts_at_now_and_outlasts_a_power_cycle(calendar, tmp_path, stored):
    with Driver(calendar, now=LATE, data=tmp_path / "data" if stored else None) as pda:
        pda.launch("days")
        assert shown(pda) == "2031-12-31"
        pda.set_clock(datetime(1987, 6, 5))
        assert shown(pda) == "1987-06-05"
        pda.power_cycle()
        assert shown(pda) == "1987-06-05"


def test_an_idle_app_notices_midnight(calendar):
    with Driver(calendar, now=LATE) as pda:
        pda.launch("days")
        pda.wait(59)
        before = pda.frame()
        assert shown(pda) == "2031-12-31"
        pda.wait(1)
        assert (pda.frame() != before).any()
        assert shown(pda) == "2032-01-01"


@pytest.mark.parametrize("hours", [-11, 0, 13])
def test_a_time_with_a_zone_is_the_local_time_in_that_zone(calendar, hours):
    zone = timezone(timedelta(hours=hours))
    with Driver(calendar, now=LATE.replace(tzinfo=zone)) as pda:
        pda.launch("days")
        assert shown(pda) == "2031-12-31"
        pda.set_clock(datetime(2020, 2, 29, 0, 1, tzinfo=zone))
        assert shown(pda) == "2020-02-29"


@pytest.mark.parametrize("when", ["2031-12-31", date(2031, 12, 31), 0])
def test_anything_but_a_datetime_is_refused(when):
    with pytest.raises(TypeError, match="needs a datetime"):
        Driver(now=when)
    with Driver() as pda, pytest.raises(TypeError, match="needs a datetime"):
        pda.set_clock(when)


def test_a_recording_keeps_the_clock(calendar, tmp_path):
    with Driver(calendar, now=LATE, record=tmp_path / "days.rec") as pda:
        pda.launch("days")
        pda.set_clock(LATE + timedelta(days=40))
        pda.wait(60)
        last = pda.frame()
    with replaying(tmp_path / "days.rec") as player:
        player.advance(10_000)
        assert (player.runtime.frame() == last).all()
