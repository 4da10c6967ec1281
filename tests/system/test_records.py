import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from device.testing import Driver
from tests.samples import GALLERY

COUNTER = """
import msgspec
from device import App, Button, Column, Command, Figure, Form

class Saved(msgspec.Struct):
    count: {kind} = {default}

class Main(App[Saved]):
    migrations = {migrations}

    def form(self):
        def add():
            self.saved.count += {step}
        return Form("Tiny", Column(Figure("Count", self.saved.count), Button(Command("Add", add))))
"""
FIRST = COUNTER.format(kind="int", default=0, step=1, migrations={})
SECOND = COUNTER.format(
    kind="str", default="''", step="'|'", migrations="{'count': [lambda n: '|' * n]}"
)


def sql(data, statement, *values):
    with closing(sqlite3.connect(data / "device.db")) as database, database:
        return database.execute(statement, values).fetchall()


def test_editing_an_app_keeps_its_data(boot_stored):
    with boot_stored(FIRST) as pda:
        pda.tap("Add")
    with boot_stored(FIRST + "# edited\n") as pda:
        assert pda.node("Count").value == 1


def test_an_old_record_goes_through_its_migration_once(boot_stored):
    with boot_stored(FIRST) as pda:
        pda.tap("Add")
        pda.tap("Add")
    with boot_stored(SECOND) as pda:
        pda.power_cycle()
        assert pda.node("Count").value == "||"


def test_a_newer_record_is_set_aside_and_comes_back_with_the_newer_app(boot_stored):
    with boot_stored(SECOND) as pda:
        pda.tap("Add")
    with boot_stored(FIRST) as pda:
        assert pda.node("Data Set Aside")
        pda.tap("OK")
        assert pda.node("Count").value == 0
    with boot_stored(SECOND) as pda:
        assert pda.node("Count").value == "|"


@pytest.mark.parametrize("damage", [b'"text"', b"{", b"\xff\x00", b""])
def test_an_unreadable_record_costs_only_itself_and_is_never_overwritten(tmp_path, damage):
    with Driver(GALLERY, data=tmp_path) as pda:
        pda.launch("gallery")
        pda.tap("Checked")
        pda.tap("Add")
    for _time in range(2):
        shutil.rmtree(tmp_path / "backups")
        sql(tmp_path, "UPDATE records SET data = ? WHERE key = 'count'", damage)
        with Driver(GALLERY, data=tmp_path) as pda:
            assert "(count)" in pda.nodes("label")[0].value
            pda.tap("OK")
            assert (pda.node("Count").value, pda.node("Checked").value) == (0, True)
            pda.tap("Add")
    assert sql(tmp_path, "SELECT data FROM records WHERE key LIKE 'count~%'") == [(damage,)] * 2


def test_an_unreadable_preference_is_reported_too(tmp_path):
    with Driver(data=tmp_path) as pda:
        pda.launch("prefs")
        pda.choose("Shades", 4)
        pda.choose("Game Sound", "High")
    sql(tmp_path, "UPDATE records SET data = '3' WHERE key = 'shades'")
    with Driver(data=tmp_path) as pda:
        pda.tap("OK")
        assert (pda.node("Shades").value, pda.node("Game Sound").value) == ("16", "High")


def test_a_dict_resumes_with_its_number_keys_in_their_order(boot_stored):
    code = COUNTER.format(kind="dict[int, int]", default={}, step=0, migrations={})
    code = code.replace("+= 0", "|= {9: 0, 1: 0}").replace(
        "saved.count)", "saved.count.__repr__())"
    )
    with boot_stored(code) as pda:
        pda.tap("Add")
        pda.power_cycle()
        assert pda.node("Count").value == "{9: 0, 1: 0}"


def test_the_store_is_never_a_second_behind_play(tmp_path):
    with Driver(GALLERY, data=tmp_path) as pda:
        pda.launch("gallery")
        pda.press("f2")
        for tick in range(1, 200):
            pda.wait(1 / 60)
            stored = sql(tmp_path, "SELECT data FROM records WHERE key = 'ticks'")
            assert tick - (int(stored[0][0]) if stored else 0) < 60


def test_odd_paths_and_text_stay_what_they_are(tmp_path):
    query = "x" if os.name == "nt" else "?x"  # Windows allows no question mark in a name.
    data, name = tmp_path / f"Zoë's #1 {query}=%20 folder", "'); DROP TABLE records; -- {n}"
    with Driver(GALLERY, data=data) as pda:
        pda.launch("gallery")
        pda.menu("Rename")
        pda.type(name)
        pda.tap("OK")
    with Driver(GALLERY, data=data) as pda:
        assert pda.node("Called").value == name
