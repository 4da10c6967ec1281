"""Each profile is a record, and none is lost between this release and the first."""

import shutil

import pytest

from tests.apps.tetris.ui_helpers import boot, top_out
from tests.devices import InspectableDriver
from tests.samples import SAMPLES
from tests.system.test_records import sql


def boot_first_release(data):
    pda = InspectableDriver(SAMPLES / "formats" / "tetris-1.rom", data=data)
    pda.launch("tetris")
    if any(node.label == "Data Set Aside" for node in pda.nodes()):
        pda.tap("OK")
    return pda


def add_profile(pda, name):
    pda.menu("Profiles")
    pda.tap("New")
    pda.type(name)
    pda.tap("OK")
    pda.tap("Done")


def names(pda):
    pda.menu("Profiles")
    listed = [item.label for item in pda.nodes("item")]
    pda.tap("Done")
    return listed


def test_going_back_to_the_first_release_and_forward_again_loses_no_profile(tmp_path):
    with boot_first_release(tmp_path) as pda:
        pda.app.saved.roster.first.results.games = 7
        add_profile(pda, "Ann")
    with boot(data=tmp_path) as pda:
        assert names(pda) == ["Player 1", "Player 2", "Ann"]
        assert pda.app.saved.roster.first.name == "Ann"
        add_profile(pda, "Bo")
    boot_first_release(tmp_path).close()
    with boot(data=tmp_path) as pda:
        assert pda.app.saved.roster.first.name == "Bo"
    with boot_first_release(tmp_path) as pda:
        pda.app.saved.roster.first.results.games = 1
        add_profile(pda, "Cy")
        pda.app.saved.roster.first.results.victories["Player 1"] = 2
    with boot(data=tmp_path) as pda:
        pda.power_cycle()
        assert names(pda) == ["Player 1", "Player 2", "Ann", "Bo", "Player 1 (2)", "Cy"]
        roster = pda.app.saved.roster
        assert [profile.results.games for profile in roster.profiles] == [7, 0, 0, 0, 1, 0]
        assert roster.find("Cy").results.victories == {"Player 1 (2)": 2}


def test_a_game_in_the_first_release_costs_no_high_score(tmp_path):
    def play(pda, *taps):
        for label in taps:
            pda.tap(label)
        pda.wait(4)
        top_out(pda)
        pda.app.leave_game()
        pda.power_cycle()

    with boot(data=tmp_path) as pda:
        play(pda, "Marathon")
        play(pda, "Modern", "Endless")
    with boot_first_release(tmp_path) as pda:
        play(pda, "Marathon")
    with boot(data=tmp_path) as pda:
        assert [len(pda.app.saved.table(name)) for name in ("marathon", "endless")] == [2, 1]


@pytest.mark.parametrize(
    ("keys", "left"),
    [("profiles/2", ["Player 1", "Ann"]), ("profiles/%", ["Player 1", "Player 2"])],
)
def test_a_damaged_profile_costs_only_itself_and_there_is_always_one(tmp_path, keys, left):
    with boot(data=tmp_path) as pda:
        add_profile(pda, "Ann")
    shutil.rmtree(tmp_path / "backups")
    sql(tmp_path, "UPDATE records SET data = x'ff' WHERE key LIKE ?", keys)
    with boot(data=tmp_path) as pda:
        assert pda.node("Data Set Aside")
        pda.tap("OK")
        assert names(pda) == left


def test_a_profile_that_comes_back_shares_its_name_with_no_other(tmp_path):
    with boot(data=tmp_path) as pda:
        add_profile(pda, "Ann")
    sql(tmp_path, "UPDATE records SET version = 9 WHERE key = 'profiles/3'")
    with boot(data=tmp_path) as pda:
        pda.tap("OK")
        add_profile(pda, "Ann")
    sql(tmp_path, "UPDATE records SET version = 1 WHERE version = 9")
    with boot(data=tmp_path) as pda:
        assert names(pda) == ["Player 1", "Player 2", "Ann", "Ann (2)"]
