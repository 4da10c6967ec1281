"""Opens an exported page in the system's Chromium, and works it with a real finger."""

import json
import shutil
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from math import dist, inf
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, BrowserContext, Locator, Page, sync_playwright

from device.graphics.shades import Pixels
from device.runtime.case.lcd import palette
from device.runtime.case.stray_input import DOUBLE_TAP_PIXELS, REACTION_SECONDS

TIMEOUT_MS = 90_000
INSECURE_HOST = "palmtop.test"  # It is 127.0.0.1, but is treated as a plain http site on a LAN.
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}

NO_PYTHON = "window.fetch = () => new Promise(() => {})"  # The page then waits for its parts.

_NAMES = "chromium", "chromium-browser", "google-chrome", "chrome"
READ_FRAME = """() => {
    const context = document.getElementById("display").getContext("2d");
    const { data } = context.getImageData(0, 0, 160, 160);
    return String.fromCharCode(...data.filter((_, index) => index % 4 === 1));
}"""
_READ_NODES = """() => {
    const nodes = [...document.querySelectorAll("[data-label]")];
    return JSON.stringify(nodes.map(({ dataset: d }) => [d.role, d.label, d.value]));
}"""

Point = tuple[float, float]


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def chromium(*flags: str, program: str | None = None) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        rule = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"
        path = program or find_chromium()
        yield playwright.chromium.launch(executable_path=path, args=[rule, *flags])


def new_context(browser: Browser, **options: Any) -> BrowserContext:
    """A phone with no data, unless the options say otherwise."""
    context = browser.new_context(**PHONE | options)
    context.set_default_timeout(TIMEOUT_MS)
    return context


class StaticHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serving(folder: Path, kind: type[StaticHandler] = StaticHandler) -> Iterator[str]:
    """Serves the folder on 127.0.0.1, as a static host would, and gives its address."""
    handler = partial(kind, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def to_frame(green: str) -> Pixels:
    """The shades, from the green of each pixel as `READ_FRAME` gives it."""
    shade_of = np.zeros(256, np.uint8)
    shade_of[palette()[:, 1]] = range(16)
    return shade_of[np.frombuffer(green.encode("latin-1"), np.uint8)].reshape(160, 160)


class WebDevice:
    """The page in one tab. Its calls are named as the driver's are."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._devtools = page.context.new_cdp_session(page)
        self._fingers: dict[int, dict[str, float]] = {}
        self._last_tap: Point = inf, inf

    def open(self, url: str) -> None:
        self.page.goto(url, wait_until="commit")
        self.wait_until_ready()

    def reload(self) -> None:
        self.page.reload(wait_until="commit")
        self.wait_until_ready()

    def wait_until_ready(self) -> None:
        self.page.wait_for_selector("body[data-state=ready], body[data-state=failed]")
        if self.page.get_attribute("body", "data-state") == "failed":
            raise RuntimeError(self.page.inner_text("#failure"))

    def element(self, label: str) -> Locator:
        quoted = json.dumps(label, ensure_ascii=False)
        return self.page.locator(f"[data-label={quoted}]:not([data-role=title])")

    def value(self, label: str) -> Any:
        return json.loads(self.element(label).get_attribute("data-value") or "")

    def nodes(self) -> list[tuple[str, str, Any]]:
        """Each one's role, label and value."""
        found = json.loads(self.page.evaluate(_READ_NODES))
        return [(role, label, json.loads(value)) for role, label, value in found]

    def frame(self) -> Pixels:
        return to_frame(self.page.evaluate(READ_FRAME))

    def tap(self, target: str | Point) -> None:
        """A label, the id of one of the case's keys after `#`, or a pixel of the display.

        As a person would, it pauses before it answers a dialog or taps the same place again.
        """
        at, pixel = self._on_screen(target), self._display()["width"] / 160
        is_near = dist(at, self._last_tap) <= (DOUBLE_TAP_PIXELS + 2) * pixel
        if is_near or target in ("OK", "Yes", "No"):
            time.sleep(REACTION_SECONDS)
        self.stroke([target])
        self._last_tap = at

    def menu(self, label: str) -> None:
        """Taps this item of the first menu."""
        self.tap("#menu")
        self.tap(label)

    def stroke(self, targets: Sequence[str | Point]) -> None:
        for target in targets:
            self.touch(target)
        self.lift()

    def touch(self, target: str | Point, finger: int = 0) -> None:
        """Puts the finger down there, or moves it there."""
        kind = "touchMove" if finger in self._fingers else "touchStart"
        x, y = self._on_screen(target)
        self._fingers[finger] = {"x": x, "y": y, "id": finger}
        self.send("Input.dispatchTouchEvent", type=kind, touchPoints=[*self._fingers.values()])

    def lift(self, finger: int = 0) -> None:
        lifted = self._fingers.pop(finger)
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[lifted])

    def cancel_touches(self) -> None:
        self._fingers.clear()
        self.send("Input.dispatchTouchEvent", type="touchCancel", touchPoints=[])

    def send(self, command: str, **parameters: Any) -> Any:
        """A command of Chromium's DevTools protocol."""
        return self._devtools.send(command, parameters)

    def _display(self) -> Any:
        return self.page.evaluate("display.getBoundingClientRect().toJSON()")

    def _on_screen(self, target: str | Point) -> Point:
        if isinstance(target, str):
            element = self.page.locator(target) if target[0] == "#" else self.element(target)
            box, across, down = element.bounding_box(), 0.5, 0.5
        else:
            box = self._display()
            across, down = ((length + 0.5) / 160 for length in target)
        assert box is not None
        return box["x"] + across * box["width"], box["y"] + down * box["height"]
