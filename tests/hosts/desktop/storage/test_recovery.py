"""Damage inside a store that still opens, and the automatic copies that mend it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from device.hosts.desktop.storage import backup, database, drives
from device.hosts.desktop.storage.copies import COPIES_KEPT
from device.hosts.desktop.storage.folder import DataFolder
from device.hosts.desktop.storage.write_behind import WriteBehindStore
from device.system.records.record import Address, Record
from device.testing import Driver
from tests.samples import GALLERY
from tests.system.test_records import sql

MEMOS, COUNT = Address("memo", "memos"), Address("game", "count")
MILK = Record(1, b'["buy milk"]')


def run(data, changes=None):
    """Opens the store, writes and closes. Returns what it read, and what it said."""
    alerts = []
    with closing(WriteBehindStore(DataFolder(data), alerts.append)) as store:
        records = store.read()
        store.write(changes or {})
    return records, " ".join(map(str, alerts))


def play_on(data, times=COPIES_KEPT + 2):
    for number in range(times):
        run(data, {COUNT: Record(1, b"%d" % number)})


def change_bytes(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def copies_in(data):
    return sorted(path.name for path in (data / "backups").iterdir())


@pytest.mark.parametrize("damaged", [b'["buy silk"]', b'["buy \xffilk"]', b'{"buy milk"]'])
def test_one_damaged_byte_is_mended_from_a_copy_and_costs_no_other_record(tmp_path, damaged):
    run(tmp_path, {MEMOS: MILK, COUNT: Record(1, b"1")})
    sql(tmp_path, "UPDATE records SET data = '2' WHERE key = 'count'")
    change_bytes(tmp_path / "device.db", MILK.data, damaged)
    expected = {
        MEMOS: MILK,
        COUNT: Record(1, b"2"),
        Address("memo", "memos~damaged1"): Record(1, damaged),
    }
    assert backup.stored_records(DataFolder(tmp_path), [].append) == expected
    records, said = run(tmp_path)
    assert records == expected
    assert "damaged (memo: memos). It has been recovered" in said
    assert run(tmp_path) == (expected, "")


def test_a_record_comes_from_the_newest_copy_that_has_it_undamaged(tmp_path):
    for data in (b'["old"]', b'["newer"]', MILK.data):
        run(tmp_path, {MEMOS: Record(1, data)})
    for name in ("device.db", "backups/device-3.db"):
        change_bytes(tmp_path / name, b"milk", b"silk")
    assert run(tmp_path)[0][MEMOS].data == b'["newer"]'


def test_damage_with_no_copy_is_reported_once(tmp_path):
    run(tmp_path, {MEMOS: MILK})
    shutil.rmtree(tmp_path / "backups")
    change_bytes(tmp_path / "device.db", b"milk", b"silk")
    assert "(memo: memos) and has no copy" in run(tmp_path)[1]
    assert run(tmp_path) == ({MEMOS: Record(1, b'["buy silk"]')}, "")


def test_what_an_older_palmtop_writes_is_no_damage(tmp_path):
    run(tmp_path, {MEMOS: MILK})
    sql(tmp_path, "INSERT OR REPLACE INTO records VALUES (?, ?, 1, ?)", *MEMOS, b'["tea"]')
    assert run(tmp_path) == ({MEMOS: Record(1, b'["tea"]')}, "")
    change_bytes(tmp_path / "device.db", b"tea", b"sea")
    assert run(tmp_path)[0][MEMOS].data == b'["tea"]'


def test_a_damaged_trigger_does_not_stop_saving(tmp_path):
    run(tmp_path, {MEMOS: MILK})
    change_bytes(tmp_path / "device.db", b"new.owner", b"new.owned")
    assert "recovered" in run(tmp_path, {COUNT: Record(1, b"1")})[1]
    assert run(tmp_path) == ({MEMOS: MILK, COUNT: Record(1, b"1")}, "")


@pytest.mark.parametrize("loss", [{Address("memo", "memos~1"): Record(1, b"5")}, {}])
def test_the_last_copy_of_what_the_store_has_lost_is_never_dropped(tmp_path, loss):
    run(tmp_path, {MEMOS: Record(1, b"[]")})
    run(tmp_path, {MEMOS: MILK})
    run(tmp_path, {MEMOS: None} | loss)
    play_on(tmp_path)
    assert any(MILK.data in copy.read_bytes() for copy in tmp_path.glob("backups/*"))
    assert len(copies_in(tmp_path)) == COPIES_KEPT + 1


def test_a_record_that_an_app_deleted_holds_no_copy_back(tmp_path):
    run(tmp_path, {COUNT._replace(key="item"): MILK})
    run(tmp_path, {COUNT._replace(key="item"): None, COUNT: MILK})
    play_on(tmp_path)
    assert len(copies_in(tmp_path)) == COPIES_KEPT


def test_the_user_is_told_of_a_recovered_record(tmp_path):
    with Driver(GALLERY, data=tmp_path) as pda:
        pda.launch("gallery")
        pda.tap("Add")
    sql(tmp_path, "UPDATE records SET data = '{' WHERE key = 'count'")
    with Driver(GALLERY, data=tmp_path) as pda:
        assert pda.node("Data Recovery")
        assert pda.layout_problems() == []
        pda.tap("OK")
        assert pda.node("Count").value == 1


@pytest.mark.parametrize(("is_remote", "journal"), [(True, "delete"), (False, "wal")])
def test_a_network_drive_gets_no_write_ahead_log(tmp_path, monkeypatch, is_remote, journal):
    run(tmp_path, {MEMOS: MILK})
    monkeypatch.setattr(database, "is_on_network", lambda _path: is_remote)
    assert run(tmp_path, {COUNT: MILK}) == ({MEMOS: MILK}, "")
    with closing(sqlite3.connect(tmp_path / "device.db")) as store:
        assert store.execute("PRAGMA journal_mode").fetchall() == [(journal,)]


LINUX = "/dev/a / ext4 rw 0 0\nnas:/h /my\\040nas nfs4 rw 0 0\nx /my\\040nas/tmp tmpfs rw 0 0\n"
MACOS = "/dev/a on / (apfs, local)\n//me@nas/h on /my nas (smbfs)\nx on /my nas/tmp (hfs, local)\n"


@pytest.mark.skipif(drives.sys.platform == "win32", reason="these are POSIX paths")
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_the_innermost_mount_says_whether_a_path_is_on_the_network(monkeypatch, platform):
    listing = drives.subprocess.CompletedProcess([], 0, MACOS.encode())
    monkeypatch.setattr(drives.sys, "platform", platform)
    monkeypatch.setattr(drives.subprocess, "run", lambda *_arguments, **_options: listing)
    monkeypatch.setattr(Path, "read_text", lambda *_arguments, **_options: LINUX)
    paths = "/my nas/a/device.db", "/my nas/tmp/device.db", "/my nasty/device.db"
    assert [drives.is_on_network(Path(path)) for path in paths] == [True, False, False]
