import builtins
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from msgspec.structs import replace

from device.hosts.desktop import watchdog
from device.hosts.desktop.apps import library
from device.hosts.desktop.port_sets import scratch_ports
from device.hosts.desktop.watchdog import ThreadWatchdog
from device.runtime.loop import Runtime
from device.runtime.watchdog import AppStuckError
from device.testing import Driver
from tests.samples import BLANK, GALLERY, write_app


@pytest.fixture(autouse=True)
def _short_timeout(monkeypatch):
    monkeypatch.setattr(watchdog, "TIMEOUT_SECONDS", 1)


def spin():
    with Driver(GALLERY) as pda:
        pda.launch("gallery")
        pda.tap("Add")
        with pytest.raises(AppStuckError):
            pda.menu("Spin")
        shown = pda.nodes("label")[1].value
        pda.launch("gallery")
        return shown, pda.node("Count").value


def in_another_thread(work):
    """There it is stopped as it would be on Windows, with no signal."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(work).result()


@pytest.mark.parametrize("run", [lambda work: work(), in_another_thread])
def test_an_endless_loop_is_stopped_with_its_line_shown_and_the_saved_state_stays(run):
    shown, count = run(spin)
    assert shown.startswith("app.py, line ")
    assert shown.endswith(("while True:", "pass"))
    assert count == 1


def test_an_app_that_will_not_stop_is_reported_with_its_stack(tmp_path):
    code = "import builtins, time\ndef spin(): time.sleep(0.01)\n"
    code += "while not hasattr(builtins, 'stack'):\n    try: spin()\n    except: pass\n"
    ports = scratch_ports(library.read_source(write_app(tmp_path, code + BLANK)).bundles)
    ports = replace(ports, watchdog=ThreadWatchdog(on_hang=partial(setattr, builtins, "stack")))
    with closing(Runtime(ports, print)) as runtime:
        runtime.boot(entropy=0, app_id="tiny")
    assert "app.py" in vars(builtins).pop("stack")


def test_an_app_that_swallows_errors_while_it_loads_is_stopped_too(tmp_path):
    code = "import time\nwhile True:\n    try: time.sleep(0.01)\n    except Exception: pass\n"
    with Driver(write_app(tmp_path, code + BLANK)) as pda, pytest.raises(AppStuckError):
        pda.launch("tiny")


RETRYING = """
from device import App, Figure, Form

class Main(App):
    def start(self):
        self.tries = 0
        self.on_link(None)

    def on_link(self, event):
        self.tries += 1
        self.link.connect("", 4000)
        self.link.connect("", 4001)

    def form(self):
        return Form("Tiny", Figure("Tries", self.tries))
"""


@pytest.mark.parametrize("link", [False, True])
def test_an_app_that_tries_again_after_every_failure_does_not_hold_the_device(tmp_path, link):
    with Driver(write_app(tmp_path, RETRYING), link=link) as pda:
        pda.launch("tiny")
        at_once = pda.node("Tries").value
        pda.wait(0.1)
        assert 1 < at_once < pda.node("Tries").value < 1000
        pda.press("home")
        assert pda.nodes("app")
