"""Long lists, scrolling by dragging, and the place that both keep."""

import pytest

from device.testing import Driver, TargetError
from tests.devices import InspectableDriver
from tests.samples import showing, write_app

TASKS = """
import msgspec
from functools import partial
from device import *

class Saved(msgspec.Struct):
    done: list[int] = []
    opened: int = -1

class Detail(Screen):
    def form(self, app):
        return Form("Detail", Label("Nothing"), buttons=[Command("Back", app.close)])

class Main(App[Saved]):
    screens = (Detail,)

    def start(self):
        self.count, self.built = 10_000, set()

    def form(self):
        detail = Command("Detail", partial(self.open, Detail()))
        cut = Command("Shorten", partial(setattr, self, "count", 3))
        return Form("Tiny", ListView(range(self.count), self.row), buttons=[detail, cut])

    def row(self, n):
        self.built.add(n)
        box = CheckBox(f"Done {n}", n in self.saved.done, lambda _: self.saved.done.append(n),
                       caption=False)
        name = f"Task {n}" + " and more words" * (8 if 40 <= n < 50 else 0)
        return Row(box, Item(name, partial(setattr, self.saved, "opened", n), wrap=True), top=True)
"""
BODIES = [
    'ListView(range(200), lambda n: Item(f"Task {n}", print))',
    'Scroller(*(Item(f"Task {n}", print) for n in range(200)))',
    r'TextArea("Text", "line\n" * 200, print, start=0)',
]


@pytest.fixture
def pda(tmp_path):
    with InspectableDriver(write_app(tmp_path, TASKS)) as pda:
        pda.launch("tiny")
        yield pda


def first(pda):
    return pda.node("Scroll").value["first"]


def shown(pda):
    return [int(node.label.split()[1]) for node in pda.nodes("item")]


def drag(pda, *ys, ticks=0):
    pda.pen_down(60, ys[0])
    for y in ys[1:]:
        pda.wait(ticks / 60)
        pda.pen_move(60, y)
    pda.pen_up()


def test_only_the_rows_in_view_and_the_last_screenful_are_built(pda):
    pda.tap("Done 3")
    assert pda.node("Done 3").value is True
    assert pda.app.built <= {*range(11), *range(9989, 10_000)}


def test_a_long_label_wraps_and_its_box_stays_on_the_first_line(pda):
    box = pda.scroll_to("Done 41")
    (item,) = (node for node in pda.nodes("item") if node.label.startswith("Task 41"))
    assert (item.rect.y, item.rect.height > 3 * box.rect.height) == (box.rect.y, True)
    assert pda.layout_problems() == []


def test_a_row_that_is_higher_than_the_list_is_cut_to_fit(launch):
    row = 'lambda n: Row(Item(f"{n} " + "word " * 200, print, wrap=True), top=True)'
    pda = launch(showing(f"ListView(range(3), {row})"))
    assert [node.rect.bottom for node in pda.nodes("item")] == [160]


@pytest.mark.parametrize(("key", "start"), [("scroll_down", 30), ("scroll_up", 60)])
def test_paging_skips_no_row_where_heights_differ(pda, key, start):
    pda.wheel(start)
    seen = set(shown(pda))
    for _page in range(14):
        pda.press(key)
        seen |= set(shown(pda))
    assert seen >= set(range(35, 55))


def test_arrow_keys_walk_through_rows_with_the_same_label(launch):
    row = 'lambda n: Item("Same", lambda: self.alert(f"Row {n}"))'
    pda = launch(showing(f"ListView(range(50), {row})"))
    for _row in range(21):
        pda.press("down")
    pda.press("enter")
    assert pda.node("Row 20")


def test_a_list_that_shrinks_shows_what_is_left(pda):
    pda.wheel(500)
    pda.tap("Shorten")
    assert (shown(pda), pda.nodes("scrollbar")) == ([0, 1, 2], [])


@pytest.mark.parametrize(("start", "row"), [(-5, 0), (120, 120), (999, 199)])
def test_start_comes_into_view(launch, start, row):
    pda = launch(showing(BODIES[0].replace("print))", f"print), start={start})")))
    assert row in shown(pda)


@pytest.mark.parametrize("body", BODIES)
def test_the_content_follows_a_drag(launch, body):
    pda = launch(showing(body))
    drag(pda, 120, 110, 60)
    assert first(pda) == 5
    drag(pda, 60, 84)
    pda.wait(1)
    assert first(pda) == 3


def test_a_drag_is_no_tap_but_a_finger_may_roll(pda):
    drag(pda, 100, 60, 100)
    assert pda.app.saved.opened == -1
    drag(pda, 45, 49)
    assert pda.app.saved.opened == 2


def test_a_flick_glides_on_and_then_costs_nothing(pda):
    drag(pda, 120, 110, 100, 90, ticks=1)
    at_release = first(pda)
    pda.wait(3)
    assert first(pda) > at_release + 10
    assert pda.runtime.wake_in is None


def test_a_touch_stops_a_gliding_list_and_opens_nothing(pda):
    drag(pda, 120, 110, 100, 90, ticks=1)
    pda.wait(0.1)
    pda.tap((60, 60))
    stopped = first(pda)
    pda.wait(1)
    assert (first(pda), pda.app.saved.opened) == (stopped, -1)


def test_a_region_that_follows_the_pen_keeps_its_stroke(launch):
    pad = 'Region("pad", "Pad", print, size=(0, 100), on_pen=id)'
    pda = launch(showing(f"Scroller({pad}, *(Label(str(n)) for n in range(40)))"))
    drag(pda, 110, 20)
    assert first(pda) == 0


@pytest.mark.parametrize("body", BODIES)
def test_the_place_outlasts_home_and_a_restart(tmp_path, body):
    app = write_app(tmp_path / "app", showing(body.replace(", start=0", "")))
    with Driver(app, data=tmp_path / "data") as pda:
        pda.launch("tiny")
        pda.wheel(70 - first(pda))
        pda.press("home")
        pda.launch("tiny")
        assert first(pda) == 70
    with Driver(app, data=tmp_path / "data") as pda:
        assert first(pda) == 70


def test_a_list_under_another_screen_keeps_its_place_through_a_restart(pda):
    pda.wheel(70)
    pda.tap("Detail")
    pda.power_cycle()
    pda.tap("Back")
    assert first(pda) == 70


def test_the_driver_scrolls_to_a_label_either_way(pda):
    for label in ("Task 300", "Done 45", "Task 0"):
        assert pda.scroll_to(label) == pda.node(label)


def test_the_driver_says_when_scrolling_finds_nothing(launch):
    with pytest.raises(TargetError, match="scrolling brings no 'Task 200' into view"):
        launch(showing(BODIES[0])).scroll_to("Task 200")


def test_a_generator_is_refused_with_the_remedy(launch):
    with pytest.raises(TypeError, match="needs a list or a range, not a generator"):
        launch(showing("ListView((n for n in range(3)), Label)"))
