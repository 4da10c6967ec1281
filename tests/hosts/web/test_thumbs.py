"""Two thumbs and a busy page, on a stand-in for the page's scripts."""

import pytest

from device.hosts.desktop.apps.reading import read_folder
from device.hosts.web.browser.startup import boot
from device.hosts.web.layouts import LAYOUTS
from device.hosts.web.wording import PAGE_WORDS
from device.packages.image import Image
from tests.hosts.web.fake_page import fake_page
from tests.samples import write_app

CODE = """
from device import *

class Main(App):
    def start(self):
        self.log, self.ticks = [], 0

    def wake_in(self):
        return 1

    def advance(self, ticks):
        self.ticks += ticks

    def form(self):
        def note(*what):
            self.log.append([*what, self.ticks])

        pad = Region("pad", "Pad", repr, value=self.log, on_pen=lambda pen: note(*pen[:3]))
        ask = Command("Delete", lambda: self.confirm("Sure?", on_yes=lambda: note("yes")))
        body = Surface(
            (Rect(0, 0, 100, 120), pad),
            (Rect(110, 0, 50, 50), Button(Command("Drop", repr), on_press=lambda: note("drop"))),
            (Rect(2, 146, 40, 14), Button(ask)),
        )
        return Form(None, body, on_key=lambda key: note(*key) or True)
"""


class Phone:
    """Its clock shows `now`. An event happens `at` a time, and is handled no sooner than now."""

    def __init__(self, folder):
        self.now, page = 0.0, fake_page()
        page.seconds.side_effect = lambda: self.now
        self._controller = boot(page, Image.of([read_folder(folder)]), (), {})

    def send(self, method, *arguments, at=0.0):
        self.now = max(self.now, at)
        self._controller.handle(method, arguments)

    def down(self, finger, x, y, at=0.0, layout="upright"):
        self.send("pointer_down", finger, x, y, layout, at, at=at)

    def move(self, finger, x, y, at=0.0):
        self.send("pointer_move", finger, [(x, y, at)], at=at)

    def up(self, finger, at=0.0):
        self.send("pointer_up", finger, True, at, at=at)

    @property
    def log(self):
        return self._controller._runtime.machine.session.app.log

    @property
    def steps(self):
        return [tuple(entry[:-1]) for entry in self.log]


@pytest.fixture
def phone(tmp_path):
    return Phone(write_app(tmp_path, CODE))


def test_a_second_thumb_is_obeyed_and_the_first_drags_on(phone):
    phone.down(1, 10, 10)
    phone.move(1, 30, 10)
    phone.down(2, 130, 20)
    phone.move(1, 35, 10)
    phone.up(2)
    phone.move(1, 50, 10)
    phone.up(1)
    assert phone.steps == [
        *[("down", 10, 10), ("move", 30, 10), ("up", 30, 10)],
        ("drop",),
        *[("down", 30, 10), ("move", 50, 10), ("up", 50, 10)],
    ]


@pytest.mark.parametrize(("place", "roll", "steps"), [((10, 10), 6, 4), ((120, 20), 20, 3)])
def test_the_first_thumb_does_not_tap_again(phone, place, roll, steps):
    phone.down(1, *place)
    phone.down(2, 60, 60)
    phone.up(2)
    phone.move(1, place[0] + roll, place[1])
    phone.up(1)
    assert phone.steps[steps - 2 :] == [("down", 60, 60), ("up", 60, 60)]


@pytest.mark.parametrize("timer_comes_first", [False, True])
def test_a_stroke_that_a_stall_held_up_keeps_its_speed(phone, timer_comes_first):
    phone.now = 0.4
    if timer_comes_first:
        phone.send("timer_ended")
    phone.down(1, 50, 10, at=0.101)
    phone.send("pointer_move", 1, [(50, 30, 0.135), (50, 50, 0.168)])
    phone.up(1, at=0.201)
    ticks = [entry[-1] for entry in phone.log]
    assert [tick - ticks[0] for tick in ticks] == [0, 2, 4, 6]


@pytest.mark.parametrize(("second_at", "steps"), [(0.2, []), (0.6, [("yes",)])])
def test_a_double_tap_is_timed_by_the_finger_however_late_it_is_handled(phone, second_at, steps):
    phone.down(1, 20, 150)
    phone.up(1, at=0.05)
    phone.now = 2
    phone.down(1, 20, 150, at=second_at)
    phone.up(1, at=second_at + 0.05)
    assert phone.steps == steps


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ["hold", "half_turn"])
def test_each_case_has_hold_and_a_half_turn(phone, layout, name):
    phone.down(1, *LAYOUTS[layout].buttons[name].center, layout=layout)
    phone.up(1)
    assert phone.steps == [(name, True), (name, False)]


def test_each_key_of_a_phones_case_has_a_name_for_screen_readers():
    layout = LAYOUTS["upright"]
    assert {*layout.buttons, *layout.pad.buttons, *layout.pad.arms} <= PAGE_WORDS.keys()
