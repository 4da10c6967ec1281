"""export, inspect, install, uninstall and list."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from device.hosts.desktop.storage import backup
from device.hosts.desktop.storage.folder import DataFolder
from device.hosts.desktop.storage.lock import exclusive_window
from device.testing import Driver
from tests.samples import BLANK, GALLERY, SAMPLES, write_app


def count_to(count, data, *sources):
    with Driver(*sources, data=data) as pda:
        pda.launch("gallery")
        while pda.node("Count").value < count:
            pda.tap("Add")


def count_in(data, *sources):
    with Driver(*sources, data=data) as pda:
        pda.launch("gallery")
        return pda.node("Count").value


def records_in(data):
    return backup.stored_records(DataFolder(data), print)


def saved_in(data):
    """Without the app that is in front and the user's grants, which a backup does not bring."""
    records = records_in(data)
    return {at: records[at] for at in records if at.owner != "launcher" and at.key != "@grants"}


def contents_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_export_lists_with_any_zip_tool_and_boots(palmtop):
    palmtop("export", GALLERY, "-o", "new folder/Zoë.rom")
    assert zipfile.ZipFile("new folder/Zoë.rom").namelist() == [
        "apps/gallery/app.py",
        "apps/gallery/app.toml",
        "manifest.json",
    ]
    listing = json.loads(palmtop("inspect", "new folder/Zoë.rom", "--json"))
    assert listing["format"] == 1
    assert listing["apps"] == [{"id": "gallery", "name": "Gallery", "version": "1.0"}]
    assert count_in(None, "new folder/Zoë.rom") == 0


def test_the_same_apps_give_the_same_bytes_wherever_they_lie(palmtop, tmp_path):
    litter = dict.fromkeys(
        [".env", "__pycache__/app.pyc", "test_app.py", "tests/x.py", "a.rom", "env/pyvenv.cfg"], "x"
    )
    palmtop("export", write_app(tmp_path / "one"), GALLERY, "-o", "one.rom")
    palmtop("export", GALLERY, write_app(tmp_path / "two", files=litter), "-o", "two.rom")
    assert Path("one.rom").read_bytes() == Path("two.rom").read_bytes()


def test_an_image_with_a_pages_name_is_not_passed_off_as_one(palmtop):
    assert "add --web" in palmtop("export", GALLERY, "-o", "games.html")
    assert "Warning" not in palmtop("export", GALLERY, "-o", "games.rom")


def test_the_help_cuts_no_commands_summary_short(palmtop):
    assert "..." not in palmtop("--help").partition("Commands:")[2]


def test_inspecting_runs_none_of_the_code(palmtop, tmp_path):
    palmtop(
        "export", write_app(tmp_path / "app", BLANK + "open('ran', 'w').close()"), "-o", "a.rom"
    )
    Path("ran").unlink()
    command = [sys.executable, "-m", "device", "inspect", "a.rom"]
    assert "Tiny 1.0" in subprocess.check_output(command, text=True)
    assert not Path("ran").exists()


def test_inspecting_claims_checksums_only_where_there_is_a_manifest(palmtop, tmp_path):
    palmtop("export", app := write_app(tmp_path / "app"), "-o", "a.rom")
    shutil.make_archive("a", "zip", app)
    assert "image format 1, every checksum matches" in palmtop("inspect", "a.rom")
    first, second, _data = palmtop("inspect", "a.zip").splitlines()
    assert first == "a.zip: zipped app folders, with no manifest and so no checksums"
    assert "Tiny 1.0" in second
    listings = (json.loads(palmtop("inspect", name, "--json")) for name in ("a.rom", "a.zip"))
    assert [listing["manifest"] for listing in listings] == [True, False]


def test_an_app_that_lacks_a_file_in_the_image_is_not_exported(palmtop, tmp_path):
    app = write_app(tmp_path / "app", "from . import test_data" + BLANK, files={"test_data.py": ""})
    Path("old.rom").write_bytes(b"old")
    before = contents_of(tmp_path)
    message = palmtop("export", app, "-o", "old.rom", status=1)
    assert "old.rom was not written" in message
    assert "from . import test_data" in message
    assert contents_of(tmp_path) == before


def test_what_install_would_refuse_is_not_exported(palmtop, tmp_path):
    app = write_app(tmp_path / "app", files={"later.py": "def broken(:"})
    assert "later.py is not valid Python" in palmtop("export", app, "-o", "a.rom", status=1)
    assert not Path("a.rom").exists()


def test_install_list_and_uninstall_keep_the_apps_data(palmtop, data):
    palmtop("export", GALLERY, "-o", "gallery.rom")
    palmtop("install", "gallery.rom")
    assert re.search(r"gallery +Gallery 1.0 \(installed\)", palmtop("list"))
    count_to(2, data)
    palmtop("uninstall", "Gallery")
    assert "gallery" not in palmtop("list")
    palmtop("install", "gallery.rom")
    assert count_in(data) == 2


def test_an_app_replaces_a_built_in_one_only_on_request_and_until_it_is_removed(palmtop, tmp_path):
    assert "is built in" in palmtop("uninstall", "grouper", status=1)
    mine = write_app(tmp_path / "mine", id="grouper", version="9")
    assert re.search(r"(?s)built in.*Tiny.*--replace-built-in", palmtop("install", mine))
    assert "installed" not in palmtop("list")
    palmtop("install", mine, "--replace-built-in")
    assert "Tiny 9 (installed)" in palmtop("list")
    palmtop("uninstall", "grouper")
    assert re.search(r"Grouper \S+ \(built in\)", palmtop("list"))


def test_a_backup_restores_to_equal_data_and_the_restore_can_be_undone(palmtop, data, tmp_path):
    other = tmp_path / "other"
    palmtop("install", GALLERY)
    count_to(2, data)
    with Driver(data=data) as pda:
        pda.launch("prefs")
        pda.choose("Shades", 4)
    palmtop("export", "--with-data", "-o", "backup.rom")
    with Driver(GALLERY, data=other) as pda:
        pda.launch("prefs")
        pda.choose("Shades", 2)
        pda.launch("gallery")
        pda.tap("Checked")
    replaced = records_in(other)

    said = palmtop("install", "backup.rom", "--with-data", "--data", other)
    assert saved_in(other) == saved_in(data)
    assert count_in(other) == 2
    palmtop("--data", other, "install", "--with-data", re.search(r'"(.*)"', said)[1])
    assert records_in(other) == replaced


def test_a_restore_leaves_the_built_in_apps_free_to_update(palmtop):
    palmtop("export", "grouper", "--with-data", "-o", "backup.rom")
    palmtop("install", "backup.rom", "--with-data")
    assert "(installed)" not in palmtop("list")


def test_a_data_folder_inside_an_app_is_not_exported(palmtop, tmp_path):
    app = write_app(tmp_path / "app")
    Driver(app, data=app / "data").close()
    palmtop("export", app, "-o", "a.rom")
    assert len(zipfile.ZipFile("a.rom").namelist()) == 3


def test_an_image_copied_in_by_hand_can_be_removed(palmtop, data):
    palmtop("export", GALLERY, "-o", data / "apps" / "mine.rom")
    palmtop("uninstall", "gallery")
    assert "gallery" not in palmtop("list")


def test_an_app_with_a_syntax_error_is_not_installed(palmtop, tmp_path):
    assert "app.py is not valid Python" in palmtop(
        "install", write_app(tmp_path / "a", "("), status=1
    )


def test_a_booted_images_data_fills_only_what_the_device_lacks(palmtop, data, tmp_path):
    count_to(3, data, GALLERY)
    palmtop("export", GALLERY, "--with-data", "-o", "three.rom")
    count_to(1, tmp_path / "used", GALLERY)
    with Driver("three.rom", data=tmp_path / "used") as pda:
        pda.launch("gallery")
        assert pda.node("Count").value == 1
    assert count_in(tmp_path / "fresh", "three.rom") == 3


def test_install_export_and_restore_work_under_a_running_device(palmtop, data, tmp_path):
    with Driver(GALLERY, data=data) as pda:
        pda.launch("gallery")
        pda.tap("Add")
        palmtop("export", GALLERY, "--with-data", "-o", "one.rom")
        pda.press("f2")
        palmtop("install", write_app(tmp_path / "tiny"))
        pda.wait(1)
        pda.wait(1)
        assert pda.node("Ticks").value == 120
        pda.launch("tiny")
        pda.launch("gallery")
        palmtop("install", "one.rom", "--with-data")
        pda.tap("Add")
        pda.wait(0)
        assert (pda.node("Count").value, pda.node("Ticks").value) == (1, 0)
    assert count_in(data) == 1


def test_a_refused_image_changes_nothing(palmtop, data):
    palmtop("install", GALLERY)
    palmtop("export", GALLERY, "-o", "plain.rom")
    Path("cut.rom").write_bytes(Path("plain.rom").read_bytes()[:-40])
    before = contents_of(data)
    assert "cut.rom is damaged" in palmtop("install", "cut.rom", "--with-data", status=1)
    assert "holds no data" in palmtop("install", "plain.rom", "--with-data", status=1)
    assert contents_of(data) == before


def test_one_damaged_installed_app_costs_no_other(palmtop, data, tmp_path):
    palmtop("install", GALLERY)
    palmtop("install", write_app(tmp_path / "tiny"))
    next((data / "apps").glob("tiny*")).write_bytes(b"junk")
    with Driver(data=data) as pda:
        assert pda.node("App Left Out")
        pda.launch("gallery")
    palmtop("uninstall", "tiny")
    assert len(list((data / "apps").iterdir())) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "nope"], "nope is no installed app.*grouper"),
        (["run", "nope/"], "nope does not exist"),
        (["run", "x" * 300], "does not exist"),
        (["export", ".", "-o", "a.rom"], "has no app.toml"),
        (["export", "grouper", "-o", "."], "it is a folder"),
        (["export", "grouper", "-o", "out/"], "it is a folder"),
        (["export", "grouper", "-o", "file"], "file is no device image"),
        (["export", "prefs", "-o", "a.rom"], "part of the system"),
        (["export", GALLERY / "app.py", "-o", "a.rom"], "Name the folder"),
        (["inspect", GALLERY], "is a folder"),
        (["list", "--data", "file"], "file cannot be the data folder"),
        (["run", "--record", "file"], "file is no recording"),
        (["replay", "a.rec", "--png", "file"], "file is no PNG"),
        (["replay", "a.rec", "--gif", "file"], "file is no GIF"),
        (["export", "grouper", "-o", "file/a.rom"], "a.rom cannot be written"),
        (["inspect", "nope.rom"], "nope.rom cannot be read"),
        (["inspect", "~nobody's.rom"], "nobody's.rom cannot be read"),
        (["inspect", "file"], "file is damaged or no image"),
        (["uninstall", "../nope"], "is not installed"),
        (["install", GALLERY, "--data", "file"], "file cannot be the data folder"),
        (["replay", "file", "--png", "a.png"], "file is damaged or no recording"),
    ],
)
def test_a_failure_is_one_plain_message(palmtop, arguments, cause):
    Path("file").write_text("text")
    message = palmtop(*arguments, status=1)
    assert re.search(cause, message)
    assert message.count("\n") == 1
    assert Path("file").read_text() == "text"


def test_an_output_replaces_a_file_of_its_own_kind_under_any_name(palmtop):
    sample = SAMPLES / "formats" / "recording-1.rec"
    for _run in range(2):
        palmtop("export", GALLERY, "-o", "image")
        palmtop("replay", sample, "--png", "picture", "--gif", "animation")
        Driver(record="recording").close()
    starts = [
        Path(name).read_bytes()[:4] for name in ("image", "picture", "animation", "recording")
    ]
    assert starts == [b"PK\3\4", b"\x89PNG", b"GIF8", b'{"pa']


def test_the_backup_of_a_mistyped_data_folder_replaces_no_real_one(palmtop, data):
    count_to(2, data, GALLERY)
    palmtop("export", "--with-data", "-o", "backup.rom")
    before = Path("backup.rom").read_bytes()
    mistyped = "export", "--with-data", "--data", "dtaa", "-o"
    assert "dtaa holds no saved data" in palmtop(*mistyped, "backup.rom", status=1)
    assert Path("backup.rom").read_bytes() == before
    assert "Warning" in palmtop(*mistyped, "new.rom")


def test_an_unknown_command_gets_a_hint(palmtop):
    assert "put `run` before it" in palmtop("tetris", status=2)
    assert "uninstall, list" in palmtop("lst", status=2)
    assert "--with-data" in palmtop("export", "-h")


@pytest.mark.parametrize(
    "arguments", [["nope"], ["export"], ["run", "--scale", "0"], ["run", "grouper", "--watch"]]
)
def test_wrong_usage_exits_with_2(palmtop, arguments):
    assert "Usage" in palmtop(*arguments, status=2)


def test_an_app_that_does_not_start_stops_no_backup(palmtop, tmp_path, data):
    palmtop("install", write_app(tmp_path / "tiny", BLANK + "    start = lambda self: 1 / 0"))
    count_to(2, data, GALLERY)
    assert palmtop("export", "--with-data", "-o", "all.rom") == "Wrote all.rom: tiny, data\n"
    assert "tiny" in palmtop("inspect", "all.rom")
    assert "add --with-data" in palmtop("install", "all.rom")
    assert count_in(None, "all.rom", GALLERY) == 2
    palmtop("export", "tiny", "--with-data", "-o", "tiny.rom", status=1)


def test_a_damaged_store_is_left_to_the_window_that_has_it_open(palmtop, data):
    count_to(1, data, GALLERY)
    (data / "device.db").write_bytes(b"overwritten" * 1000)
    with exclusive_window(DataFolder(data)):
        assert "last good" in palmtop("export", GALLERY, "--with-data", "-o", "all.rom")
        assert "a window is open" in palmtop("install", "all.rom", "--with-data", status=1)
    assert (data / "device.db").read_bytes() == b"overwritten" * 1000
    palmtop("install", "all.rom", "--with-data")
    assert count_in(data, GALLERY) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="no name holds a backslash there")
def test_a_folder_that_makes_no_sound_image_replaces_no_installed_app(palmtop, tmp_path, data):
    palmtop("install", write_app(tmp_path / "tiny"))
    before = contents_of(data)
    twins = {"art/a.txt": "", "art\\a.txt": ""}
    assert "twice" in palmtop("install", write_app(tmp_path / "tiny", files=twins), status=1)
    assert contents_of(data) == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without asking")
def test_an_export_that_is_told_to_end_leaves_no_file(tmp_path, data):
    code = BLANK + "import os, signal; os.kill(os.getpid(), signal.SIGTERM)"
    app, output = write_app(tmp_path / "tiny", code), tmp_path / "out" / "tiny.rom"
    command = [sys.executable, "-m", "device", "export", app, "-o", output, "--data", data]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.strip()) == (1, "Aborted!")
    assert list(output.parent.iterdir()) == []
