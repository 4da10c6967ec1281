import pytest

from device.runtime.pacing import MOST_TICKS_LATE, Pacer


class Stopwatch:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture
def watch():
    return Stopwatch()


@pytest.mark.parametrize("refresh_hz", [24, 60, 144, 1000])
def test_play_runs_at_one_speed_on_any_monitor(watch, refresh_hz):
    pacer, ticks = Pacer(watch), 0
    for _ in range(10 * refresh_hz):
        watch.now += 1 / refresh_hz
        ticks += pacer.take_ticks(sleep=1)
    assert ticks in (599, 600)


@pytest.mark.parametrize("sleep", [None, 3600])
def test_a_planned_sleep_counts_in_full(watch, sleep):
    pacer = Pacer(watch)
    watch.now += 60
    assert pacer.take_ticks(sleep) == 3600


def test_a_stall_is_capped_and_never_made_up(watch):
    pacer = Pacer(watch)
    watch.now += 8 * 3600
    assert pacer.take_ticks(sleep=30) == 30 + MOST_TICKS_LATE
    assert pacer.take_ticks(sleep=1) == 0
    assert pacer.seconds_until(sleep=30) == pytest.approx(0.5)


def test_the_wait_ends_on_the_tick_that_is_due(watch):
    pacer = Pacer(watch)
    watch.now += 0.01
    assert pacer.seconds_until(sleep=6) == pytest.approx(0.09)
    assert pacer.seconds_until(sleep=0) == pacer.seconds_until(sleep=1) > 0
    watch.now += 5
    assert pacer.seconds_until(sleep=6) == 0


@pytest.mark.parametrize(
    ("sleep", "seconds", "is_due"),
    [(12, 0.19, False), (12, 0.21, True), (3600, 0.4, False), (3600, 1, True), (None, 0, True)],
)
def test_an_early_wake_leaves_the_ticks_for_later(watch, sleep, seconds, is_due):
    pacer = Pacer(watch)
    watch.now += seconds
    assert pacer.is_due(sleep) == is_due
    assert pacer.take_ticks(sleep) == pytest.approx(seconds * 60, abs=1)
