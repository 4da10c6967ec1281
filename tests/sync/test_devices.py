"""Memo, To Do and the games on several data folders, synced by `palmtop sync`."""

import shutil
import stat
import sys
from datetime import datetime, time

import numpy as np
import pytest

from device.testing import Driver
from tests.apps.memo.tour import write
from tests.apps.todo.tour import add
from tests.desktop import Desktop
from tests.devices import InspectableDriver, replaying, shown_text
from tests.samples import SAMPLES
from tests.sandboxes import image_of
from tests.sync.home import NOON, TODO, append, categories, delete, listed, notes_app
from tests.tours import ROOT


def test_two_devices_with_one_seed_keep_both_memos_and_each_its_open_one(home):
    for name in "ab":
        with home.open(name) as pda:
            pda.tap("New")
            pda.type(f"from {name}")
    assert "Went:\n  Memo: 1 new or changed, 0 deleted" in home.sync("a")
    assert "Came:\n  Memo: 1 added\n" in home.sync("b")
    assert home.sync("aa").startswith("Nothing came.\nNothing went.")
    for name in "ab":
        with home.open(name) as pda:
            assert pda.node("Text").value == f"from {name}"
            pda.tap("Done")
    assert home.listed("a") == home.listed("b")
    assert sorted(home.listed("a")) == ["from a", "from b"]
    modes = [stat.S_IMODE(path.stat().st_mode) for path in home.cloud.iterdir()]
    assert modes == [0o600] * 2 or sys.platform == "win32"


def test_new_keys_follow_from_the_seed():
    keys = []
    for seed in 1, 1, 2:
        with InspectableDriver(ROOT / "apps" / "memo", seed=seed) as pda:
            pda.launch("memo")
            write(pda, "milk")
            keys += pda.app.saved.memos
    assert keys[0] == keys[1] != keys[2]


def test_a_copy_and_a_backup_from_before_any_sync_bring_nothing_back_and_undo_nothing(home):
    with home.open("a") as pda:
        write(pda, "milk")
        write(pda, "tea")
        shutil.copytree(home.root / "a", home.root / "b")
        home.run("a", "export", "--with-data", "-o", backup := home.root / "backup.rom")
        delete(pda, "milk")
        append(pda, "tea", " and jam")
    with home.open("b") as pda:
        write(pda, "eggs")
    home.sync("a")
    for name in "ac":
        home.run(name, "install", "--with-data", backup)
    assert home.listed("a") == ["milk", "tea"]
    home.sync("abcab")
    assert [home.listed(name) for name in "abc"] == [["tea and jam", "eggs"]] * 3
    assert len(list(home.cloud.iterdir())) == 3
    with home.open("b") as pda:
        pda.menu("Trash")
        assert sorted(listed(pda)) == ["milk", "tea"]
        pda.tap("milk")
        pda.tap("Put Back")
    home.sync("ba")
    assert home.listed("a") == ["tea and jam", "eggs", "milk"]


def test_reset_data_takes_nothing_from_other_devices(home):
    with home.open("a") as pda:
        write(pda, "milk")
        home.sync("ab")
        pda.launch("launcher")
        pda.menu("App Details")
        for label in "Memo", "Reset Data", "Yes":
            pda.tap(label)
        pda.launch("memo")
        write(pda, "tea")
        assert listed(pda) == ["tea"]
    home.sync("ab")
    assert sorted(home.listed("a")) == sorted(home.listed("b")) == ["milk", "tea"]


def test_an_open_memo_follows_keeps_its_cursor_and_replays(home):
    with home.open("a") as pda:
        write(pda, "bread")
    home.sync("ab")
    with home.open("a", record=home.root / "a.rec") as pda, home.open("b", also=[TODO]) as other:
        pda.tap("bread")
        pda.press("end")
        pda.press("left")
        other.tap("bread")
        other.press("line_start")
        other.type("rye ")
        other.launch(TODO)
        add(other, "private")
        home.sync("ba")
        pda.wait(0)
        pda.type("!")
        assert pda.node("Text").value == "rye brea!d"

        other.launch("memo")
        other.type("dark ")
        home.sync("ba")
        pda.type("?")  # It has yet to hear of that.
        pda.wait(5)
        pda.type("#")
        assert (pda.node("Text").value, shown_text(pda)) == ("rye brea!?#d", "Conflict")
        pda.tap("Done")
        assert sorted(listed(pda)) == ["rye brea!?#d", "rye dark bread"]
        frame = pda.frame()
    with replaying(home.root / "a.rec", ROOT / "apps" / "memo") as player:
        player.play_to_end()
        assert np.array_equal(player.runtime.frame(), frame)
    assert TODO.encode() not in (home.root / "a.rec").read_bytes()

    home.sync("ab")
    with home.open("b") as pda:
        assert (pda.node("Text").value, shown_text(pda)) == ("rye dark bread", "Conflict")
        pda.menu("Keep Both")
        assert shown_text(pda) == ""


def test_a_task_merges_by_field_with_its_category_and_its_alarm(home):
    with home.open("a", TODO) as pda:
        pda.menu("Edit Categories")
        pda.tap("New")
        pda.type("Garden")
        for label in "OK", "Done":
            pda.tap(label)
        add(pda, "Call", due=NOON.date(), alarm=time(12))
    with home.open("b", TODO) as pda:
        add(pda, "Shop")  # It has the same key.
    home.sync("abc")
    for name, category, text in ("a", "Garden", " Ann"), ("b", "Personal", ""):
        with home.open(name, TODO) as pda:
            pda.tap("Call")
            pda.type(text)
            pda.choose("Category", category)
            pda.choose("Priority", 1 if text else 3)
            pda.tap("Done")
    home.sync("abac")
    assert home.listed("a", TODO) == home.listed("b", TODO) == ["Shop", "Call Ann"]

    with home.open("c", "memo", also=[TODO], now=NOON) as pda:
        assert "Call Ann" in shown_text(pda)
    with home.open("b", TODO, now=NOON) as pda:
        pda.wait(2)
        pda.tap("Go To")
        assert (pda.node("Task").value, pda.node("Priority").value) == ("Call Ann", "3")
        pda.choose("Category", "Garden")
    home.sync("bac")
    for name in "ac":
        with home.open(name, TODO) as pda:
            pda.set_clock(NOON)
            assert (pda.tones(), listed(pda)) == ([], ["Shop", "Call Ann"])


def test_a_default_category_that_was_deleted_stays_deleted_on_a_new_device(home):
    assert categories(home, "a", without=["Business"]) == ["Personal"]
    assert categories(home, "b", new="Garden") == ["Business", "Garden", "Personal"]
    home.sync("aba")
    assert categories(home, "a") == categories(home, "b") == ["Garden", "Personal"]


def test_a_new_device_drops_its_default_categories_though_no_others_come(home):
    categories(home, "a", without=["Business", "Personal"])
    with home.open("b", TODO) as pda:
        pda.menu("Edit Categories")
        home.sync("abc")
        pda.wait(0)
        assert listed(pda) == []
    assert categories(home, "c", new="Garden") == ["Garden"]


@pytest.mark.parametrize("is_open", [False, True])
def test_an_alarm_rings_when_its_task_says_though_to_do_stays_closed(home, is_open):
    sunday = datetime(2001, 1, 7, 15)
    with home.open("a", TODO) as pda:
        add(pda, "Call", due=NOON.date())
    home.sync("ab")
    for name, label, value in ("a", "Due", sunday.date()), ("b", "Alarm", sunday.time()):
        with home.open(name, TODO) as pda:
            pda.tap("Call")
            pda.choose(label, value)
    home.sync("b" if is_open else "ba")
    with home.open("a", also=[TODO]) as pda:
        if is_open:
            pda.drop(max(home.cloud.iterdir(), key=lambda path: path.stat().st_size))
            pda.tap("Yes")
            pda.tap("OK")
        pda.set_clock(sunday.replace(hour=14))
        assert "Call" not in shown_text(pda)
        pda.set_clock(sunday)
        assert "Call" in shown_text(pda)


def test_answering_an_alarm_does_not_bring_back_a_task_that_was_deleted(home):
    with home.open("a", TODO) as pda:
        add(pda, "Call", due=NOON.date(), alarm=time(12))
        home.sync("ab")
        delete(pda, "Call")
    with home.open("b", TODO, now=NOON) as pda:
        pda.wait(2)
        pda.tap("OK")
        pda.tap("Call")
        home.sync("aba")
        pda.wait(0)
        assert (pda.node("New").enabled, listed(pda)) == (True, [])


def test_a_task_that_was_left_open_is_not_shown_blank_once_it_is_deleted(home):
    with home.open("a", TODO) as pda:
        add(pda, "Call")
        pda.tap("Call")
    home.sync("ab")
    with home.open("b", TODO) as pda:
        delete(pda, "Call")
    home.sync("ba")
    with home.open("a", TODO) as pda:
        assert pda.node("New").enabled


def test_an_idle_window_shows_what_the_command_brought(home):
    with home.open("a") as pda:
        pda.tap("New")
        pda.type("bread")
    home.sync("ab")
    with home.open("b") as twin, Desktop() as desktop:
        window = desktop.open("run", "--scale", 2, data=home.root / "a")
        twin.tap("bread")
        twin.type("rye ")
        twin.press("end")
        home.sync("ba")
        window.wait_to_match(twin)
        window.type("!")
        twin.type("!")
        window.wait_to_match(twin)
        window.close()


def test_a_store_with_histories_knows_the_file_that_it_wrote(home):
    home.filled("a", "sync-histories-1.db")
    shutil.copy(SAMPLES / "formats" / "sync-1.palmsync", home.cloud)
    assert home.sync("a").startswith("Nothing came.\nNothing went.")
    with home.open("a") as pda:
        assert [node.value for node in pda.nodes("item")] == ["Conflict"] * 2


def test_a_store_that_has_deleted_its_default_categories_tells_a_new_device(home):
    home.filled("a", "sync-facts-1.db")
    home.sync("ab")
    assert categories(home, "a") == categories(home, "b") == []


def test_bad_files_are_named_and_passed_over_and_a_missing_folder_is_not_made(home):
    shutil.copy(SAMPLES / "formats" / "sync-1.palmsync", home.cloud / "OLD.PALMSYNC")
    whole = (home.cloud / "OLD.PALMSYNC").read_bytes()
    (home.cloud / "half.palmsync").write_bytes(whole[:-20])
    (home.cloud / "new.palmsync").write_bytes(b"Palmtop sync 2\n")
    (home.cloud / "holiday.jpg").write_bytes(b"")
    said = home.sync("a")
    assert "half.palmsync is damaged or only half written" in said
    assert "new.palmsync is from a newer Palmtop" in said
    assert "holiday" not in said
    assert sorted(home.listed("a")) == ["Zoë: milk", "Zoë: tea"]
    with home.open("a", TODO, now=NOON) as pda:
        assert "Call" in shown_text(pda)
    assert "is no folder" in home.run("a", "sync", home.root / "stick", status=1)


def test_a_dropped_sync_file_or_backup_can_be_merged(home):
    with home.open("a") as pda:
        write(pda, "milk")
        home.run("a", "export", "--with-data", "-o", backup := home.root / "backup.rom")
        write(pda, "tea")
    home.sync("a")
    with home.open("b", seed=1) as pda:
        write(pda, "eggs")
        for path, answer in (backup, "Merge"), (next(home.cloud.iterdir()), "Yes"):
            pda.drop(path)
            assert not pda.layout_problems()
            pda.tap(answer)
            assert "Memo: 1\xa0added" in shown_text(pda)
            pda.tap("OK")
        assert sorted(listed(pda)) == ["eggs", "milk", "tea"]


def test_an_app_in_the_sandbox_follows_and_loses_no_key_that_is_on_its_way(sandbox, home):
    image = image_of(notes_app(home.root / "notes"))
    with InspectableDriver(image, data=home.root / "a") as pda:
        pda.launch("notes")
        pda.type("tea")
        home.sync("ab")
        with Driver(home.root / "notes", data=home.root / "b") as other:
            other.launch("notes")
            other.press("line_start")
            other.type("green ")
            home.sync("ba")
            pda.wait(0)
            pda.type("!")
            assert pda.node("Text").value == "green tea!"
            other.type("ice ")
        home.sync("ba")
        sandbox.may_wait, sandbox.opened[-1].is_silent = False, True
        pda.type("?")
        pda.wait(0.1)
        sandbox.opened[-1].is_silent = False
        pda.wait(0.2)
        assert (pda.node("Text").value, pda.node("Rivals").value) == ("green tea!?", 1)


@pytest.mark.parametrize(
    ("sync", "said"),
    [('["note"]', "no saved Collection"), ('"notes"', "a list"), ("[1]", "a list")],
)
def test_a_mistake_in_sync_is_named(tmp_path, sync, said):
    with pytest.raises(Exception, match=said), Driver(notes_app(tmp_path / "app", sync)) as pda:
        pda.launch("notes")
