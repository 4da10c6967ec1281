import time

from device.hosts.desktop.window.loop import Loop


def test_the_device_goes_on_while_the_system_runs_only_timers():
    settled = []
    events = Loop(lambda: settled.append(1) or 1.0)

    def timer():
        settled.clear()
        time.sleep(0.02)
        events.clock.tick()
        return len(settled)

    events.enter_blocking()
    assert timer() == 1
    events.exit_blocking()
    assert timer() == 0


def test_each_step_of_a_resize_on_windows_adds_no_timer():
    refreshed = []
    events = Loop(lambda: refreshed.append(1) or 1.0)
    for _ in range(500):
        events.enter_blocking()
    refreshed.clear()
    time.sleep(0.02)
    events.clock.tick()
    events.exit_blocking()
    assert len(refreshed) == 1
