"""Recordings, replays, crashes' recordings and gremlins."""

import re
import shlex
import tracemalloc
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from device import Random
from device.core.errors import PalmtopError
from device.hosts.desktop import fault_log
from device.hosts.desktop.capture.png import to_image
from device.hosts.desktop.port_sets import scratch_ports
from device.hosts.desktop.recording_files import read_recording
from device.runtime.recording import format as recording
from device.runtime.recording import journal
from device.runtime.recording.format import HEADER, Apps, Boot, encode
from device.runtime.recording.player import Player
from device.system.boot_state import BootState
from device.system.records.record import Address, Record
from device.testing import Driver
from device.testing.gremlins import perform
from device.testing.moves import Gremlin
from tests.devices import InspectableDriver, replaying
from tests.samples import BLANK, GALLERY, SAMPLES, write_app
from tests.soaking import soak
from tests.tours import BUILT_IN

PLANTED = """
import msgspec
from device import App, Button, CheckBox, Column, Command, Dialog, Form, Label, Screen

class Saved(msgspec.Struct):
    armed: bool = False

class Deep(Screen):
    def form(self, app):
        def fire():
            app.close()
            return 1 / (not app.saved.armed)
        buttons = [Command("No", app.close), Command("Fire", fire)]
        return Dialog("Deep", Label("Sure?"), buttons=buttons)

class Hidden(Screen):
    pass

class Main(App[Saved]):
    screens = (Deep, Hidden)

    def form(self):
        arm = CheckBox("Armed", self.saved.armed, lambda on: setattr(self.saved, "armed", on))
        idle = [Button(Command(f"Idle {n}", list)) for n in range(4)]
        deeper = Button(Command("Deeper", lambda: self.open(Deep())))
        return Form("Tiny", Column(arm, *idle, deeper))
"""


@pytest.mark.parametrize("app", BUILT_IN)
def test_a_replay_gives_every_frame_again(app, tmp_path):
    gremlin, frames, replayed = Gremlin(app, Random.seeded(5)), [], []
    with InspectableDriver(BUILT_IN[app], seed=5, record=tmp_path / "run.rec") as pda:
        runtime = pda.runtime
        for move in range(80):
            steps = gremlin.move(runtime.machine.session.info.id, "", pda.nodes())
            for step in [*steps, *["power cycle"] * (move == 40), 1]:
                perform(step, runtime)
                if isinstance(step, int) and step:
                    frames.append(pda.frame().tobytes())

    def entries_noting_frames():
        for entry in read_recording(tmp_path / "run.rec"):
            yield entry
            if isinstance(entry, int):
                replayed.append(player.machine.frame().tobytes())

    with closing(player := Player(entries_noting_frames(), "run.rec", scratch_ports())):
        player.play_to_end()
    assert replayed == frames
    assert len(set(frames)) > 10


def test_a_replay_starts_from_the_recorded_state_and_touches_no_data(palmtop, data, tmp_path):
    app = write_app(tmp_path / "app", (GALLERY / "app.py").read_text(), entry="app:Gallery")
    for record in (None, "run.rec"):
        with Driver(app, data=tmp_path / "own", record=record) as pda:
            pda.launch("tiny")
            pda.wait(1)
            pda.tap("Add")
            pda.press("f2")
            pda.wait(0.5)
            last = pda.frame()
    (app / "app.py").unlink()
    palmtop("replay", "run.rec", "--png", "last.png", "--gif", "all.gif")
    with Image.open("last.png") as png, Image.open("all.gif") as gif:
        assert np.array_equal(png, to_image(last))
        assert (gif.size, gif.info["duration"]) == ((320, 320), 1000)
        gif.seek(gif.n_frames - 1)
        assert np.array_equal(gif.convert("RGB"), to_image(last, 2))
    assert not data.exists()


def crash(data, before=lambda pda: None):
    with Driver(GALLERY, data=data) as pda:
        pda.launch("gallery")
        before(pda)
        with suppress(RuntimeError):
            pda.menu("Raise")
    log = (data / "errors.log").read_text(encoding="utf-8")
    return re.findall(r'palmtop replay "(.*)"', log)[-1]


def test_a_crash_leaves_a_recording_that_a_mended_app_gets_through(palmtop, data, tmp_path):
    path = crash(data)
    assert Path(path).parent == data
    assert 'raise RuntimeError("planted")' in palmtop("replay", path, "--png", "a.png", status=1)
    code = (GALLERY / "app.py").read_text().replace("raise RuntimeError", "print")
    mended = write_app(tmp_path / "mended", code, id="gallery", entry="app:Gallery")
    palmtop("replay", path, "--png", "a.png", "--app", mended)
    other = write_app(tmp_path / "other")
    assert "its id is tiny" in palmtop("replay", path, "--png", "a.png", "--app", other, status=1)


def test_a_crash_replays_although_the_apps_own_button_was_pressed(palmtop, data, tmp_path):
    with Driver(write_app(tmp_path / "a", name="A"), GALLERY, data=data) as pda:
        pda.press("button2")
        pda.press("button2")
        with suppress(RuntimeError):
            pda.menu("Raise")
    assert "planted" in palmtop("replay", data / "crash-1.rec", "--png", "a.png", status=1)


def test_a_replay_gives_the_app_the_same_steps_however_the_window_cuts_time(tmp_path):
    code = BLANK + "    steps = ()\n    def wake_in(self): return 50\n"
    code += "    def advance(self, ticks): self.steps += (ticks,)\n"
    with InspectableDriver(write_app(tmp_path, code), record=tmp_path / "run.rec") as pda:
        pda.launch("tiny")
        pda.wait(2)
        steps = pda.app.steps
    with replaying(tmp_path / "run.rec", tmp_path) as player:
        while not player.is_over:
            player.advance(7)
        assert player.machine.session.app.steps == steps


def test_crash_recordings_keep_within_their_size_and_their_number(palmtop, data, monkeypatch):
    monkeypatch.setattr(journal, "MOST_BYTES_SINCE_LAUNCH", 1000)
    monkeypatch.setattr(fault_log, "CRASHES_KEPT", 2)
    short = Path(crash(data)).stat().st_size
    crash(data)
    path = crash(data, lambda pda: [pda.tap("Add") for _tap in range(200)])
    assert Path(path).stat().st_size < short + 1300
    assert "planted" in palmtop("replay", path, "--png", "a.png", status=1)
    assert sorted(path.name for path in data.glob("*.rec")) == ["crash-2.rec", "crash-3.rec"]


SAMPLE = (SAMPLES / "formats" / "recording-1.rec").read_bytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE.replace(b'"format":1', b'"format":3'), "is from a newer Palmtop"),
        (SAMPLE[:200], "its start state is missing"),
        (SAMPLE + b'["Nope"]\n', "line .*Nope"),
    ],
    ids=["newer", "cut short", "unknown entry"],
)
def test_a_bad_recording_is_refused_by_name_and_cause(palmtop, content, cause):
    Path("bad.rec").write_bytes(content)
    assert re.search(f"bad.rec .*{cause}", palmtop("replay", "bad.rec", "--gif", "a.gif", status=1))
    assert not Path("a.gif").exists()


@pytest.mark.parametrize(
    "content", [SAMPLE + b'["PenDo', SAMPLE.replace(b"\n", b"\r\n")], ids=["killed", "crlf"]
)
def test_a_recording_that_a_kill_or_a_mail_program_touched_still_plays(palmtop, content):
    Path("some.rec").write_bytes(content)
    palmtop("replay", "some.rec", "--png", "some.png")
    palmtop("replay", SAMPLES / "formats" / "recording-1.rec", "--png", "whole.png")
    assert Path("some.png").read_bytes() == Path("whole.png").read_bytes()


@settings(soak(20), suppress_health_check=list(HealthCheck))
@given(st.integers(len(SAMPLE) - 400, len(SAMPLE)), st.text('0123456789-[]",\n', max_size=3))
def test_a_damaged_recording_is_played_or_refused(tmp_path, place, scrap):
    path = tmp_path / "fuzzed.rec"
    path.write_bytes(SAMPLE[:place] + scrap.encode() + SAMPLE[place + 1 :])
    with suppress(PalmtopError), replaying(path) as player:
        player.play_to_end()
        assert player.faults == []


@pytest.mark.parametrize("seed", range(2))
def test_gremlins_shrink_a_planted_bug_to_a_few_events_that_replay(palmtop, tmp_path, data, seed):
    said = palmtop("gremlins", write_app(tmp_path / "my app", PLANTED), "--seed", seed, status=1)
    assert "Screens missed: Hidden" in said
    assert int(re.search(r"Shrunk to (\d+) events", said)[1]) <= 10
    command = shlex.split(re.search(r"palmtop replay .*", said)[0].replace("\\", "/"))
    assert "ZeroDivisionError" in palmtop(*command[1:], "--png", "a.png", status=1)
    assert not data.exists()


def test_gremlins_pass_a_sound_app_and_a_seed_fixes_their_run(palmtop):
    def report(seed):
        said = palmtop("gremlins", "grouper", "--events", 200, "--seed", seed)
        return re.sub(r"[\d,]+ a second", "", said)

    assert "200 events" in (first := report(1))
    assert "No fault found" in first
    assert first == report(1) != report(2)


@pytest.mark.parametrize("old", [None, b'{"palmtop":"recording","format":1}\n1\n'])
def test_a_run_that_fails_to_start_leaves_its_recording_as_it_was(palmtop, monkeypatch, old):
    def no_display(*_arguments):
        raise PalmtopError("Cannot open the window.")

    monkeypatch.setattr("device.cli.run.show", no_display)
    file = Path("game.rec")
    if old:
        file.write_bytes(old)
    palmtop("run", "--record", file, status=1)
    assert (file.read_bytes() if file.exists() else None) == old


def test_a_line_past_the_limit_is_refused_without_being_kept(palmtop, monkeypatch, request):
    if not request.config.getoption("--long"):
        monkeypatch.setattr(recording, "LONGEST_LINE", 2**28)
    with Path("huge.rec").open("wb") as file:
        file.write(HEADER)
        file.truncate(3 * 2**30)
    tracemalloc.start()
    try:
        assert "line 2 is longer than 2 GB" in palmtop("replay", "huge.rec", "--png", "a", status=1)
        assert tracemalloc.get_traced_memory()[1] < 2**27
    finally:
        tracemalloc.stop()


def test_a_start_state_of_over_64_mb_replays(tmp_path):
    start = {Address("other", "big"): Record(1, bytes(49 * 2**20))}
    boot = Boot.of(BootState(start, 0, datetime(2000, 1, 1)))
    (tmp_path / "big.rec").write_bytes(HEADER + encode([Apps.of([]), boot]))
    with replaying(tmp_path / "big.rec") as player:
        assert player.machine.record_cache.owned_by("other") == start


FRAGILE = """
from device import App, Form, Picture

class Main(App):
    ticks = draws = 0

    def wake_in(self):
        return 1

    def advance(self, ticks):
        self.ticks += ticks

    def form(self):
        return Form("Tiny", Picture(self.draw, size=(9, 9)))

    def draw(self, canvas):
        self.draws += 1
        assert self.ticks != 50
"""


@pytest.mark.parametrize("ticks", [40, 60])
def test_playing_to_the_end_draws_only_the_last_frame_and_one_that_failed(tmp_path, ticks):
    with Driver(write_app(tmp_path / "tiny", FRAGILE), record=tmp_path / "a.rec") as pda:
        pda.launch("tiny")
        for _tick in range(ticks):
            pda.wait(1 / 60)
            with suppress(AssertionError):
                pda.frame()
        last = pda.frame()
    with replaying(tmp_path / "a.rec", tmp_path / "tiny") as player:
        player.play_to_end()
        assert np.array_equal(player.machine.frame(), last)
        if ticks < 50:
            assert player.machine.session.app.draws == 2  # The first was at its launch.
        assert len(player.faults) == (ticks > 50)
