"""Each memo is a record, and no memo is lost between this release and the first."""

import shutil

import pytest

from device.testing import Driver
from tests.apps.memo.test_memo import text, titles
from tests.apps.memo.tour import write
from tests.samples import SAMPLES
from tests.system.test_records import sql
from tests.tours import ROOT

OLD, NEW = SAMPLES / "formats" / "memo-1.rom", ROOT / "apps" / "memo"


def boot(release, data):
    pda = Driver(release, data=data)
    pda.launch("memo")
    return pda


def test_the_first_store_with_a_collection_opens(tmp_path):
    shutil.copy(SAMPLES / "formats" / "memo-collection-1.db", tmp_path / "device.db")
    with boot(NEW, tmp_path) as pda:
        assert text(pda) == "Crème\nfraîche"
        pda.tap("Done")
        assert titles(pda) == ["One", "Crème", "Four"]


@pytest.mark.parametrize("opened", [None, "a", "b", "c"])
def test_old_memos_keep_their_order_and_the_open_one_stays_open(tmp_path, opened):
    with boot(OLD, tmp_path) as pda:
        for memo in "abc":
            write(pda, memo)
        if opened:
            pda.tap(opened)
    with boot(NEW, tmp_path) as pda:
        pda.power_cycle()
        if opened:
            assert text(pda) == opened
            assert pda.node(f"Memo {'abc'.index(opened) + 1} of 3")
            pda.tap("Done")
        assert titles(pda) == ["a", "b", "c"]


@pytest.mark.parametrize("leaves_page_open", [False, True])
def test_going_back_to_the_old_release_and_forward_again_loses_nothing(tmp_path, leaves_page_open):
    with boot(OLD, tmp_path) as pda:
        write(pda, "first")
    with boot(NEW, tmp_path) as pda:
        pda.tap("New")
        pda.type("second")
    with boot(OLD, tmp_path) as pda:
        pda.type("third")
        pda.menu("New")
        pda.type("fourth")
        if not leaves_page_open:
            pda.tap("Done")
    with boot(NEW, tmp_path) as pda:
        if leaves_page_open:
            assert text(pda) == "fourth"
            pda.tap("Done")
        assert titles(pda) == ["first", "second", "third", "fourth"]
    assert sql(tmp_path, "SELECT key FROM records WHERE key LIKE '%~%'") == []


@pytest.mark.parametrize("has_copy", [True, False])
def test_a_damaged_memo_costs_at_most_itself(tmp_path, has_copy):
    with boot(NEW, tmp_path) as pda:
        for memo in "abc":
            write(pda, memo)
        pda.tap("b")
    if not has_copy:
        shutil.rmtree(tmp_path / "backups")
    sql(tmp_path, "UPDATE records SET data = x'ff' WHERE key = 'memos/2'")
    with boot(NEW, tmp_path) as pda:
        assert pda.node("Data Recovery" if has_copy else "Data Set Aside")
        pda.tap("OK")
        assert text(pda) == ("b" if has_copy else "")
        pda.tap("Done")
        assert titles(pda) == list("abc" if has_copy else "ac")
