"""What damage or its repair does to a record is no edit, so no other device loses anything."""

import shutil
from datetime import time

import pytest

from device.sync import files
from tests.apps.memo.tour import write
from tests.apps.todo.tour import add
from tests.devices import shown_text
from tests.hosts.desktop.storage.test_recovery import change_bytes
from tests.samples import SAMPLES
from tests.sync.home import NOON, TODO, Home, append, listed
from tests.system.test_records import sql


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def trash_of(home, name):
    with home.open(name) as pda:
        pda.menu("Trash")
        return listed(pda)


@pytest.mark.parametrize(
    ("damaged", "has_copy"), [(b'and ham"', True), (b'and ham"', False), (b"and jam!", False)]
)
def test_the_other_devices_newer_text_stays_and_comes_back(home, damaged, has_copy):
    with home.open("a") as pda:
        write(pda, "tea")
    home.sync("ab")
    with home.open("b") as pda:
        append(pda, "tea", " and jam")
    home.sync("ba")  # A sync takes no automatic copy.
    if not has_copy:
        shutil.rmtree(home.root / "a" / "backups")
    change_bytes(home.root / "a" / "device.db", b'and jam"', damaged)
    home.sync("aba")
    assert [home.listed(name) for name in "ab"] == [["tea and jam"]] * 2
    assert trash_of(home, "b") == []


def test_a_repaired_text_that_is_newer_than_the_other_devices_wins(home):
    with home.open("a") as pda:
        write(pda, "tea")
    home.sync("ab")
    with home.open("a") as pda:
        append(pda, "tea", " and jam")
    with home.open("a") as pda:
        append(pda, "tea and jam", " rolls")
    max(home.root.glob("a/backups/*.db")).unlink()  # As after a kill.
    change_bytes(home.root / "a" / "device.db", b"rolls", b"dolls")
    home.sync("aba")
    assert [home.listed(name) for name in "ab"] == [["tea and jam"]] * 2


@pytest.mark.parametrize("has_come_back", [False, True])
def test_an_edit_of_a_repaired_text_is_a_conflict_only_with_what_it_lacks(home, has_come_back):
    with home.open("a") as pda:
        write(pda, "tea")
    home.sync("ab")
    with home.open("b") as pda:
        append(pda, "tea", " and jam")
    home.sync("bac")
    change_bytes(home.root / "a" / "device.db", b'and jam"', b'and ham"')
    with home.open("a") as pda:
        pda.tap("OK")
    home.sync("aba" if has_come_back else "a")
    with home.open("a") as pda:
        append(pda, listed(pda)[0], "!")
    home.sync("abcab")
    texts = ["tea and jam!"] if has_come_back else ["tea and jam", "tea!"]
    assert [sorted(home.listed(name)) for name in "abc"] == [texts] * 3


def test_it_is_a_conflict_with_a_third_devices_edit_too(home):
    with home.open("a") as pda:
        write(pda, "tea")
    home.sync("abc")
    for name, text in ("b", " and jam"), ("c", " for"), ("c", " two"):  # So c's stamp is higher.
        with home.open(name) as pda:
            append(pda, listed(pda)[0], text)
    home.sync("ba")
    change_bytes(home.root / "a" / "device.db", b'and jam"', b'and ham"')
    for file in home.cloud.iterdir():
        file.unlink()
    home.sync("acabca")
    texts = ["tea and jam", "tea for two"]
    assert [sorted(home.listed(name)) for name in "abc"] == [texts] * 3


def test_a_stored_gap_is_read():
    data = (SAMPLES / "formats" / "sync-gap-1.palmsync").read_bytes()
    (item,) = files.unpack(data, "sample")["memo"].items
    assert item.history.stamps["item"].gap > (0, 0)


def test_an_open_window_takes_what_a_sync_brings_though_a_record_is_damaged(home):
    with home.open("a") as pda:
        write(pda, "tea")
    with home.open("b") as pda:
        write(pda, "jam")
    with home.open("a") as pda:
        sql(home.root / "a", "UPDATE records SET data = '{' WHERE key LIKE 'memos/%'")
        home.sync("ba")
        pda.wait(0)
        assert sorted(listed(pda)) == ["jam", "tea"]


def test_repaired_alarms_cancel_none_on_the_other_device(home):
    with home.open("a", TODO) as pda:
        add(pda, "Shop", due=NOON.date(), alarm=time(18))
    home.sync("ab")
    with home.open("b", TODO) as pda:
        add(pda, "Call", due=NOON.date(), alarm=time(12))
    home.sync("ba")
    sql(home.root / "a", "UPDATE records SET data = '{' WHERE key = '@alarms'")
    home.sync("aba")
    for name in "ab":
        with home.open(name, also=[TODO], now=NOON) as pda:
            assert "Call" in shown_text(pda)
