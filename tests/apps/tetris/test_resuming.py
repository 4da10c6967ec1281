"""Games and scores outlast the power, and the version that saved them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.apps.tetris.ui_helpers import (
    TICK,
    boot,
    is_over,
    labels,
    place_tidily,
    resume,
    set_options,
    text,
    top_out,
    value,
)
from tests.soaking import soak

# A device's records after one Marathon and during another. Never regenerate it: migrate instead.
SAMPLE = Path(__file__).with_name("marathon_records.json")

KEYS = "left", "right", "up", "z", "down", "space"
STEPS = st.lists(
    st.tuples(st.sampled_from([*KEYS, "place", "place", "lower"]), st.integers(0, 45)),
    min_size=6,
    max_size=12,
)


def perform(pda, steps):
    for step, ticks in steps:
        if is_over(pda):
            return
        if step == "place":
            place_tidily(pda)
        else:
            for key in ["down"] * 19 if step == "lower" else [step]:
                pda.press(key)
        pda.wait(ticks * TICK)


def state(pda):
    """Without the scores' keys, which differ from launch to launch so that a sync mixes none up."""
    saved = pda.app.saved
    return replace(saved, high_scores=list(saved.high_scores.values()))


@pytest.mark.parametrize("game_type", ["Classic", "Jobs", "Marathon"])
@soak(3)
@given(seed=st.integers(0, 999), bag=st.booleans(), before=STEPS, after=STEPS)
def test_a_power_cycle_at_any_tick_changes_nothing(game_type, seed, bag, before, after):
    steady, cycled = boot(seed=seed), boot(seed=seed)
    for pda in (steady, cycled):
        set_options(pda, "Play", {"Sequence": "Bag" if bag else "Random"})
        pda.tap(game_type)
        pda.app.saved.game.match.ticks = 55 * 60  # so that a change of level is near
        perform(pda, before)
    cycled.power_cycle()
    if not is_over(cycled):
        cycled.wait(5)
        resume(cycled)
    for step in after:
        assert state(cycled) == state(steady)
        perform(steady, [step])
        perform(cycled, [step])
    assert cycled.node("Well") == steady.node("Well")


def boot_from(records, folder):
    """Starts a device whose store holds these records and no others of Tetris."""
    boot(data=folder).close()
    rows = [(key, kept["version"], json.dumps(kept["data"])) for key, kept in records.items()]
    with closing(sqlite3.connect(folder / "device.db")) as store, store:
        store.executemany(
            "INSERT OR REPLACE INTO records (owner, key, version, data)"
            " VALUES ('tetris', ?, ?, CAST(? AS BLOB))",
            rows,
        )
    return boot(data=folder)


def test_the_first_marathon_records_still_open(tmp_path):
    sample = json.loads(SAMPLE.read_text())
    with boot_from(sample["records"], tmp_path) as pda:
        assert {label: value(pda, label) for label in sample["shown"]} == sample["shown"]
        resume(pda)
        top_out(pda)
        score = value(pda, "Score")
        pda.menu("High Scores")
        assert [node.value["points"] for node in pda.nodes("score")] == [989, score]


@pytest.mark.parametrize(
    "damage",
    [
        lambda match: match["seats"].clear(),
        lambda match: match["seats"][0]["board"].update(falling=None),
        lambda match: match["seats"][0]["board"]["falling"].update(y=40),
        lambda match: match["seats"][0]["occupant"].update(type="remote"),
    ],
)
def test_a_game_that_cannot_be_played_is_set_aside_and_the_scores_stay(tmp_path, damage):
    records = json.loads(SAMPLE.read_text())["records"]
    damage(records["game"]["data"]["match"])
    with boot_from(records, tmp_path) as pda:
        assert "(game)" in text(pda)
        for target in ("OK", "High Scores", "Marathon"):
            pda.tap(target)
        assert value(pda, "Place 1")["points"] == 989


def test_a_skin_that_is_gone_gives_way_to_the_first(tmp_path):
    records = json.loads(SAMPLE.read_text())["records"]
    records["roster"]["data"]["profiles"][0]["options"].update(stone_skin="x", frame_skin="x")
    with boot_from(records, tmp_path) as pda:
        resume(pda)
        assert pda.layout_problems() == []
        assert "Drop" in labels(pda)


def test_a_roster_of_the_first_version_gains_only_the_keys_that_it_leaves_free(tmp_path):
    records = json.loads(SAMPLE.read_text())["records"]
    stored = records["roster"]["data"]["profiles"][0]["options"]["keys"]
    stored["alone"] |= {"a": "left", "r": "hard_drop"}
    with boot_from(records, tmp_path) as pda:
        gained = {"c": "hold", "lshift": "hold", "x": "rotate_right"}
        keys = pda.app.saved.roster.profiles[0].options.keys
        assert keys == stored | {"alone": stored["alone"] | gained}
