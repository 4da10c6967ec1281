"""The page gives the driver's frames for the same input."""

from datetime import datetime
from random import Random

import msgspec
import numpy as np
import pytest

from device.testing import Driver
from device.testing.strokes import strokes_for
from tests.soaking import scaled
from tests.tours import APP_FOLDERS

NOW = datetime(2030, 5, 6, 7, 8)
# Time passes only when the test says so, three ticks at a time.
STOPPED_CLOCK = f"""
    let elapsed = 0;
    performance.now = () => elapsed;
    let stamp = 0; // The taps seem far apart, so that none is taken for half of a double tap.
    Object.defineProperty(Event.prototype, "timeStamp", {{ get: () => (stamp += 1000) }});
    Date.now = () => new Date("{NOW.isoformat()}").getTime() + elapsed;
    window.advance = (steps) => {{
        for (let step = 0; step < steps; step++) {{
            elapsed += 50.000001;
            document.dispatchEvent(new Event("visibilitychange"));
        }}
    }};
"""
KEYS = {"left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp", "down": "ArrowDown"}
# These reach the browser's own downloads, picker or clipboard.
HOST_LABELS = {"Export", "Import", "Save to File", "Load from File", "Paste"}


class Both:
    """Does everything on a driver and on the page, and then compares them."""

    def __init__(self, pda, web):
        self.pda, self.web, self.frames = pda, web, set()

    def stroke(self, *points):
        with self.pda.hold(points[0]):
            for point in points[1:]:
                self.pda.pen_move(*point)
        self.web.stroke(points)
        self.compare()

    def tap(self, label):
        self.stroke(self.pda.node(label).rect.center)

    def case_key(self, name):
        self.pda.press(name)
        self.web.tap(f"#{name}")
        self.compare()

    def press(self, name):
        self.pda.press(name)
        self.web.page.keyboard.press(KEYS[name])
        self.compare()

    def wait(self, steps):
        self.pda.wait(steps / 20)
        self.web.page.evaluate(f"advance({steps})")
        self.compare()

    def compare(self):
        expected = [(n.role, n.label, n.value) for n in self.pda.nodes()]
        assert list(map(list, self.web.nodes())) == msgspec.json.decode(
            msgspec.json.encode(expected)
        )
        frame = self.pda.frame()
        assert np.array_equal(frame, self.web.frame())
        self.frames.add(frame.tobytes())

    def play_at_random(self, moves, random):
        for _move in range(moves):
            nodes = [node for node in self.pda.nodes() if node.label not in HOST_LABELS]
            match random.randrange(10):
                case 0:
                    self.case_key("menu")
                case 1 | 2:
                    self.press(random.choice([*KEYS]))
                case 3:
                    self.wait(random.randrange(1, 20))
                case _:
                    self.stroke(random.choice(nodes).rect.center)


@pytest.fixture
def both(new_tab, one_file):
    web = new_tab(f"{one_file.as_uri()}?seed=7", script=STOPPED_CLOCK)
    with Driver(*APP_FOLDERS, seed=7, now=NOW) as pda:
        yield Both(pda, web)


def test_both_games_handwriting_and_an_alarm(both):
    both.tap("Grouper")
    both.tap("Deal!")
    for card in both.pda.nodes("card")[:3]:
        both.stroke(card.rect.center)
    both.wait(10)
    both.case_key("home")
    both.tap("Tetris")
    both.tap("Marathon")
    for name in ("button1", "button4", "scroll_up", "button2", "button2", "scroll_up") * 2:
        both.case_key(name)
        both.wait(4)
    assert both.web.value("Score") > 0
    both.case_key("home")
    both.tap("Memo")
    both.tap("New")
    for stroke in strokes_for("Hi 4"):
        both.stroke(*stroke)
    assert both.web.value("Text") == "Hi 4"

    both.case_key("button4")
    for label in ("New", "Due", "Today", "Alarm", "07", ":10", "A Minute Earlier", "OK"):
        both.tap(label)
    both.case_key("prefs")
    both.wait(1200)
    both.tap("Go To")
    assert (both.web.value("Due"), both.web.value("Alarm")) == ("2030-05-06", "07:09")


def test_random_input_in_every_app_in_german_at_two_shades(both):
    both.case_key("prefs")
    both.stroke(both.pda.node("Shades").parts["2"].center)
    both.tap("Language")
    both.tap("Deutsch")
    assert both.web.page.inner_text("#backup") == "Sichern"
    for number in range(len(APP_FOLDERS)):
        both.case_key("home")
        both.stroke(both.pda.nodes("app")[number].rect.center)
        both.play_at_random(scaled(15), Random(number))
    assert len(both.frames) > 20


def test_somebody_elses_app_with_its_picture_catalog_and_imports(new_tab, sample_page, sample_apps):
    web = new_tab(sample_page, script=STOPPED_CLOCK)
    with Driver(*sample_apps, now=NOW) as pda:
        both = Both(pda, web)
        both.case_key("prefs")
        both.tap("Language")
        both.tap("Deutsch")
        both.case_key("button1")
        assert (web.value("Hello"), web.value("Maths")) == ("Grüß dich", "28 9 1/2 a")
