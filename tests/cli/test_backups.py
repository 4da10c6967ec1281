"""A backup holds whatever the device does, and replacing one loses nothing."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from device.hosts.desktop.apps.reading import read_image
from device.hosts.desktop.storage.folder import DataFolder
from device.hosts.desktop.storage.write_behind import WriteBehindStore
from device.packages import limits
from device.system.records import Address, Record
from tests.cli.test_images import records_in
from tests.samples import BLANK, write_app


def store(data, **sizes):
    """Stores a JSON string of each size, for an app that is not installed."""
    texts = {Address("gone", key): Record(1, b'"%s"' % (b"x" * n)) for key, n in sizes.items()}
    with closing(WriteBehindStore(DataFolder(data), print)) as stored:
        stored.read()
        stored.write(texts)


@pytest.fixture(autouse=True)
def _no_built_in_apps(monkeypatch):
    """They take most of the time of an export."""
    monkeypatch.setattr("device.hosts.desktop.apps.library.bundled", list)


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
        ({"memos": 700, "scores": 10}, False),
        ({"memos": 1000, "scores": 10, "more": 1}, False),
    ],
)
def test_a_backup_with_more_in_it_is_kept_beside_the_new_one(palmtop, data, sizes, is_kept):
    store(data, memos=1000, scores=10)
    palmtop("export", "--with-data", "-o", "backup.rom")
    before = Path("backup.rom").read_bytes()
    store(Path("other"), **sizes)
    said = palmtop("export", "--with-data", "--data", "other", "-o", "backup.rom")
    assert read_image(Path("backup.rom")).records == records_in(Path("other"))
    assert ("backup-old.rom" in said) == is_kept
    assert [path.read_bytes() for path in Path().glob("*-old*")] == [before] * is_kept


def store_items(data, texts):
    """Makes these the only items, each under its key."""
    items = {Address("gone", f"memos/{key}"): Record(1, b'"%s"' % text) for key, text in texts}
    with closing(WriteBehindStore(DataFolder(data), print)) as stored:
        stored.write(dict.fromkeys(stored.read()) | items)


def test_deleting_an_item_a_day_keeps_the_last_three_backups_and_any_of_other_data(palmtop, data):
    store_items(data, [(key, b"other") for key in range(30)])
    palmtop("export", "--with-data", "-o", "a.rom")
    other = Path("a.rom").read_bytes()
    for day in range(1, 9):
        os.utime("a.rom", (day, day))
        store_items(data, [(key, b"today") for key in range(day, 30)])
        said = palmtop("export", "--with-data", "-o", "a.rom")
        assert "is kept as" in said
        assert ("Removed" in said) == (day > 4)
    assert Path("a-old.rom").read_bytes() == other
    assert sorted(len(read_image(path).records) for path in Path().glob("*.rom")) == [
        22,
        23,
        24,
        25,
        30,
    ]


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
