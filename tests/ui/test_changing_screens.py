"""Screens that change under the pen, or under an overlay."""

import pytest

CHANGING = """
from functools import partial
from device import *

class Pin(Screen):
    text: str = ""

    def form(self, app):
        def change(text):
            self.text = text
            if len(text) == 2:
                app.close()
        cancel = Command("Cancel", app.close, enabled=False)
        return Dialog("Pin", Field("Pin", self.text, change, digits=True), buttons=[cancel])

class Main(App):
    screens = (Pin,)

    def start(self):
        self.ticks, self.stopped, self.texts = 0, 0, [""] * 20

    def wake_in(self):
        return 1

    def advance(self, ticks):
        self.ticks += ticks

    def form(self):
        note = partial(setattr, self, "stopped", self.ticks)
        stop = Command(_("Stop at {n}", n=self.ticks), note)
        put = self.texts.__setitem__
        fields = [Field(f"F{n}", text, partial(put, n)) for n, text in enumerate(self.texts)]
        body = Column(Figure("Stopped", self.stopped), Scroller(*fields))
        return Form("Tiny", body, buttons=[stop, Command("Ask", lambda: self.open(Pin()))])
"""


@pytest.fixture
def pda(launch):
    return launch(CHANGING)


def test_a_button_whose_figure_changes_under_the_pen_keeps_the_tap(pda):
    with pda.hold("Stop at 0"):
        pda.wait(0.1)
    assert pda.node("Stopped").value == 6


def test_the_keyboard_closes_with_the_screen_that_it_types_on(pda):
    for label in ("Ask", "Keyboard", "4", "2"):
        pda.tap(label)
    assert pda.nodes("title")[0].label == "Tiny"


def test_escape_respects_a_disabled_cancel(pda):
    pda.tap("Ask")
    pda.press("escape")
    assert pda.node("Pin")


def test_scrolling_does_not_move_the_typing_to_another_field(pda):
    pda.tap("F1")
    pda.wheel(5)
    pda.type("b")
    assert {field.value for field in pda.nodes("field")} == {""}
