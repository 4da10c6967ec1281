"""Layout and drawing change nothing, so it does not matter how often a host asks for a frame."""

import gc

import numpy as np
import pytest

from device import Canvas, Column, Field, Form, Label, PopUp, Scroller, TextArea
from device.core.text import ENGLISH
from device.graphics.canvas import Page
from device.ui.widget import DrawState, Layout, WidgetMemory

# For a few ticks in every second, the body has a single line.
BLINKING = """
from device import *

class Main(App):
    def start(self):
        self.ticks = 0

    def wake_in(self):
        return 1

    def advance(self, ticks):
        self.ticks += ticks

    def form(self):
        lines = [f"Line {n}" for n in range(1 if 5 < self.ticks % 60 < 10 else 40)]
        return Form("Tiny", BODY)
"""


@pytest.mark.parametrize(
    "body", ["Scroller(*map(Label, lines))", r'TextArea("Text", "\n".join(lines), print, start=0)']
)
def test_a_device_that_is_watched_ends_up_like_one_that_is_not(launch, body):
    watched, unwatched = (launch(BLINKING.replace("BODY", body)) for _device in range(2))
    watched.wheel(7)
    unwatched.wheel(7)
    for _tick in range(15):
        watched.wait(1 / 60)
        watched.frame()
        watched.nodes()
        unwatched.wait(1 / 60)
    assert watched.node("Scroll").value["first"] == 7
    assert np.array_equal(watched.frame(), unwatched.frame())


def test_layout_and_drawing_leave_the_widgets_and_the_stored_positions_alone():
    rows = [Field("A:", "", print), PopUp("A long caption:", {1: "One"}, 1, print)]
    rows += [Label(f"Line {n}") for n in range(30)]
    scroller, area = Scroller(*rows, start=20), TextArea("Text", "line\n" * 30, print, start=90)
    body = Column(area, scroller)
    widgets = [*rows, scroller, area, body]
    before, stored = [dict(vars(widget)) for widget in widgets], {}

    layout = Layout(Form("Tiny", body), ENGLISH, WidgetMemory(stored, {}), context=None)
    for placed in layout.widgets:
        placed.widget.draw(Canvas(Page()).within(placed.rect), DrawState(placed, None, True))
    bars = [placed.node() for placed in layout.widgets if placed.widget.role == "scrollbar"]

    assert [bar.value["first"] > 0 for bar in bars] == [True, True]
    assert stored == {}
    assert [vars(widget) for widget in widgets] == before


def test_an_outdated_layout_is_freed_without_the_garbage_collector(launch):
    pda = launch(BLINKING.replace("BODY", "Label(lines[0])"))

    def layouts():
        return sum(type(one) is Layout for one in gc.get_objects())

    pda.frame()
    gc.collect()
    before = layouts()
    for _frame in range(5):
        pda.wait(0.1)
        pda.frame()
    assert layouts() == before
