"""A return visit to a site starts from a snapshot of Python's memory."""

import pytest

from tests.samples import write_app
from tools.browser import serving
from tools.xvfb import wait_for

CODE = """
import random

import msgspec
import numpy as np

from device import *

class Saved(msgspec.Struct):
    taps: int = 0

class Main(App[Saved]):
    def start(self):
        self.drawn, self.area = random.random(), None

    def form(self):
        def work():
            self.saved.taps += 1
            self.area = round(np.linalg.det(np.eye(2) * 3) + np.fft.rfft([1, 2])[0].real)

        def hang():
            while True:
                pass

        figures = {"Taps": self.saved.taps, "Drawn": str(self.drawn), "Area": str(self.area)}
        body = Column(*(Figure(*pair) for pair in figures.items()))
        return Form("Tiny", body, buttons=[Command("Work", work), Command("Hang", hang)])
"""
# Only a start without a snapshot makes a new one.
SPIES = """
    window.snapshotsMade = window.extensionsLinked = 0;
    const [estimate, put] = [StorageManager.prototype.estimate, Cache.prototype.put];
    StorageManager.prototype.estimate = function () { snapshotsMade++; return estimate.call(this) };
    Cache.prototype.put = function (...all) {
        return put.apply(this, all).then(() => { window.isKept = true });
    };
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
        construct(Module, [bytes]) {
            extensionsLinked += bytes.length > 10000;
            return new Module(bytes);
        },
    });
"""
IS_KEPT = "caches.has('palmtop / snapshot')"
NO_LARGE_ARRAYS = """window.Uint8Array = new Proxy(Uint8Array, {
    construct(Kind, all) {
        if (typeof all[0] === "number" && all[0] > 2 ** 24) throw RangeError("no memory");
        return new Kind(...all);
    },
})"""
REWRITE = """async ([zeroed, maker]) => {
    const cache = await caches.open("palmtop / snapshot");
    const kept = await cache.match("snapshot");
    const [headers, bytes] = [new Headers(kept.headers), new Uint8Array(await kept.arrayBuffer())];
    if (maker) headers.set("Palmtop-Maker", maker);
    if (zeroed) bytes.fill(0, ...zeroed);
    await cache.put("snapshot", new Response(bytes, { headers }));
}"""


@pytest.fixture(scope="module")
def site(export, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    export(write_app(tmp_path_factory.mktemp("app"), CODE), "-o", folder)
    with serving(folder) as address:
        yield address


@pytest.fixture
def web(new_tab, site):
    """After a first visit."""
    web = new_tab(site, script=SPIES)
    wait_for(lambda: web.page.evaluate("window.isKept"), "the snapshot")
    return web


def test_a_return_visit_has_the_data_fresh_chance_all_of_numpy_and_its_watchdog(web):
    # A snapshot would point into a third extension, which `python.js` does not link.
    assert web.page.evaluate("extensionsLinked") == 2
    drawn = set()
    for visit in 1, 2:
        web.reload()
        web.tap("Work")
        assert web.page.evaluate("snapshotsMade") == 0
        assert (web.value("Taps"), web.value("Area")) == (visit, "12")
        drawn.add(web.value("Drawn"))
    assert len(drawn) == 2
    web.tap("Hang")
    web.element("OK").wait_for()
    assert "AppStuckError" in web.page.text_content("#nodes")


def test_a_damaged_or_foreign_snapshot_is_replaced_and_the_data_stays(web):
    web.tap("Work")
    for zeroed, maker in ([0, 100], None), ([2**22], None), (None, "an older export"):
        web.page.evaluate(REWRITE, [zeroed, maker])
        web.reload()
        assert web.value("Taps") == 1
        wait_for(lambda: web.page.evaluate("window.isKept"), "a new snapshot")


def test_a_snapshot_never_takes_the_last_of_the_room(new_tab, site):
    scarce = "StorageManager.prototype.estimate = async () => ({ quota: 1e8, usage: 0 });"
    web = new_tab(site, script=scarce + SPIES)
    wait_for(lambda: web.page.evaluate("snapshotsMade"), "a look at the room")
    web.tap("Work")
    assert not web.page.evaluate(IS_KEPT)


def test_a_page_that_fails_later_drops_its_snapshot(web):
    web.reload()
    web.page.evaluate("CanvasRenderingContext2D.prototype.putImageData = null")
    web.page.keyboard.press("Tab")
    web.page.wait_for_selector("body[data-state=failed]")
    wait_for(lambda: not web.page.evaluate(IS_KEPT), "the snapshot to go")


def test_the_device_runs_with_no_memory_for_a_snapshot(new_tab, site):
    web = new_tab(site, script=NO_LARGE_ARRAYS)
    web.tap("Work")
    assert web.value("Taps") == 1
    assert not web.page.evaluate(IS_KEPT)
