"""Two different apps have one id. Whichever way their data meets, the stranger's must ask."""

import pytest

from tests.devices import InspectableDriver
from tests.sandboxes import image_of
from tests.sync.home import Home, notes_app


@pytest.fixture
def home(sandbox, tmp_path):
    """`mine` has saved a note on the device `a`, and the stranger's app is installed on `b`."""
    home = Home(tmp_path)
    home.mine, home.other = (notes_app(tmp_path / name) for name in ("mine", "other"))
    (home.other / "changed.txt").touch()
    home.run("b", "install", home.other)
    write_note(home, "a")
    return home


def notes(home, name, *sources):
    pda = InspectableDriver(*sources, data=home.root / name)
    pda.launch("notes")
    return pda


def write_note(home, name, text="secret"):
    with notes(home, name, home.mine) as pda:
        pda.type(text)


def asks(pda):
    return pda.nodes("title")[0].label == "Take Over Data"


def test_an_installed_app_that_has_never_run_asks_for_what_a_folder_has_saved(home, sandbox):
    write_note(home, "b")
    with notes(home, "b") as pda:
        assert (asks(pda), sandbox.opened) == (True, [])


def test_it_asks_once_for_what_a_sync_brings_even_by_way_of_a_device_with_no_such_app(home):
    home.sync("ac")
    for file in home.cloud.iterdir():
        file.unlink()
    home.sync("cb")
    with notes(home, "b") as pda:
        assert asks(pda)
        pda.tap("Yes")
    write_note(home, "a", "!")
    home.sync("ab")
    with notes(home, "b") as pda:
        assert "!" in pda.node("Text").value


@pytest.mark.parametrize("has_started", [True, False])
def test_it_asks_though_it_is_open_during_the_sync(home, sandbox, has_started):
    sandbox.may_wait = has_started
    with notes(home, "b") as pda:
        home.sync("ab")
        for seconds in 0, 0.1:
            pda.wait(seconds)
        assert asks(pda)
    assert not any(b"secret" in sent for guest in sandbox.opened for sent in guest.requests)


def test_the_same_code_does_not_ask_after_a_sync_or_a_restore(home):
    home.run("a", "export", "--with-data", "-o", backup := home.root / "backup.rom")
    for name in "cd":
        home.run(name, "install", home.mine)
    home.sync("ac")
    home.run("d", "install", "--with-data", backup)
    for name in "cd":
        with notes(home, name) as pda:
            assert pda.node("Text").value == "secret"


def test_it_asks_for_what_a_backup_brings(home):
    home.run("a", "export", "--with-data", "-o", backup := home.root / "backup.rom")
    home.run("b", "install", "--with-data", backup)
    with notes(home, "b") as pda:
        assert asks(pda)


@pytest.mark.parametrize("is_booted", [True, False])
def test_an_image_cannot_claim_that_it_was_allowed_what_a_sync_brings(home, is_booted):
    home.sync("ab")
    with notes(home, "b") as pda:
        pda.tap("Yes")
    home.run("b", "export", "notes", "--with-data", "-o", sly := home.root / "sly.rom")
    if not is_booted:
        home.run("c", "install", "--with-data", sly)
    for is_synced in False, True:
        with notes(home, "c", *[sly] * is_booted) as pda:
            assert asks(pda) is is_synced
        home.sync("c")


def test_it_is_not_exported_with_the_others_data(home):
    options = "--with-data", "-o", home.root / "out.rom"
    said = home.run("a", "export", image_of(home.other), *options, status=1)
    assert "Another app or version has saved the data of notes" in said
    home.run("a", "export", image_of(home.mine), *options)
    with notes(home, "c", home.root / "out.rom") as pda:
        assert pda.node("Text").value == "secret"


def test_a_restored_backup_still_says_which_code_saved_it(home):
    home.run("a", "export", "--with-data", "-o", backup := home.root / "backup.rom")
    home.run("c", "install", "--with-data", backup)
    home.sync("cb")
    with notes(home, "b") as pda:
        assert asks(pda)
