"""What leaves a collection, or is erased in bulk, can be put back for 30 days."""

import shutil
from datetime import datetime, timedelta
from itertools import cycle, pairwise

import pytest

from device import Random
from device.core.events import Composed
from device.system.records import trash
from device.system.records.record import Address, Record
from tests.apps.memo.test_memo import text, titles
from tests.apps.memo.tour import write
from tests.devices import InspectableDriver
from tests.samples import SAMPLES
from tests.soaking import scaled
from tests.tours import ROOT

MEMO = ROOT / "apps" / "memo"
NINE = datetime(1999, 3, 1, 9)
LETTER = "Dear all,\nthe train was late again, so I read the timetable twice."
NOTES = """
import msgspec
from device import *

class Note(msgspec.Struct):
    text: str
    board: str = ""

class Saved(msgspec.Struct):
    notes: Collection[Note] = msgspec.field(default_factory=lambda: Collection({"n": Note("Old")}))

class Editing(Screen):
    draft: str = ""
    def form(self, app):
        def ok():
            app.saved.notes["n"].text = self.draft
            app.close()
        field = Field("Text", self.draft, lambda draft: setattr(self, "draft", draft))
        return Dialog("Edit", field, buttons=[Command("OK", ok)])

class Main(App[Saved]):
    screens = (Editing,)
    def play(self):
        note = self.saved.notes["n"]
        note.board = "xo"[note.board[:1] == "x"] * 99
    def form(self):
        notes = self.saved.notes
        commands = [
            Command("Edit", lambda: self.open(Editing())),
            Command("Play", self.play),
            Command("Clear", notes.clear),
            Command("Fail", lambda: (notes.clear(), 1 / 0)),
            self.trash.command(notes, lambda note: note.text),
        ]
        return Form("Notes", Column(Figure("Keys", " ".join(notes)), *map(Button, commands)))
"""


@pytest.fixture
def pda():
    with InspectableDriver(MEMO) as pda:
        pda.launch("memo")
        yield pda


def control(pda, letter):
    pda.key_down("lctrl")
    pda.press(letter)
    pda.key_up("lctrl")


def thrown(pda):
    pda.menu("Trash")
    labels = [node.label for node in pda.nodes("item")]
    pda.tap("Done")
    return labels


def put_back(pda, label):
    pda.menu("Trash")
    pda.tap(label)
    pda.tap("Put Back")


def delete(pda, label):
    pda.tap(label)
    pda.menu("Delete")
    pda.tap("Yes")


def stored(pda):
    return b"".join(record.data for record in pda.runtime.ports.store.read().values())


SLIPS = {
    "a letter": lambda pda: (control(pda, "a"), pda.type("D")),
    "a space": lambda pda: (control(pda, "a"), pda.type(" ")),
    "Backspace": lambda pda: (control(pda, "a"), pda.press("backspace")),
    "Cut": lambda pda: (pda.menu("Select All"), pda.menu("Cut")),
    "Paste": lambda pda: (pda.menu("Select All"), pda.menu("Paste")),
    "Backspace, held": lambda pda: [pda.press("backspace") for _letter in LETTER],
    "the keyboard": lambda pda: (control(pda, "a"), pda.press("keyboard"), pda.type("x")),
}


@pytest.mark.parametrize("memo", [LETTER, "PIN 4711"])
@pytest.mark.parametrize("slip", SLIPS)
def test_a_memo_that_was_wiped_comes_back_whole_even_after_a_kill(pda, slip, memo):
    pda.clipboard = "Something else"
    pda.tap("New")
    pda.type(memo)
    SLIPS[slip](pda)
    pda.runtime.start(pda.runtime.machine.state())  # The app is given no chance to save.
    pda.tap("Done")
    title = memo.partition("\n")[0]
    assert thrown(pda) == [title]
    put_back(pda, title)
    assert thrown(pda) == []
    pda.tap(pda.nodes("item")[-1])
    assert text(pda) == memo


@pytest.mark.parametrize(("slip", "first_copy"), list(zip(SLIPS, cycle(["emptied", "expired"]))))
def test_a_memo_that_was_shortened_before_is_still_protected(pda, slip, first_copy):
    pda.clipboard = "Something else"
    pda.tap("New")
    pda.type(LETTER + "x" * 25)
    for _key in range(25):
        pda.press("backspace")
    pda.tap("Done")
    if first_copy == "emptied":
        pda.menu("Trash")
        pda.menu("Empty Trash")
        pda.tap("Yes")
        pda.tap("Done")
    else:
        pda.set_clock(NINE + timedelta(days=31))
    pda.tap("Dear all,")
    pda.tap((100, 120))
    SLIPS[slip](pda)
    assert b"Dear all," in stored(pda)


def test_a_second_loss_is_kept_for_30_days_of_its_own(pda):
    pda.tap("New")
    pda.type(LETTER + "x" * 25)
    for _key in range(25):
        pda.press("backspace")
    pda.set_clock(NINE + timedelta(days=29))
    SLIPS["a space"](pda)
    pda.set_clock(NINE + timedelta(days=31))
    assert b"timetable twice" in stored(pda)


@pytest.mark.parametrize("seed", range(scaled(1)))
def test_typing_and_small_corrections_leave_it_empty(pda, seed):
    random = Random.seeded(seed)
    pda.tap("New")
    pda.tap("Done")
    pda.tap("New")
    pda.type("Dear all")
    for _word in range(60):
        word = " " + "abcdefghij"[: 1 + random.below(10)]
        for letter in word:
            pda.type(letter)
        for _key in range(random.below(len(word))):
            pda.press(random.choice(["backspace", "backspace", "left", "delete"]))
    pda.tap("Done")
    assert thrown(pda) == []


@pytest.mark.parametrize(
    "tries", [("t", "te", "teh", "the"), ("w", "wo jintian xiang qu beijing", "我今天想去北京")]
)
def test_an_input_method_loses_only_the_selection_that_it_types_over(pda, tries):
    pda.tap("New")
    pda.type("PIN 4711")
    control(pda, "a")
    for replaced, tried in pairwise(["", *tries]):
        pda.runtime.post(Composed(tried, replaced))
    pda.tap("Done")
    assert (titles(pda), thrown(pda)) == ([tries[-1]], ["PIN 4711"])


def test_it_lists_the_newest_first_whatever_the_clock_says_and_shows_each(pda):
    for memo in ("One", LETTER, "Three"):
        write(pda, memo)
    for hours, title in enumerate(["Three", "One", "Dear all,"]):
        pda.set_clock(NINE - timedelta(hours=10 * hours))
        delete(pda, title)
    assert thrown(pda) == ["Dear all,", "One", "Three"]
    pda.menu("Trash")
    pda.tap("Dear all,")
    assert pda.node(LETTER)


def test_it_keeps_things_for_30_days(pda):
    write(pda, "Secret")
    delete(pda, "Secret")
    pda.launch("launcher")
    pda.set_clock(NINE + timedelta(days=30))
    assert b"Secret" in stored(pda)
    pda.set_clock(NINE + timedelta(days=31))
    assert b"Secret" not in stored(pda)


def test_empty_trash_asks_and_then_removes_the_text(pda):
    write(pda, "Secret")
    delete(pda, "Secret")
    pda.menu("Trash")
    for answer in ("No", "Yes"):
        assert b"Secret" in stored(pda)
        pda.menu("Empty Trash")
        pda.press("enter")
        pda.tap(answer)
    assert (b"Secret" in stored(pda), pda.nodes("item")) == (False, [])


def test_reset_data_can_be_taken_back_without_replacing_a_newer_memo(pda):
    write(pda, "Before")
    pda.launch("launcher")
    pda.menu("App Details")
    for label in ("Memo", "Reset Data", "Yes"):
        pda.tap(label)
    pda.launch("memo")
    write(pda, "After")
    put_back(pda, "Before")
    assert titles(pda) == ["After", "Before"]


def test_what_an_earlier_release_reset_is_in_the_trash(pda):
    old = Record(1, b'{"place":1,"item":"Reset long ago"}')
    pda.runtime.ports.store.write({Address("memo", "memos/1~reset1"): old})
    pda.power_cycle()
    assert thrown(pda) == ["Reset long ago"]


def test_trash_format_1(tmp_path):
    shutil.copy(SAMPLES / "formats" / "trash-1.db", tmp_path / "device.db")
    with InspectableDriver(MEMO, data=tmp_path) as pda:
        pda.launch("memo")
        assert thrown(pda) == ["Overtyped", "Crème"]
        put_back(pda, "Crème")
        assert titles(pda) == ["x", "Crème"]


def test_the_oldest_make_room_but_never_what_was_thrown_last(monkeypatch):
    monkeypatch.setattr(trash, "MOST_BYTES", 350)
    records = {}

    def throw(*keys):
        lost = {Address("app", f"items/{key}"): Record(1, b"x" * 100) for key in keys}
        for address, record in trash.discard(lost, records, NINE).items():
            records.pop(address) if record is None else records.update({address: record})
        return "".join(one.origin.key[-1] for one in trash.contents(records, "app"))

    assert [throw(key) for key in "abacd"] == ["a", "ba", "ab", "cab", "dca"]
    assert throw(*"vwxyz") == "zyxwv"


def test_any_app_has_one_in_a_line_and_an_item_keeps_its_key(launch):
    pda = launch(NOTES)
    for label in ("Play", "Play", "Play", "Clear", "Trash"):
        pda.tap(label)
    assert [node.label for node in pda.nodes("item")] == ["Old"]
    pda.tap("Old")
    pda.tap("Put Back")
    assert pda.node("Keys").value == "n"


def test_a_draft_that_replaces_a_text_counts_as_overtyping(launch):
    pda = launch(NOTES)
    for draft in ("First thoughts", "Second"):
        pda.tap("Edit")
        pda.type(draft)
        pda.press("enter")
    pda.tap("Trash")
    assert pda.nodes("item")[0].label == "First thoughts"


def test_a_step_that_fails_throws_nothing_away(launch):
    pda = launch(NOTES)
    pda.tap("Play")
    with pytest.raises(ZeroDivisionError):
        pda.tap("Fail")
    pda.launch("tiny")
    pda.tap("Trash")
    assert pda.nodes("item") == []


def test_an_apps_own_attribute_called_trash_wins(launch):
    pda = launch(
        "from device import *\nclass Main(App):\n"
        "    def trash(self): return 'mine'\n"
        "    def form(self): return Form('T', Label(self.trash()))\n"
    )
    assert pda.node("mine")
