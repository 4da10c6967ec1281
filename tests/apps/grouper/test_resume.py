"""Everything comes back after a power cycle, and no screen repeats a label."""

import shutil

import pytest

from device import Random
from device.testing.gremlins import perform
from device.testing.moves import Gremlin
from tests.apps.grouper import ui_helpers
from tests.apps.grouper.ui_helpers import groups, labels, select, value
from tests.samples import SAMPLES
from tests.soaking import scaled


def assert_resumes(pda):
    pda.wait(5)  # Notices and animations are not kept.
    nodes, frame = pda.nodes(), pda.frame()
    pda.power_cycle()
    assert pda.nodes() == nodes
    assert (pda.frame() == frame).all()


def test_a_game_resumes_with_its_selection_and_its_undo(pda):
    first = ui_helpers.grid(pda)
    select(pda, groups(pda)[0])
    select(pda, ui_helpers.mismatch(pda))
    assert_resumes(pda)
    pda.tap("But Why!")
    assert_resumes(pda)
    pda.tap("OK")
    pda.menu("Undo")
    assert ui_helpers.grid(pda) == first


@pytest.mark.parametrize(
    "item",
    [
        "Statistics",
        "Daily Puzzle",
        "Play Deal",
        "High Scores",
        "Preferences",
        "How to Play",
        "Quick Tips",
        "About",
    ],
)
def test_an_open_dialog_resumes_with_what_was_entered(pda, item):
    pda.menu(item)
    pda.type("12")
    if "Difficulty" in labels(pda):
        pda.choose("Difficulty", ui_helpers.MEDIUM)
    assert_resumes(pda)


@pytest.mark.parametrize("ending", [ui_helpers.WON, ui_helpers.STUCK])
def test_an_ending_resumes(pda, ending):
    ui_helpers.play_until(pda, ending)
    pda.type("Half a na")
    assert_resumes(pda)
    pda.tap("OK")
    assert_resumes(pda)


def test_a_lost_game_of_the_first_release_opens_and_keeps_its_one_entry(tmp_path):
    shutil.copy(SAMPLES / "formats" / "grouper-lost-1.db", tmp_path / "device.db")
    with ui_helpers.launched(data=tmp_path) as pda:
        choices = [value(pda, label) for label in ("Difficulty", "Pattern", "Show Time")]
        assert choices == [ui_helpers.MEDIUM, "Twill", False]
        pda.tap("OK")
        pda.wait(0.1)
        assert "A win was possible 2 groups back." in labels(pda)
        pda.menu("Undo")
        ui_helpers.play_out(pda)
        entry = {"name": "Ada", "score": 35, "time": "0:07", "date": "1999-03-01"}
        assert ui_helpers.high_scores(pda) == [entry]


@pytest.mark.parametrize("daily", [False, True])
def test_gremlins_find_no_fault_at_the_endings_that_they_seldom_reach_alone(daily):
    for seed in range(scaled(2)):
        with ui_helpers.launched() as pda:
            pda.tap("Daily Puzzle" if daily else "Deal!")
            (ui_helpers.solve if daily else ui_helpers.play_out)(pda)
            gremlin = Gremlin("grouper", Random.seeded(seed))
            for _move in range(40):
                for step in gremlin.move(pda.session.info.id, "", pda.nodes()):
                    perform(step, pda.runtime)
            saved = pda.runtime.machine.record_cache.owned_by("grouper")
            assert ("days#" if daily else "statistics") in {address.key for address in saved}


def test_losing_the_focus_lets_go_of_a_hint(pda):
    pda.pen_down(*pda.node("Hint").rect.center)
    pda.blur()
    assert ui_helpers.marked(pda, "hinted") == []
