"""Syncs of what earlier releases stored."""

from contextlib import nullcontext
from datetime import date, datetime

import pytest

from device.system.records.record import Address, Record
from tests.apps.grouper import ui_helpers as grouper
from tests.sync.home import TODO, categories, listed


def test_a_streak_is_kept_from_either_device_and_old_scores_are_not_doubled(home):
    for name in "ab":
        home.filled(name, "scores-and-days-1.db")
    with home.open("b", "grouper") as pda:
        pda.tap("OK")
    with home.open("c", "grouper", now=datetime(2027, 1, 3)) as pda:
        pda.menu("Daily Puzzle")
        pda.wait(20)
        grouper.solve(pda)
    home.sync("abcd")
    with home.open("d", "grouper", also=["tetris"], now=datetime(2027, 1, 2)) as pda:
        assert [row["name"] for row in grouper.high_scores(pda)] == ["Cy", "Bo", "Ada"]
        pda.menu("Statistics")
        assert grouper.value(pda, "Daily Puzzle")["Best streak"] == 3
        pda.launch("tetris")
        assert [line.points for line in pda.app.saved.table("jobs")] == [50, 50]
        assert pda.app.saved.roster.results_of(pda.app.saved.roster.first).streak(date(2027, 1, 2))


@pytest.mark.parametrize("is_open", [False, True])
def test_old_scores_travel_though_their_game_was_never_opened(home, is_open):
    home.filled("a", "scores-and-days-1.db")
    with home.open("a", also=["tetris"]) if is_open else nullcontext():
        home.sync("ab")
    with home.open("b", "tetris") as pda:
        assert [line.points for line in pda.app.saved.table("jobs")] == [50, 50]


def test_the_first_releases_memos_travel_unopened_and_merge_from_a_backup(home):
    with home.open("a", "tetris") as pda:
        pda.runtime.ports.store.write({Address("memo", "pile"): Record(1, b'["milk","tea"]')})
    home.run("a", "export", "--with-data", "-o", backup := home.root / "backup.rom")
    with home.open("b") as pda:
        pda.drop(backup)
        pda.tap("Merge")
        pda.tap("OK")
        assert listed(pda) == ["milk", "tea"]
    home.sync("ac")
    assert home.sync("b").startswith("Nothing came.\nNothing went.")
    assert home.listed("c") == ["milk", "tea"]


def test_the_very_first_sync_stores_the_histories_that_it_gives_to_old_items(home):
    home.filled("a", "memo-collection-1.db")
    home.sync("a")
    (file,) = home.cloud.iterdir()
    first = file.read_bytes()
    file.unlink()
    home.sync("a")
    assert file.read_bytes() == first


def test_stores_of_the_last_release_merge_with_nothing_doubled(home):
    for name in "ab":
        home.filled(name, "memo-collection-1.db")
    home.filled("c", "alarms-1.db")
    home.sync("abca")
    home.filled("old", "memo-collection-1.db")
    with home.open("a") as pda, home.open("old") as old:
        assert list(pda.app.saved.memos.items()) == list(old.app.saved.memos.items()) != []
        assert any(at.key.startswith("tasks/") for at in pda.runtime.replica.records)


def test_categories_of_the_last_release_are_kept_and_a_deleted_one_stays_deleted(home):
    for name, names in ("a", b'["Car","Garden"]'), ("b", b'["Bills","Car","Garden"]'):
        with home.open(name) as pda:
            pda.runtime.ports.store.write({Address(TODO, "categories"): Record(1, names)})
    assert categories(home, "a", without=["Garden"]) == ["Car"]
    assert categories(home, "b") == ["Bills", "Car", "Garden"]
    home.sync("aba")
    assert categories(home, "a") == categories(home, "b") == ["Bills", "Car"]
