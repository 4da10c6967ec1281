"""An app behaves in the sandbox as it does outside."""

import shutil
from datetime import datetime

import numpy as np
import pytest

from device import Bitmap
from device.core.random import Random
from device.system.faults import AppError
from device.system.grants import grant
from device.testing.gremlins import perform
from device.testing.moves import Gremlin
from tests.devices import InspectableDriver, replaying, shown_text
from tests.sandboxes import image_of
from tests.tours import APP_FOLDERS

TEA = 'self.alarms.set("tea", self.now + timedelta(minutes=1), "Tea", screen=Note())'


def described(pda):
    return [(n.role, n.label, n.enabled, n.rect, dict(n.parts)) for n in pda.nodes()]


@pytest.mark.parametrize("folder", APP_FOLDERS, ids=lambda folder: folder.name)
def test_random_input_gives_the_same_frames_nodes_and_sounds(folder, sandbox, tmp_path, request):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / "changed.txt").write_text("It is now no built-in app.")
    with InspectableDriver(copy) as native, InspectableDriver(image_of(copy)) as confined:
        app_id = native.runtime.machine.app_set.apps[0].id
        machine = confined.runtime.machine
        grant(machine.app_set.apps[0], machine.record_cache, link=True)
        gremlin = Gremlin(app_id, Random.seeded(1))
        for _move in range(400 if request.config.getoption("--long") else 60):
            session, native.clipboard, confined.clipboard = native.session, "", ""
            for step in gremlin.move(session.info.id, str(session.screen_name), native.nodes()):
                perform(step, native.runtime)
                perform(step, confined.runtime)
                if confined.session.form_stack.covered and confined.session.info.is_foreign:
                    for pda in native, confined:  # Only one of them is asked before it pastes.
                        pda.launch("launcher")
                        pda.tones()
            if native.session.info.id != "launcher":  # App Details tells the two apart.
                assert described(confined) == described(native)
                assert np.array_equal(confined.frame(), native.frame())
                assert confined.tones() == native.tones()
            else:
                for pda in native, confined:
                    pda.launch(app_id)
    assert len(sandbox.opened) == 1


def test_it_resumes_after_leaving_and_after_a_restart(foreign, sandbox):
    pda = foreign()
    pda.write("hi")
    pda.tap("Add")
    pda.press("home")
    pda.launch("tiny")
    pda.power_cycle()
    assert (pda.node("Text").value, pda.node("Count").value) == ("hi", 1)
    assert len(sandbox.opened) == 1
    assert pda.layout_problems() == []


def test_its_alarm_rings_over_another_app_and_leads_back(foreign):
    pda = foreign(TEA)
    pda.tap("Go")
    pda.press("home")
    pda.wait(60)
    assert "Tea" in shown_text(pda)
    pda.tap("Go To")
    assert shown_text(pda) == "rang"


def test_it_learns_that_its_alarm_was_snoozed(foreign):
    pda = foreign(f'self.hear(self.alarms.snoozed_until("tea")) if self.saved.count else {TEA}')
    pda.tap("Go")
    pda.wait(60)
    pda.tap("Snooze")
    pda.tap("Add")
    pda.tap("Go")
    assert pda.node("Heard").value == ascii((datetime(1999, 3, 1, 9, 6),))


def test_its_pictures_and_catalogs_come_along(foreign, tmp_path):
    catalog = 'msgid "Hello"\nmsgstr "Hallo"\n'
    files = {"dot.png": Bitmap.parse("#.\n.#\n..").to_png(), "locale/de.po": catalog}
    pda = foreign('self.hear(*self.picture("dot.png").size, self.say(_("Hello")))', files=files)
    pda.launch("prefs")
    pda.choose("Language", "Deutsch")
    pda.launch("tiny")
    pda.tap("Go")
    assert pda.node("Heard").value == "(2, 3, 'Hallo')"


def test_its_bug_shows_its_line_and_keeps_the_last_good_state(foreign):
    pda = foreign("self.add(); 1 / 0")
    pda.tap("Add")
    with pytest.raises(AppError, match=r'(?s)File ".*app.py".*1 / 0.*ZeroDivisionError'):
        pda.tap("Go")
    assert "self.add(); 1 / 0" in shown_text(pda)
    pda.tap("OK")
    pda.launch("tiny")
    assert pda.node("Count").value == 1


def test_a_recording_of_it_replays_in_the_sandbox_with_the_same_questions(
    foreign, sandbox, tmp_path
):
    pda = foreign("self.link.listen(0)", record=tmp_path / "run.rec")
    for label in "Go", "Yes", "Add":
        pda.tap(label)
    last = pda.frame()
    pda.close()
    with replaying(tmp_path / "run.rec") as player:
        player.play_to_end()
        assert np.array_equal(player.runtime.frame(), last)
    assert len(sandbox.opened) == 2


def test_a_recording_of_a_folder_replays_in_the_sandbox_with_no_question(
    foreign, sandbox, tmp_path
):
    foreign("self.link.listen(0)")
    with InspectableDriver(tmp_path / "app0", record=tmp_path / "run.rec") as pda:
        pda.launch("tiny")
        pda.tap("Go")
        pda.tap("Add")
        last = pda.frame()
    with replaying(tmp_path / "run.rec") as player:
        player.play_to_end()
        assert np.array_equal(player.runtime.frame(), last)
    assert len(sandbox.opened) == 2


def test_an_app_gets_the_owners_name_but_not_the_apps_on_the_buttons(foreign):
    pda = foreign("self.hear(self.owner, self._session.environment.preferences.buttons)")
    pda.launch("prefs")
    pda.tap("Buttons")
    pda.choose("Button 2", "Tiny")
    pda.tap("OK")
    pda.tap("Owner")
    pda.type("Ada")
    pda.press("button2")
    pda.tap("Go")
    assert pda.node("Heard").value == "('Ada', {})"
