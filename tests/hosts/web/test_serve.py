"""The real `palmtop serve`, on loopback, with browsers and a desktop for its visitors."""

import re
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial

import pytest
from click.testing import CliRunner

from device.cli import palmtop
from tests.apps.tetris.network_ui_helpers import leave, request_join
from tests.apps.tetris.ui_helpers import TICK, boot, labels, value
from tests.desktop import ROOT
from tests.relays import relay_link
from tools.browser import INSECURE_HOST, TIMEOUT_MS, WebDevice, new_context


@pytest.fixture
def server(export, tmp_path):
    """The process, and the address that it printed."""
    command = [sys.executable, "-m", "device", "serve", "--loopback", "--port", "0"]
    with subprocess.Popen(
        [*command, "--data", tmp_path],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            printed = ""
            while "Ctrl-C" not in printed:
                line = process.stdout.readline()
                assert line, printed
                printed += line
            yield process, re.search(r"http://127\.0\.0\.1:\d+/", printed)[0]
        finally:
            process.kill()
    assert list(tmp_path.iterdir()) == []  # Only --sync writes to the data folder.


@contextmanager
def desktop_guest(url, address, code):
    """It joins, and runs in real time in a thread. Yields the list of the winners that it shows."""
    winners, is_over = [], threading.Event()

    def play():
        with boot("Party", link=relay_link(url)) as pda:
            request_join(pda, address, code)
            due = time.monotonic()
            while not is_over.wait(TICK):
                # A guest whose clock fell behind on a busy machine would be dropped as silent.
                while due < time.monotonic():
                    pda.wait(TICK)
                    due += TICK
                if "Winner" in labels(pda):
                    winners[:] = [value(pda, "Winner")]
                elif "Drop" in labels(pda):
                    pda.press("space")
            leave(pda)

    thread = threading.Thread(target=play)
    thread.start()
    try:
        yield winners
    finally:
        is_over.set()
        thread.join()


def wait_until(device, is_done):
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not is_done():
        assert time.monotonic() < deadline, str(device.nodes())
        time.sleep(0.1)


@contextmanager
def frozen(device):
    """As a phone suspends a page: no script runs."""
    device.send("Debugger.enable")
    device.send("Debugger.pause")
    yield
    device.send("Debugger.disable")


def says(device, words):
    return any(role == "label" and words in text for role, _label, text in device.nodes())


def has(device, label):
    return any(node[1] == label for node in device.nodes())


def count(device, role):
    return sum(node[0] == role for node in device.nodes())


def test_two_browsers_and_a_desktop_play_to_the_same_winner_though_pages_freeze_and_reload(
    server, browser
):
    process, url = server
    with new_context(browser) as first, new_context(browser) as second:
        host, guest = WebDevice(first.new_page()), WebDevice(second.new_page())
        host.open(f"{url}?app=tetris")
        guest.open(f"{url.replace('127.0.0.1', INSECURE_HOST)}?app=tetris")
        assert guest.page.evaluate("isSecureContext") is False
        for device, label in (host, "Host"), (guest, "Join"):
            device.tap("Party")
            device.tap(label)
        wait_until(guest, lambda: count(guest, "item") == 1)
        guest.tap(next(label for role, label, _value in guest.nodes() if role == "item"))
        guest.page.keyboard.type(host.value("Code"))
        guest.tap("Connect")
        wait_until(host, lambda: count(host, "seat") == 2)
        invitation = host.value("Address"), host.value("Code")
        with desktop_guest(url, *invitation) as winners:
            wait_until(host, lambda: count(host, "seat") == 3)
            host.tap("Start")
            wait_until(host, lambda: host.page.keyboard.press("Space") or winners)
            assert [host.value("Winner")] == [guest.value("Winner")] == winners
            assert winners == [guest.value("Name")]
        host.tap("Done")
        wait_until(host, lambda: count(host, "seat") == 2)
        host.tap("Start")
        wait_until(guest, lambda: not has(guest, "Winner"))
        for away, other in (host, guest), (guest, host):
            with frozen(away):
                wait_until(other, partial(says, other, "Waiting for"))
                assert not has(other, "Winner")
            if away is host:
                host.reload()
            wait_until(other, partial(has, other, "Drop"))
        wait_until(host, lambda: host.page.keyboard.press("Space") or has(host, "Winner"))
        wait_until(guest, partial(has, guest, "Winner"))
        assert host.value("Winner") == guest.value("Winner") == guest.value("Name")
        assert (host.value("Victories"), guest.value("Victories")) == ([0, 2], [2, 0])
        host.tap("Done")
        assert (host.value("Address"), host.value("Code")) == invitation
        process.send_signal(signal.SIGTERM)
        assert (process.communicate()[0], process.returncode) == ("", 0)
        wait_until(host, partial(says, host, "The connection is lost"))


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(palmtop, ["serve", "--loopback", "--port", port])
    assert result.exit_code == 1
    assert f"Port {port} is in use" in result.output


@pytest.mark.parametrize("url", ["ftp://localhost/", "http://", "localhost:port", "http://[", ""])
def test_a_relay_needs_a_web_address(url):
    result = CliRunner().invoke(palmtop, ["run", "--relay", url])
    assert result.exit_code == 2
    assert "is not an address" in result.output
