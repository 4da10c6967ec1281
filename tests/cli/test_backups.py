"""A backup holds all that is the user's own. Neither making nor restoring one loses anything."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from device.core.events import PenDown, PenUp
from device.hosts.desktop.apps.reading import read_folder, read_image
from device.hosts.desktop.apps.registry import ImageAppRegistry
from device.hosts.desktop.dropping import drop
from device.hosts.desktop.port_sets import scratch_ports, with_data_folder
from device.hosts.desktop.storage.folder import DataFolder
from device.hosts.desktop.storage.write_behind import WriteBehindStore
from device.packages import limits
from device.packages.backups import backup_of
from device.packages.image import pack
from device.runtime.loop import Runtime
from device.system.records.record import Address, Record, is_item
from device.testing import Driver
from tests.apps.memo.test_memo import titles
from tests.apps.memo.test_storage import MEMO
from tests.apps.memo.tour import write
from tests.apps.todo.test_todo import TODO
from tests.apps.todo.tour import add
from tests.cli.test_images import contents_of, records_in
from tests.samples import BLANK, GALLERY, SAMPLES, write_app


def store(data, **sizes):
    """Stores a JSON string of each size, for an app that is not installed."""
    texts = {Address("gone", key): Record(1, b'"%s"' % (b"x" * n)) for key, n in sizes.items()}
    with closing(WriteBehindStore(DataFolder(data), print)) as stored:
        stored.read()
        stored.write(texts)


def add_memos(data, *texts, delete=()):
    with Driver(MEMO, data=data) as pda:
        pda.launch("memo")
        for text in texts:
            write(pda, text)
        for title in delete:
            delete_memo(pda, title)


def delete_memo(pda, title):
    pda.tap(title)
    pda.menu("Delete")
    pda.tap("Yes")


def memos_in(data):
    """Those in the list, and those in the Trash."""
    with Driver(MEMO, data=data) as pda:
        pda.launch("memo")
        if "Done" in [node.label for node in pda.nodes()]:
            pda.tap("Done")
        listed = titles(pda)
        pda.menu("Trash")
        return listed, sorted(titles(pda))


def add_tasks(data, *texts, delete=()):
    with Driver(TODO, data=data) as pda:
        pda.launch("palmtop_todo")
        for text in texts:
            add(pda, text)
        for text in delete:
            for label in (text, "Delete", "Yes"):
                pda.tap(label)


def stored_entries(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(archive.read(name) for name in archive.namelist() if "data/" in name)


def test_a_backup_holds_data_files_and_installed_apps_and_runs_no_code(palmtop, data, tmp_path):
    palmtop("install", write_app(tmp_path / "tiny", BLANK + "open('ran', 'w').close()"))
    add_memos(data, "Milk")
    for folder, text in ((data, "mine"), (Path("new"), "other")):
        (folder / "files").mkdir(parents=True)
        (folder / "files" / "Zoë.txt").write_text(text)
    palmtop("export", "--with-data", "-o", "a.rom")
    assert [app.id for app in read_image(Path("a.rom")).bundles] == ["tiny"]
    for _again in range(2):
        palmtop("install", "a.rom", "--with-data", "--data", "new")
    assert not Path("ran").exists()
    assert memos_in("new") == (["Milk"], [])
    assert "Tiny 1.0 (installed)" in palmtop("list", "--data", "new")
    files = {path.name: path.read_text() for path in Path("new/files").iterdir()}
    assert files == {"Zoë.txt": "other", "Zoë-2.txt": "mine"}
    with Driver("a.rom") as pda:  # It boots with the built-in apps.
        pda.launch("memo")
        assert titles(pda) == ["Milk"]


def test_a_restore_counts_what_it_takes_and_adds_that_to_the_trash(palmtop, data):
    add_memos(data, "Kept", "Edited", "Deleted")
    palmtop("export", "--with-data", "-o", "a.rom")
    add_memos(data, "Newer", "Newest", "Junk", delete=["Deleted", "Junk"])
    with Driver(MEMO, data=data) as pda:
        pda.launch("memo")
        pda.tap("Edited")
        pda.type("!")
        edited = pda.node("Text").value
    said = palmtop("install", "a.rom", "--with-data")
    assert "Memo: 1 added, 1 replaced, 2 removed" in said
    trash = sorted(["Deleted", "Junk", "Newer", "Newest", edited])
    assert memos_in(data) == (["Kept", "Edited", "Deleted"], trash)


@pytest.mark.parametrize("tasks", [None, []], ids=["mistyped", "opened"])
def test_a_restore_leaves_alone_what_the_backup_has_no_data_of(palmtop, data, tasks):
    if tasks is not None:
        add_tasks("other", *tasks)
    palmtop("export", "--with-data", "-o", "a.rom", "--data", "other")
    add_memos(data, "Milk")
    add_tasks(data, "Call")
    before = records_in(data)
    assert "has no data to restore" in palmtop("install", "a.rom", "--with-data")
    assert records_in(data) == before


@pytest.mark.parametrize(
    "held", [{"categories": b'["Home"]'}, {"tasks#": b"0", "@alarms": b"[]", "order": b'"due"'}]
)
def test_a_backup_with_settings_and_no_tasks_takes_no_task_away(palmtop, data, held):
    add_tasks(data, "Call")
    before = records_in(data)
    offered = {Address("palmtop_todo", key): Record(1, value) for key, value in held.items()}
    Path("a.rom").write_bytes(pack(backup_of([], offered, {})))
    assert "To Do: all items stay" in palmtop("install", "a.rom", "--with-data")
    settings = {at: one for at, one in offered.items() if at.key in ("categories", "order")}
    assert records_in(data) == before | settings


@pytest.mark.parametrize(
    ("sample", "memos"),
    [
        ("backup-1.rom", (["Newer", "Crème fraîche"], [])),  # Memo 1.0 had no collection.
        ("backup-1-collections.rom", (["Old one", "Old two"], ["Newer"])),
    ],
)
def test_an_earlier_releases_backup_restores_its_data_and_not_its_code(
    palmtop, data, sample, memos
):
    add_memos(data, "Newer")
    for _again in range(2):
        said = palmtop("install", SAMPLES / "formats" / sample, "--with-data")
        assert memos_in(data) == memos
    assert "built in, and stay as they are: Memo" in said
    assert "installed" not in palmtop("list")


def test_a_stand_in_for_a_built_in_app_is_backed_up_and_comes_back_on_request(palmtop, tmp_path):
    palmtop("install", write_app(tmp_path / "mine", id="memo"), "--replace-built-in")
    palmtop("export", "--with-data", "-o", "a.rom")
    palmtop("uninstall", "memo")
    store(tmp_path / "data", memos=1)
    assert "a-old.rom" in palmtop("export", "--with-data", "-o", "a.rom")
    palmtop("install", "a-old.rom", "--with-data")
    assert "Tiny" not in palmtop("list")
    palmtop("install", "a-old.rom", "--with-data", "--replace-built-in")
    assert "Tiny 1.0 (installed)" in palmtop("list")


def test_a_restore_under_a_booted_image_knows_the_apps_that_are_not_shown(palmtop, data, tmp_path):
    palmtop("install", write_app(tmp_path / "tiny", version="2"))
    apps = ImageAppRegistry(folder := DataFolder(data), [])
    with closing(
        Runtime(replace(with_data_folder(scratch_ports(), folder), apps=apps), print)
    ) as pda:
        pda.boot(entropy=0)
        assert "memo" in apps.built_in
        drop(pda, SAMPLES / "formats" / "backup-2.rom")
        x, y = next(node for node in pda.nodes() if node.label == "Yes").rect.center
        pda.post(PenDown(x, y))
        pda.post(PenUp())
    (kept,) = read_image(data / "backups" / "before-restore-1.rom").bundles
    assert kept.descriptor.version == "2"


def test_backup_format_2(palmtop, data):
    assert "Warning" not in palmtop("install", SAMPLES / "formats" / "backup-2.rom", "--with-data")
    assert memos_in(data) == (["Crème fraîche"], [])
    assert (data / "files" / "Zoë.txt").read_text() == "Hello"
    assert "Tiny 1.0 (installed)" in palmtop("list")


def test_a_copy_that_hid_a_built_in_app_becomes_a_file_and_is_reported_once(palmtop, data):
    old = SAMPLES / "formats" / "memo-1.rom"
    (data / "apps").mkdir(parents=True)
    shutil.copy(old, data / "apps" / "memo-0123abcd.rom")
    store(data, memos=1)
    before = contents_of(data)
    palmtop("gremlins", "memo", "--events", 1, "--start-from", data, "--data", "scratch")
    assert contents_of(data) == before
    first, second = palmtop("list"), palmtop("list")
    assert "were hiding these built-in apps: Memo" in first
    assert first.endswith(second)
    assert "installed" not in second.lower()
    assert [path.read_bytes() for path in data.glob("backups/*.rom")] == [old.read_bytes()]


@pytest.mark.parametrize("is_code_wrong", [False, True])
def test_a_bad_app_is_named_and_costs_no_data(palmtop, data, tmp_path, is_code_wrong):
    add_memos(data, "Milk")
    app = read_folder(write_app(tmp_path / "tiny", "(" if is_code_wrong else BLANK))
    packed = bytearray(pack(backup_of([app], records_in(data), {})))
    packed[packed.index(b"apps/tiny/app.py") + 20] ^= not is_code_wrong
    Path("a.rom").write_bytes(packed)
    assert "The app tiny is" in palmtop("install", "a.rom", "--with-data", "--data", "new")
    assert memos_in("new") == (["Milk"], [])
    assert "tiny" not in palmtop("list", "--data", "new")


KILLED = """
import os, sqlite3, sys
from device.cli import palmtop

def step(*_):
    global steps
    if (steps := steps - 1) < 0:
        os._exit(9)

def connect(*arguments, connect=sqlite3.connect, **options):
    database = connect(*arguments, **options)
    database.set_trace_callback(lambda query: query == "COMMIT" and step())
    return database

sqlite3.connect = connect
sys.addaudithook(lambda event, _: event in ("os.rename", "shutil.rmtree") and step())
for steps in range(99):
    folder = f"killed-{steps}"
    if not os.fork():
        palmtop(["install", "a.rom", "--with-data", "--data", folder])
    if not os.wait()[1]:
        break
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork")
def test_a_restore_that_is_killed_at_any_step_is_whole_or_never_happened(palmtop, data):
    palmtop("install", GALLERY)
    store(data, memos=10)
    (data / "files").mkdir()
    (data / "files" / "a.txt").write_text("a")
    palmtop("export", "--with-data", "-o", "a.rom")
    subprocess.run([sys.executable, "-c", KILLED], check=True, capture_output=True)
    outcomes = set()
    for number, folder in enumerate(sorted(Path().glob("killed-*"))):
        if number % 2:
            Driver(data=folder).close()
        else:
            palmtop("list", "--data", folder)
        found = records_in(folder), list(folder.glob("apps/*")), list(folder.glob("files/*"))
        outcomes.add(tuple(map(len, found)))
    assert outcomes == {(0, 0, 0), (1, 1, 1)}


def test_what_was_thrown_away_is_in_no_backup_image_or_copy(palmtop, data):
    add_memos(data, "Milk", "Secret", delete=["Secret"])
    store(data, **{"memos/1~reset1": 77})
    palmtop("export", "--with-data", "-o", "all.rom")
    palmtop("export", "memo", "--with-data", "-o", "memo.rom")
    palmtop("install", "all.rom", "--with-data")
    for path in "all.rom", "memo.rom", data / "backups" / "before-restore-1.rom":
        assert not re.search(rb"~trash|~reset", stored_entries(path))
        assert b"Milk" in b"".join(one.data for one in read_image(Path(path)).records.values())
    copies = b"".join(path.read_bytes() for path in data.glob("backups/*.db"))
    assert (b"Milk" in copies, b"Secret" in copies, b"x" * 77 in copies) == (True, False, False)


def test_emptying_the_trash_leaves_its_text_in_no_file_and_the_copies_of_use(data):
    for texts in (["Milk", "Secret\n" + "Secret " * 50], ["Bread"], ["Eggs"]):
        add_memos(data, *texts)
    with closing(sqlite3.connect(data / "device.db")) as older:  # It left text in free pages.
        older.execute("PRAGMA secure_delete = OFF")
        older.executescript(f"CREATE TABLE t AS SELECT '{'Secret' * 20_000}'; DROP TABLE t;")

    def files_with_it():
        return {path.name for path, held in contents_of(data).items() if b"Secret" in held}

    with Driver(MEMO, data=data) as pda:
        pda.launch("memo")
        delete_memo(pda, "Secret")
        assert {"device.db", "device.db-wal", "device-1.db"} <= files_with_it()
        pda.menu("Trash")
        pda.menu("Empty Trash")
        pda.tap("Yes")
        assert files_with_it() == set()
    assert files_with_it() == set()
    (data / "device.db").unlink()
    assert sum(map(is_item, records_in(data))) == 3


def test_apps_and_data_of_over_32_mb_are_backed_up_and_restored(palmtop, data, tmp_path):
    for name in ("one", "two"):
        palmtop("install", write_app(tmp_path / name, id=name, files={"art": bytes(17 * 2**20)}))
    store(data, memos=25 * 2**20)
    before = records_in(data)
    palmtop("export", "--with-data", "-o", "all.rom")
    store(data, memos=26 * 2**20)
    palmtop("install", "--with-data", "all.rom")
    assert records_in(data) == before
    replaced = read_image(data / "backups" / "before-restore-1.rom")
    assert [app.id for app in replaced.bundles] == ["one", "two"]
    assert len(replaced.records[Address("gone", "memos")].data) > 26 * 2**20


def test_no_restore_goes_ahead_whose_safety_copy_could_not_be_read(palmtop, data, monkeypatch):
    store(data, memos=10)
    palmtop("export", "--with-data", "-o", "small.rom")
    store(data, memos=10_000)
    before = records_in(data)
    monkeypatch.setattr(limits, "MOST_IMAGE_BYTES", 5000)
    assert "the limit" in palmtop("install", "--with-data", "small.rom", status=1)
    assert records_in(data) == before


@pytest.mark.parametrize(
    ("sizes", "is_kept"),
    [
        ({"scores": 1000}, True),
        ({"memos": 10, "scores": 10}, True),
        ({"memos": 1001, "scores": 10}, True),
        ({"memos": 1000, "scores": 10, "more": 1}, False),
    ],
)
def test_a_backup_with_other_data_is_kept_beside_the_new_one(palmtop, data, sizes, is_kept):
    store(data, memos=1000, scores=10)
    palmtop("export", "--with-data", "-o", "backup.rom")
    before = Path("backup.rom").read_bytes()
    store(Path("other"), **sizes)
    said = palmtop("export", "--with-data", "--data", "other", "-o", "backup.rom")
    assert read_image(Path("backup.rom")).records == records_in(Path("other"))
    assert ("backup-old.rom" in said) == is_kept
    assert [path.read_bytes() for path in Path().glob("*-old*")] == [before] * is_kept


def test_no_export_destroys_a_memo_a_file_or_an_app_that_exists_nowhere_else(palmtop, data):
    add_memos("other", "Theirs")
    palmtop("export", "--with-data", "-o", "a.rom", "--data", "other")
    add_memos(data, "Mine")
    palmtop("install", GALLERY)
    (data / "files").mkdir()
    (data / "files" / "a.txt").write_text("a")
    for change in (str, (data / "files" / "a.txt").unlink, lambda: palmtop("uninstall", "gallery")):
        before = Path("a.rom").read_bytes()
        change()
        kept = re.search('kept as "(.*)"', palmtop("export", "--with-data", "-o", "a.rom"))
        assert Path(kept[1]).read_bytes() == before
    assert "kept" not in palmtop("export", "--with-data", "-o", "a.rom")
    assert len(list(Path().glob("*.rom"))) == 4


def test_an_export_without_data_keeps_each_backup_even_a_damaged_one(palmtop, data, tmp_path):
    store(data, memos=10)
    palmtop("export", "--with-data", "-o", "a.rom")
    whole, app = Path("a.rom").read_bytes(), write_app(tmp_path / "tiny")
    for old, name in ((whole, "a-old.rom"), (whole[:-30], "a-old-2.rom")):
        Path("a.rom").write_bytes(old)
        palmtop("export", app, "-o", "a.rom")
        assert Path(name).read_bytes() == old
    assert "kept" not in palmtop("export", app, "-o", "a.rom")


@pytest.mark.skipif(sys.platform == "win32", reason="there a scratch file goes by its age alone")
def test_the_next_export_removes_what_a_killed_one_left(palmtop, tmp_path):
    killer = write_app(tmp_path / "killer", BLANK + "import os; os._exit(9)")
    command = [sys.executable, "-m", "device", "export", killer, "-o", "out/a.rom"]
    assert subprocess.run(command, check=False).returncode == 9
    assert len(list(Path("out").iterdir())) == 1
    busy, old = (Path(f"out/.palmtop-{pid}0123456789ab.part") for pid in (f"{os.getpid()}-", ""))
    for path in (busy, old):
        path.touch()
    os.utime(old, (0, 0))
    palmtop("export", write_app(tmp_path / "tiny"), "-o", "out/a.rom")
    assert sorted(Path("out").iterdir()) == [busy, Path("out/a.rom")]
