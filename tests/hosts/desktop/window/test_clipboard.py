"""The real window against another program's clipboard."""

import shutil
import signal
import subprocess

import pytest

from device.testing import Driver
from tests.desktop import ROOT, TIMEOUT, unavailable, wait_for
from tests.devices import shown_text

MEMO = ROOT / "apps" / "memo"
XCLIP = "xclip", "-selection", "clipboard"


@pytest.fixture
def window(desktop, tmp_path):
    if not shutil.which("xclip"):
        unavailable("The clipboard's tests need the package xclip")
    window = desktop.open("run", MEMO, "--bare", data=tmp_path / "data")
    window.press("ctrl+n")
    yield window
    window.process.kill()
    window.process.wait()


def clipboard(desktop):
    answer = subprocess.run([*XCLIP, "-o"], env=desktop.env, capture_output=True, timeout=TIMEOUT)
    return answer.stdout.decode()


def offer(desktop, folder, text):
    (folder / "offered").write_bytes(text.encode())
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    owner = desktop.start(*XCLIP, "-quiet", folder / "offered", **quiet)
    wait_for(lambda: clipboard(desktop) == text, "xclip")
    return owner


def test_text_goes_both_ways_whole_by_keys_and_mouse_and_outlasts_full_screen(
    desktop, window, tmp_path
):
    offer(desktop, tmp_path, "Crème 🙂\r\nfraîche")
    window.press("ctrl+v", "Home", "x", "End", "y", "ctrl+a", "ctrl+c")
    wait_for(lambda: clipboard(desktop) == "Crème 🙂\nxfraîchey", "the copy")

    window.type("one two three")  # It replaces the selection.
    window.stroke([(2, 23), (20, 23), (140, 23)], 0.02)
    window.press("ctrl+c")
    wait_for(lambda: clipboard(desktop) == "one two three", "the dragged text")
    window.move(28, 23)
    desktop.xdotool("click", "--repeat", 2, "--delay", 30, 1)
    window.press("ctrl+c", "F9")
    wait_for(lambda: window.rect().width == 1366, "full screen")
    wait_for(lambda: clipboard(desktop) == "two", "the word")


def test_text_so_long_that_it_comes_in_pieces_is_refused_with_a_message(desktop, window, tmp_path):
    offer(desktop, tmp_path, text := "long\n" * 400_000)
    window.press("ctrl+v")
    with Driver(MEMO) as pda:
        pda.launch("memo")
        pda.tap("New")
        pda.clipboard = text
        pda.menu("Paste")
        assert "too long" in shown_text(pda)
        window.wait_to_match(pda)


def test_an_owner_that_never_answers_does_not_hang_the_window(desktop, window, tmp_path):
    owner = offer(desktop, tmp_path, "never")
    owner.send_signal(signal.SIGSTOP)
    try:
        window.press("ctrl+v", "x")
        with Driver(MEMO) as pda:
            pda.launch("memo")
            pda.tap("New")
            pda.type("x")
            window.wait_to_match(pda)
    finally:
        owner.kill()
