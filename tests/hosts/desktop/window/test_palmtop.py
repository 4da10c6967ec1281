"""The whole product in its window, held against a headless driver that is given the same input."""

import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from device.core.silk import ICONS
from device.runtime.case.geometry import BUTTONS
from device.runtime.case.lcd import palette
from device.testing import Driver
from tests.desktop import LEFT, RIGHT, TIMEOUT, Desktop, wait_for

CHIME = Path(__file__).with_name("chime")


@pytest.fixture
def desktop():
    with Desktop() as desktop:
        yield desktop


@pytest.fixture
def twin():
    with Driver(CHIME) as twin:
        twin.launch("chime")
        yield twin


def test_stylus_silk_screen_shortcuts_and_power_all_work(desktop, twin, tmp_path):
    window = desktop.open("run", CHIME, "--scale", "1", data=tmp_path)
    window.tap(*twin.node("Ring").rect.center)
    twin.tap("Ring")
    window.wait_to_match(twin)

    for point, button in (ICONS["menu"].center, LEFT), ((80, 80), RIGHT):
        window.tap(*point, button)
        twin.press("menu")
        window.wait_to_match(twin)

    window.press("ctrl+r")
    twin.tap("Ring")
    window.wait_to_match(twin)

    window.tap(*ICONS["prefs"].center)
    twin.launch("prefs")
    window.wait_to_match(twin)

    # No further input comes, so this shows that the loop wakes when the device asks it to.
    window.pen_down(*BUTTONS["power"].center)
    wait_for(lambda: (window.pixels() == palette(backlight=True)[twin.frame()]).all())
    window.pen_up()
    window.close()


def test_the_app_resumes_however_the_window_ends(desktop, twin, tmp_path):
    arguments = "run", CHIME, "--bare", "--scale", "1"
    for ending in None, signal.SIGTERM, signal.SIGINT, signal.SIGKILL:
        window = desktop.open(*arguments, data=tmp_path)
        window.wait_to_match(twin)
        window.tap(*twin.node("Ring").rect.center)
        twin.tap("Ring")
        window.wait_to_match(twin)
        if ending is None:
            window.close()
        else:
            window.process.send_signal(ending)
            status = -ending if ending == signal.SIGKILL else 0
            assert (window.process.wait(TIMEOUT), window.output) == (status, "")
    desktop.open(*arguments, data=tmp_path).wait_to_match(twin)


@pytest.mark.parametrize("ending", [None, signal.SIGTERM])
def test_a_window_that_cannot_save_leaves_a_backup_and_says_so(desktop, tmp_path, ending):
    Driver(data=tmp_path / "data").close()
    with closing(sqlite3.connect(tmp_path / "data" / "device.db")) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        arguments = "run", CHIME, "--bare", "--scale", "1"
        window = desktop.open(*arguments, data=tmp_path / "data", env={"HOME": str(tmp_path)})
        if ending:
            window.process.send_signal(ending)
        else:
            window.ask_to_close()
            wait_for((tmp_path / "palmtop-unsaved.rom").exists)
            window.wait_until_shown()
            window.ask_to_close()
        assert window.process.wait(TIMEOUT) == 1
    assert f'install --with-data "{tmp_path / "palmtop-unsaved.rom"}"' in window.output
