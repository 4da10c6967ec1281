"""The checks that every app gets, simply by being in apps/."""

import polib
import pytest

from device import Canvas, Random
from device.hosts.desktop.apps.reading import read_folder
from device.packages import extraction
from device.testing.gremlins import perform
from device.testing.moves import Gremlin
from tests import tours
from tests.devices import InspectableDriver
from tests.soaking import scaled

SYSTEM = tours.ROOT / "device"

every_app = pytest.mark.parametrize("app_id", tours.APP_IDS)


def play_at_random(pda, app_id, seed, moves):
    gremlin = Gremlin(app_id, Random.seeded(seed))
    for _move in range(moves):
        for step in gremlin.move(pda.session.info.id, "", pda.nodes()):
            perform(step, pda.runtime)
        yield


def frames_of_random_play(app_id):
    """After each round of moves, a power cycle must come back to the same state."""
    frames = []
    with InspectableDriver(*tours.APP_FOLDERS, seed=3) as pda:
        for seed in range(scaled(5)):
            frames += (pda.frame().tobytes() for _move in play_at_random(pda, app_id, seed, 40))
            pda.launch(app_id)
            pda.blur()
            before = pda.session
            pda.power_cycle()
            after = pda.session
            assert after is not before
            assert (after.info.id, after.app.saved) == (app_id, before.app.saved)
            assert after.screens == before.screens
    return frames


@every_app
def test_random_input_raises_nothing_resumes_and_is_fixed_by_its_seed(app_id, monkeypatch):
    frames = frames_of_random_play(app_id)
    assert len(set(frames)) > 3
    # Without the cache, so that a key which leaves something out shows as a difference.
    monkeypatch.setattr(Canvas, "cached", lambda canvas, key, draw: draw(canvas))
    assert frames == frames_of_random_play(app_id)


def keys_of(entries):
    return {entry.msgid_with_context for entry in entries}


def texts_in(folder):
    if folder == SYSTEM:
        files = {str(path): path.read_bytes() for path in folder.rglob("*.py")}
        return keys_of(extraction.template(files))
    bundle = read_folder(folder)
    return keys_of(extraction.template(bundle.files, bundle.descriptor.name))


def german_in(folder):
    return keys_of(polib.pofile(folder / "locale" / "de.po").translated_entries())


@pytest.mark.parametrize("folder", [*tours.APP_FOLDERS, SYSTEM], ids=lambda folder: folder.name)
def test_german_is_complete_and_holds_nothing_stale(folder):
    texts, german = texts_in(folder), german_in(folder)
    name = set() if folder == SYSTEM else {read_folder(folder).descriptor.name}
    assert texts - german - german_in(SYSTEM) - name == set()
    assert german - texts == set()
