"""Dropping, watching, recording and capturing a GIF, in the real window."""

import shutil
import time

import numpy as np
import pytest
from PIL import Image

from device.hosts.desktop.capture.png import to_image
from device.runtime.case.stray_input import REACTION_SECONDS
from device.testing import Driver
from tests.desktop import Desktop, wait_for
from tests.devices import replaying
from tests.hosts.desktop.window.dragging import drag
from tests.samples import BLANK, GALLERY, SAMPLES, write_app

BARE = "--bare", "--scale", "1"
FILES = "text/uri-list"


@pytest.fixture(scope="module")
def desktop():
    with Desktop() as desktop:
        yield desktop


def test_an_image_dropped_on_the_window_is_offered_and_installed(desktop, tmp_path):
    image = shutil.copy(SAMPLES / "formats" / "image-1.rom", tmp_path / "für dich #1.rom")
    window = desktop.open("run", "prefs", *BARE, data=tmp_path / "data")
    with Driver() as twin:
        twin.launch("prefs")
        assert not drag(window, "some words", ["text/plain"])
        for types, answer in (([FILES], "No"), (["a/a", "b/b", "c/c", FILES], "Yes")):
            assert drag(window, f"{image.as_uri()}\r\n", types)
            twin.drop(image)
            window.wait_to_match(twin)
            time.sleep(REACTION_SECONDS)  # A quicker tap cannot be meant for the question.
            window.tap(*twin.node(answer).rect.center)
            twin.tap(answer)
            window.wait_to_match(twin)
    window.close()
    assert len(list((tmp_path / "data" / "apps").glob("gallery*.rom"))) == 1


def test_a_watched_folder_reloads_on_save(desktop, tmp_path):
    folder = write_app(tmp_path / "app")
    window = desktop.open("run", folder, "--watch", *BARE, data=tmp_path / "data")
    write_app(folder, BLANK.replace("Hello", "Hello again"))
    with Driver(folder) as twin:
        twin.launch("tiny")
        window.wait_to_match(twin)
    window.close()


@pytest.mark.usefixtures("pyodide")  # A replay runs the app in the sandbox.
def test_a_run_is_filmed_and_recorded_and_replays_in_the_window(desktop, tmp_path):
    path = tmp_path / "run.rec"
    window = desktop.open("run", GALLERY, "--record", path, *BARE, data=tmp_path)
    with Driver(GALLERY) as twin:
        twin.launch("gallery")
        first = twin.frame()
        window.press("F12")
        wait_for(lambda: list(tmp_path.glob("captures/.*")), "the film to start")
        time.sleep(0.5)  # A GIF leaves out a frame that was shown too briefly.
        for label in ("Add", "Checked", "Clear"):
            window.tap(*twin.node(label).rect.center)
            twin.tap(label)
            window.wait_to_match(twin)
        window.close(f"{path} holds your input, and the saved data of: Gallery, Prefs.\n")

        with Image.open(next(tmp_path.glob("captures/*.gif"))) as gif:
            assert np.array_equal(gif.convert("RGB"), to_image(first, 2))
            gif.seek(gif.n_frames - 1)
            assert np.array_equal(gif.convert("RGB"), to_image(twin.frame(), 2))
        with replaying(path) as player:
            player.play_to_end()
            assert np.array_equal(player.machine.frame(), twin.frame())
        window = desktop.open("replay", path, *BARE, data=tmp_path / "untouched")
        window.wait_to_match(twin)
        window.tap(*twin.node("No").rect.center)  # Neither of these may reach a replay.
        drag(window, f"{path.as_uri()}\r\n", [FILES])
        assert not (tmp_path / "untouched").exists()
        window.press("F11")
        (picture,) = wait_for(lambda: list(tmp_path.glob("untouched/captures/*.png")))
        window.close(f"Saved captures/{picture.name}\n")
        with Image.open(picture) as last:
            assert np.array_equal(last, to_image(twin.frame(), 4))
