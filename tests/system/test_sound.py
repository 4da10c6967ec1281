"""Music and sounds share one voice, and are the same in the sandbox."""

from datetime import timedelta

import pytest

from device import Volume
from tests.devices import InspectableDriver
from tests.samples import write_app
from tests.sandboxes import image_of

BAND = """
from datetime import timedelta
import numpy as np
from device import *

TUNE = Tone(100, 1000), Tone(np.where(True, 300, 0), np.int64(1000)), Tone(0, 1000)

class Main(App):
    paused = False

    def start(self):
        self.sound.music(*TUNE)

    def plays_music(self):
        return not self.paused

    def on_key(self, key):
        actions = {
            "e": lambda: self.sound.play(Tone(900, 500)),
            "l": lambda: self.sound.play(*[Tone(900, 10_000)] * 3),
            "s": self.start,
            "v": lambda: self.sound.music(*TUNE, volume=Volume.HIGH),
            "n": self.sound.music,
            "p": lambda: setattr(self, "paused", not self.paused),
            "a": lambda: self.alert("Hi"),
            "r": lambda: set_alarm(self, "tea", self.now + timedelta(seconds=0.1), "Tea"),
            "x": lambda: 1 / 0,
        }
        if key.down and key.name in actions:
            actions[key.name]()
        return key.name in actions

    def form(self):
        click = Command("Click", lambda: None)
        menus = [Menu("Band", click)]
        return Form("Band", Spacer(), buttons=[click], menus=menus, on_key=self.on_key)
"""
ALARM = 1760


@pytest.fixture(params=["own", "foreign"])
def pda(request, tmp_path):
    app = write_app(tmp_path / "band", BAND)
    if request.param == "foreign":
        request.getfixturevalue("sandbox")
        app = image_of(app)
    with InspectableDriver(app) as pda:
        pda.launch("tiny")
        yield pda


def after(pda, seconds):
    pda.wait(seconds)
    return (tone := pda.sounding()) and tone.hz


def loop(pda):
    """What the speaker was last told of the music."""
    return pda.runtime.ports.speaker.take_loop()


def test_music_loops_with_no_tick_no_frame_and_no_further_word_to_the_speaker(pda):
    frame = pda.runtime.frame()
    assert (loop(pda).start_ms, pda.sounding()) == (0, (100, 1000, Volume.MEDIUM))
    assert [after(pda, 1) for _second in range(4)] == [300, None, 100, 300]
    assert after(pda, 3000) == 300
    assert (pda.runtime.wake_in, loop(pda), pda.tones()) == (None, None, [])
    assert pda.runtime.frame() is frame or pda.session.info.is_foreign


def test_a_sound_or_a_click_takes_the_voice_and_the_music_goes_on_in_time(pda):
    pda.wait(0.7)
    pda.press("e")
    assert [after(pda, seconds) for seconds in (0, 0.4, 0.1)] == [900, 900, 300]
    pda.tap("Click")
    assert [after(pda, seconds) for seconds in (0, 0.05, 0.7, 0.1)] == [200, 300, 300, None]
    assert [tone.hz for tone in pda.tones()] == [900, 200]


def test_the_same_tune_keeps_its_place_until_it_is_ended(pda):
    pda.wait(1.5)
    pda.press("s")
    pda.press("v")
    assert (pda.sounding(), loop(pda).start_ms) == ((300, 1000, Volume.HIGH), 1500)
    pda.press("n")
    assert (pda.sounding(), loop(pda).music) == (None, None)
    pda.press("s")
    assert after(pda, 0) == 100


PAUSES = {
    "alert": (lambda pda: pda.press("a"), lambda pda: pda.tap("OK")),
    "menu": (lambda pda: pda.press("menu"), lambda pda: pda.press("escape")),
    "window": (lambda pda: pda.blur(), lambda pda: pda.press("z")),
    "power": (lambda pda: pda.press("power"),) * 2,
    "own pause": (lambda pda: pda.press("p"),) * 2,
}


@pytest.mark.parametrize("cause", PAUSES)
def test_music_pauses_with_its_app(pda, cause):
    pause, resume = PAUSES[cause]
    pda.wait(1.5)
    pause(pda)
    assert (after(pda, 4.8), loop(pda).music) == (None, None)
    resume(pda)
    assert (after(pda, 0.2), loop(pda).start_ms) == (300, 1500)


@pytest.mark.parametrize("way", ["home", "power", "x", "restore"])
def test_all_of_an_apps_sound_ends_with_it(pda, way):
    pda.press("l")
    assert after(pda, 1) == 900
    if way == "x":
        with pytest.raises(Exception, match=r"division|sandbox"):
            pda.press(way)
    elif way == "restore":
        pda.runtime.start(pda.runtime.machine.environment.boot_state("launcher"))
    else:
        pda.press(way)
    assert (after(pda, 0.2), loop(pda).music) == (None, None)
    assert sum(tone.ms for tone in pda.runtime.ports.speaker.take()[-1].tones) < 100


def test_an_alarm_rings_over_the_music_and_on_into_another_app(pda):
    pda.press("r")
    assert after(pda, 0.12) == ALARM
    pda.press("home")
    assert after(pda, 0.11) == ALARM
    pda.launch("tiny")
    assert after(pda, 5) is None
    pda.tap("OK")
    assert after(pda, 0.5) == 100


def test_an_alarm_wakes_a_device_that_is_off(pda):
    pda.press("r")
    pda.press("power")
    pda.set_clock(pda.runtime.now + timedelta(minutes=1))
    assert after(pda, 0) == ALARM


def test_game_sound_off_silences_music_at_any_volume(pda):
    pda.launch("prefs")
    pda.choose("Game Sound", "Off")
    pda.launch("tiny")
    pda.press("v")
    pda.press("e")
    assert (after(pda, 0.3), loop(pda).music) == (None, None)
