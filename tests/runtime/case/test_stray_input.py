"""A double tap acts once, and a dialog that appears by itself takes nothing meant for another."""

from contextlib import ExitStack
from datetime import time

import pytest

from device.core.silk import ICONS
from device.runtime.alerts import warning
from device.testing import Network
from tests.apps.grouper import ui_helpers as grouper
from tests.apps.tetris import network_ui_helpers as network
from tests.apps.tetris import ui_helpers as tetris
from tests.devices import InspectableDriver, replaying
from tests.person import QUICK, SLOW, Person
from tests.samples import write_app
from tests.tours import BUILT_IN

# The slow pair shows that the second tap does land on something that acts.
both_speeds = pytest.mark.parametrize(("gap", "acts"), [(QUICK, 1), (SLOW, 2)])

CODE = """
from functools import partial
from device import *

class Page(Screen):
    number: int
    def form(self, app):
        turn = Command("Next", lambda: (app.close(), app.open(Page(self.number + 1))))
        return Dialog("Help", Figure("Page", self.number), buttons=[turn])

class Main(App):
    screens = (Page,)

    def start(self):
        self.count, self.seats, self.fuse = 0, ["a", "b", "c"], None

    def add(self):
        self.count += 1

    def wake_in(self):
        return self.fuse

    def advance(self, ticks):
        self.fuse = self.fuse - ticks or None
        if self.fuse is None:
            self.open(Page(1))

    def form(self):
        count = self.count
        commands = [
            Command("Add", lambda: self.add()),
            Command(f"Count {count}", lambda: self.add()),
            Command(plural("{n} cup", "{n} cups", n=count), lambda: self.add()),
            Command("Stop" if count % 2 else "Go", self.add),
            Command("Help", partial(self.open, Page(1))),
            Command("Fuse", partial(setattr, self, "fuse", 120)),
        ]
        seats = [Button(Command("Remove", partial(self.seats.remove, one))) for one in self.seats]
        body = Row(Column(*map(Button, commands)), Column(*seats, Spacer()))
        delete = Command("Delete", partial(self.confirm, "Delete it?", on_yes=self.add))
        return Form("Tiny", body, buttons=[delete])
"""


@pytest.fixture
def boot(tmp_path):
    with ExitStack() as stack:

        def boot(app_id, **options):
            is_tiny = app_id == "tiny"
            folder = write_app(tmp_path / "app", CODE) if is_tiny else BUILT_IN[app_id]
            pda = stack.enter_context(InspectableDriver(folder, **options))
            pda.launch(app_id)
            return pda

        yield boot


def add_task(pda, text, alarm=None):
    pda.tap("New")
    pda.type(text)
    if alarm:
        pda.choose("Alarm", alarm)
    pda.tap("Done")


def labels(pda):
    return [node.label for node in pda.nodes()]


@both_speeds
def test_it_does_not_answer_the_question_that_follows(boot, gap, acts):
    pda, answered = boot("tiny"), []

    def install():
        answered.append("install")
        pda.runtime.ask("Restore", ("Replace it all?",), lambda: answered.append("restore"))

    pda.runtime.ask("Install Apps", ("Install them?",), install)
    Person(pda).tap("Yes", times=2, gap=gap)
    assert answered == ["install", "restore"][:acts]


@both_speeds
def test_it_does_not_end_a_second_alarm(boot, gap, acts):
    pda = boot("palmtop_todo")
    for _task in range(2):
        add_task(pda, "Pills", time(10))
    pda.wait(3610)
    Person(pda).tap("OK", times=2, gap=gap)
    assert ("Snooze" in labels(pda)) == (acts == 1)


@pytest.mark.parametrize(("times", "gap", "deleted"), [(2, QUICK, 0), (4, QUICK, 0), (2, SLOW, 1)])
def test_it_does_not_confirm_a_delete(boot, times, gap, deleted):
    pda = boot("tiny")
    Person(pda).tap("Delete", times=times, gap=gap)
    assert pda.app.count == deleted


@both_speeds
@pytest.mark.parametrize("texts", [["Milk", "Eggs"], ["Call 1", "Call 2"], ["Milk"] * 15])
def test_it_does_not_complete_the_next_task(boot, texts, gap, acts):
    pda = boot("palmtop_todo")
    for text in texts:
        add_task(pda, text)
    pda.tap("Show")
    pda.tap("Show Completed")
    pda.tap("OK")
    Person(pda).tap(pda.nodes("checkbox")[0].rect.center, times=2, gap=gap)
    assert sum(task.done for task in pda.app.saved.tasks.values()) == acts


@both_speeds
def test_it_does_not_remove_the_next_row(boot, gap, acts):
    pda = boot("tiny")
    first = next(node for node in pda.nodes() if node.label == "Remove")
    Person(pda).tap(first.rect.center, times=2, gap=gap)
    assert len(pda.app.seats) == 3 - acts


@both_speeds
def test_it_buys_no_hint(boot, gap, acts):
    pda = boot("grouper")
    Person(pda).tap("Deal!", times=2, gap=gap)
    assert pda.app.saved.game.hints_on_selection == acts - 1


@both_speeds
def test_it_starts_no_match_for_everyone(boot, gap, acts):
    hosts = Network()
    host, guest = devices = [boot("tetris", link=hosts) for _device in range(2)]
    host.tap("Host")
    network.join(host, guest)
    network.start(host, guest)
    network.fill_well(guest)
    network.run_until(devices, lambda: tetris.is_over(host))
    network.run(devices, 120)
    Person(host).tap("Done", times=2, gap=gap)
    assert ("Start" in labels(host)) == (acts == 1)


def test_a_quick_tap_elsewhere_counts(boot):
    person = Person(pda := boot("tiny"))
    person.tap("Help")
    person.tap("Next")
    assert pda.node("Page").value == 2


@pytest.mark.parametrize("label", ["Add", "Count 0", "0 cups", "Go"])
def test_a_counter_counts_every_tap_though_its_label_changes(boot, label):
    pda = boot("tiny")
    Person(pda).tap(label, times=12)
    assert pda.app.count == 12


def test_next_turns_a_page_at_every_tap(boot):
    pda = boot("tiny")
    pda.tap("Help")
    Person(pda).tap("Next", times=3)
    assert pda.node("Page").value == 4


def test_scroll_arrows_and_a_box_that_stays_lose_no_tap(boot):
    pda, twin = boot("palmtop_todo"), boot("palmtop_todo")
    for device in pda, twin:
        for number in range(16):
            add_task(device, f"Task {number}")
    person = Person(pda)
    for at in pda.nodes("scrollbar")[0].parts["Scroll Up"].center, (6, 22):
        person.tap(at, times=3)
        for _tap in range(3):
            twin.tap(at)
    assert pda.nodes() == twin.nodes()
    assert pda.nodes("checkbox")[0].value
    assert pda.node("Scroll").value["first"] == pda.node("Scroll").value["last"] - 3


def test_the_keyboard_loses_no_key(boot):
    pda = boot("memo")
    pda.tap("New")
    pda.press("keyboard")
    person = Person(pda)
    for key in "Shift", "Z", "z", "z", "x", "Shift", "A", "a", "Backspace", "Backspace":
        person.tap(key)
    assert pda.node("Text").value == "Zzzx"


def test_a_double_tap_selects_a_word(boot):
    pda = boot("memo")
    pda.tap("New")
    pda.type("first second")
    text = pda.node("Text").rect
    Person(pda).tap((text.x + 8, text.y + 5), times=2)
    pda.type("1st")
    assert pda.node("Text").value == "1st second"


@pytest.mark.parametrize("target", ["Drop", "well"])
def test_tetris_loses_no_tap(boot, target):
    pda, twin = boot("tetris"), boot("tetris")
    for device in pda, twin:
        device.tap("Marathon")
        device.wait(3)
    at = (pda.nodes("well")[0] if target == "well" else pda.node(target)).rect.center
    person = Person(pda)
    for _tap in range(4):
        person.tap(at)
        with twin.hold(at):
            twin.wait(0.05)
        twin.wait(QUICK)
        assert tetris.well(pda) == tetris.well(twin)


def test_groupers_cards_lose_no_tap(boot):
    pda = boot("grouper")
    pda.tap("Deal!")
    pda.wait(2)
    person, (*two, third) = Person(pda), grouper.groups(pda)[0]
    for card in two:
        person.tap(card.rect.center, times=3)
    person.tap(third.rect.center, times=2)  # The second is for the card that takes its place.
    assert pda.node("Score").value > 0
    assert grouper.marked(pda, "selected") == [third.label]


def test_the_driver_loses_no_tap(boot):
    pda = boot("tiny")
    at = pda.node("Delete").rect.center
    pda.tap(at)
    pda.tap(at)
    assert pda.app.count == 1


def ring(pda):
    add_task(pda, "Pills", time(10))
    return lambda: pda.wait(3600)


def warn(pda):
    return lambda: pda.runtime.post(warning("Cannot Save", "The disk is full."))


def ask(pda):
    return lambda: pda.runtime.ask("Restore", ("Replace it all?",), lambda: None)


def open_screen(pda):
    pda.tap("Fuse")
    return lambda: pda.wait(2)


@pytest.mark.parametrize("by_key", [False, True])
@pytest.mark.parametrize("cause", [ring, warn, ask, open_screen])
def test_a_dialog_that_appears_by_itself_waits_until_the_user_has_stopped(boot, cause, by_key):
    pda = boot("palmtop_todo" if cause is ring else "tiny")
    appear, person = cause(pda), Person(pda)
    appear()
    shown, button = pda.nodes(), pda.nodes("button")[0].rect.center

    def answer():
        person.press("escape") if by_key else person.tap(button, gap=0)

    for _answer in range(6):
        pda.wait(0.3)
        answer()
        assert pda.nodes() == shown
    pda.wait(SLOW)
    answer()
    assert pda.nodes() != shown


def test_a_touch_on_the_silk_screen_is_called_off_by_a_dialog(boot):
    person = Person(pda := boot("tiny"))
    person.controls.left_down(*ICONS["home"].center)
    warn(pda)()
    person.controls.left_up()
    assert "Cannot Save" in labels(pda)


def test_a_dialog_that_the_user_opened_takes_keys_at_once(boot):
    person = Person(pda := boot("tiny"))
    person.tap("Delete", gap=0)
    person.press("enter")
    assert pda.app.count == 1


def test_a_recording_replays_what_the_user_saw(boot, tmp_path):
    pda = boot("tiny", record=(path := tmp_path / "taps.rec"))
    Person(pda).tap("Delete", times=2)
    seen = pda.nodes()
    assert "Yes" in labels(pda)
    pda.close()
    with replaying(path) as player:
        player.play_to_end()
        assert player.runtime.nodes() == seen
