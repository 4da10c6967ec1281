"""Nothing is lost: reloads, other tabs and exports, backups, and apps that fail."""

import json
import re
import shutil
from random import Random

import PIL.Image
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from device.cli import palmtop
from device.packages import image
from device.testing import Driver
from tests.devices import replaying
from tests.hosts.web.sample_app import HOSTILE_NAME
from tests.hosts.web.timing import AWAITS_OTHER_TAB
from tests.samples import SAMPLES
from tests.tours import APP_FOLDERS
from tools.browser import NO_PYTHON
from tools.xvfb import wait_for

ROWS = """() => new Promise((resolve) => {
    indexedDB.open(`palmtop ${location.pathname}`).onsuccess = ({ target: { result } }) => {
        const all = result.transaction("rows").objectStore("rows").getAll();
        all.onsuccess = () => resolve(JSON.stringify(all.result));
    };
})"""  # It waits for the writes before it.
DEAF = "BroadcastChannel.prototype.postMessage = () => {};"
NO_HINTS = "Storage.prototype.setItem = () => { throw Error('full') };"
MISSES_EVENTS = "addEventListener('storage', (event) => event.stopImmediatePropagation());"
TAB_HINT = "`palmtop ${location.pathname} tab`"
REFUSES_TO_KEEP = "window.asked = 0; navigator.storage.persist = async () => !++asked"


def said(web):
    return " ".join(value for role, _label, value in web.nodes() if role == "label")


def open_file(web, path):
    with web.page.expect_file_chooser() as chooser:
        web.tap("#open")
    chooser.value.set_files(path)


def downloaded(web, target, folder):
    with web.page.expect_download() as download:
        web.tap(target)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def write_memo(web, text):
    web.tap("New")
    web.page.keyboard.type(text)
    web.page.evaluate("dispatchEvent(new Event('blur'))")


def take_over(new_tab, url):
    """Another tab reads and signs the database. For that it needs no Python."""
    other = new_tab(script=f"{NO_PYTHON}; window.before = localStorage[{TAB_HINT}]").page
    other.goto(url)
    other.wait_for_function(f"() => localStorage[{TAB_HINT}] !== before")
    return other


def test_a_reload_shows_the_last_frame_resumes_the_game_and_asks_again_to_keep_it(
    new_tab, one_file
):
    web = new_tab(f"{one_file.as_uri()}?app=tetris", script=REFUSES_TO_KEEP)
    for target in "Marathon", "#scroll_up", "#scroll_up":
        web.tap(target)
    score = web.value("Score")
    assert "Backup" in web.page.inner_text("#note")
    web.page.evaluate(ROWS)
    web.reload()
    assert score > 0
    assert (web.value("Score"), web.element("Resume").count()) == (score, 1)
    before = web.page.evaluate("asked")
    web.page.evaluate("dispatchEvent(new Event('appinstalled'))")
    assert 0 < before < web.page.evaluate("asked")
    assert web.page.locator("#note").is_hidden()

    paused = web.frame()
    web.page.add_init_script(NO_PYTHON)
    web.page.reload()
    web.page.wait_for_function("() => display.getContext('2d').getImageData(0, 0, 1, 1).data[3]")
    assert web.page.get_attribute("body", "data-state") == "loading"
    assert (web.frame() == paused).all()


def test_a_second_tab_asks_before_it_takes_over_and_a_frozen_one_stops_as_it_wakes(
    new_tab, one_file
):
    url = f"{one_file.as_uri()}?app=memo"
    first, second = new_tab(url), new_tab(script=AWAITS_OTHER_TAB)
    with pytest.raises(RuntimeError, match="already running in another tab"):
        second.open(url)
    first.tap("New")
    first.page.keyboard.type("one")
    second.page.get_by_role("button", name="Use It Here").click()
    second.wait_until_ready()
    assert second.value("Text") == "one"
    assert "has stopped here" in first.page.inner_text("#failure")

    first.page.close()
    second.send("Debugger.enable")
    second.send("Runtime.evaluate", expression="setTimeout(() => { debugger })")
    take_over(new_tab, url)
    second.send("Debugger.disable")
    # A paused page may miss the storage event. A browser wakes a frozen tab with this one.
    second.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    second.page.locator("#failure").get_by_text("has stopped here").wait_for()


@pytest.mark.parametrize(
    ("script", "act"),
    [
        (MISSES_EVENTS, "document.getElementById('backup').click()"),
        (NO_HINTS, "document.dispatchEvent(new Event('visibilitychange'))"),
        (NO_HINTS, "document.querySelector('[data-label=New]').click()"),
    ],
    ids=["backup", "waking", "edit"],
)
def test_a_tab_that_missed_a_takeover_gives_no_backup_and_writes_nothing(
    new_tab, one_file, script, act
):
    spy = "HTMLAnchorElement.prototype.click = () => { window.hasDownloaded = true };"
    first = new_tab(f"{one_file.as_uri()}?app=memo", script=DEAF + spy + script).page
    other = take_over(new_tab, one_file.as_uri())
    rows = other.evaluate(ROWS)
    first.evaluate(act)
    first.locator("#failure").get_by_text("has stopped here").wait_for()
    assert not first.evaluate("window.hasDownloaded")
    assert other.evaluate(ROWS) == rows


def test_a_site_keeps_its_data_as_it_moves_and_a_stranger_gets_it_only_with_a_yes(
    new_tab, site, host, tmp_path
):
    web, page = new_tab(service_workers="block"), (site / "index.html").read_text("utf-8")

    def visit(path, identity):
        shutil.copytree(site, tmp_path / path, dirs_exist_ok=True)
        own = re.sub(r'"identity":"\w+"', f'"identity":"{identity}"', page)
        (tmp_path / path / "index.html").write_text(own, "utf-8")
        web.open(f"{host}{path}/index.html?app=memo")

    visit("1", "mine")
    write_memo(web, "kept")
    visit("2", "mine")
    assert web.value("Text") == "kept"
    visit("2", "from a fresh folder")
    assert web.value("Text") == "kept"
    assert web.page.locator("#question").is_hidden()

    visit("3", "stranger")
    assert "from the page at /1/" in web.page.inner_text("#question p")
    assert "kept" not in str(web.nodes())
    with web.page.expect_navigation():
        web.page.get_by_role("button", name="Yes").click()
    web.wait_until_ready()
    assert web.value("Text") == "kept"
    assert web.page.locator("#question").is_hidden()


def test_a_home_screen_app_says_how_to_bring_the_data_shares_its_backup_and_hides_exceptions(
    new_tab, one_file
):
    script = """Object.assign(navigator, { standalone: true, canShare: () => true });
        window.shared = [];
        navigator.share = async ({ files }) => {
            if (shared.push(files[0].name) === 1) throw new DOMException("", "NotAllowedError");
        };"""
    web = new_tab(one_file.as_uri(), script=script)
    assert "tap Backup on the page in Safari" in web.page.inner_text("#question p")
    with web.page.expect_file_chooser():
        web.page.click("#question button:text('Restore')")
    web.tap("#backup")
    web.page.get_by_role("button", name="Share").click()
    assert [name[-4:] for name in web.page.evaluate("shared")] == [".rom", ".rom"]
    assert web.page.locator("#question").is_hidden()

    web.page.evaluate("CanvasRenderingContext2D.prototype.putImageData = null")
    web.tap("Memo")
    assert web.page.inner_text("#failure p").endswith("Reload to go on from the last save.")


def test_a_large_and_renamed_backup_goes_from_the_desktop_to_the_page_and_back(
    new_tab, one_file, tmp_path
):
    def run(*arguments):
        assert CliRunner().invoke(palmtop, list(map(str, arguments))).exit_code == 0

    with Driver(*APP_FOLDERS, data=tmp_path / "desktop") as pda:
        pda.launch("memo")
        pda.tap("New")
        pda.type("Desk")
    run("export", "--with-data", "--data", tmp_path / "desktop", "-o", tmp_path / "desk.ROM")
    with (tmp_path / "desk.ROM").open("rb") as file:  # Only an image may be this large.
        noise = {name: Random(name).randbytes(700_000) for name in ("a", "b")}
        large = image.pack(replace(image.unpack(file, "desk"), files=noise))
    (renamed := tmp_path / "desk.rom (1)").write_bytes(large)
    web = new_tab(one_file.as_uri())
    open_file(web, renamed)
    web.tap("Yes")
    web.page.evaluate(ROWS)
    web.tap("Memo")
    web.page.keyboard.type(" and phone")
    backup = downloaded(web, "#backup", tmp_path)
    with backup.open("rb") as file:
        assert image.unpack(file, "phone").files == noise
    run("install", backup, "--with-data", "--data", tmp_path / "new")
    with Driver(*APP_FOLDERS, data=tmp_path / "new") as pda:
        pda.launch("memo")
        assert pda.node("Text").value == "Desk and phone"


def test_files_are_given_and_taken_and_faults_leave_a_recording(new_tab, sample_page, tmp_path):
    web = new_tab(f"{sample_page}?app=tiny")
    web.tap("#menu")
    given = downloaded(web, "Give", tmp_path)
    assert (given.name, given.read_bytes()) == ("_a_b_.note", b"given")
    web.tap("OK")
    web.tap("#menu")
    with PIL.Image.open(downloaded(web, "Draw", tmp_path)) as drawn:
        assert list(drawn.tobytes()) == [170, 255, 0, 255, 255, 0]
    web.tap("OK")
    with web.page.expect_file_chooser() as chooser:
        web.menu("Take")
    assert not chooser.value.element.get_attribute("accept")  # iOS would grey the file out.
    chooser.value.set_files(given)
    web.page.wait_for_selector("[data-label=Taken][data-value*=given]")

    web.menu("Raise")
    assert "NameError: name 'mispelt'" in said(web)
    with replaying(downloaded(web, "#note button", tmp_path)) as player:
        player.play_to_end()
        assert [fault.cause.split(":")[0] for fault in player.faults] == ["NameError"]

    web.tap("OK")
    web.tap(HOSTILE_NAME)
    web.menu("Hang")
    web.element("OK").wait_for()
    assert "AppStuckError" in said(web)


def test_storage_that_cannot_be_read_is_reported_and_never_written(new_tab, one_file):
    script = """window.puts = 0;
        IDBObjectStore.prototype.put = () => puts++;
        IDBObjectStore.prototype.getAll = () => { throw Error("Private window") };"""
    web = new_tab(f"{one_file.as_uri()}?app=memo", script=script)
    assert "(the browser refuses, as it may in a private window)" in said(web)
    web.tap("OK")
    write_memo(web, "a")
    assert (web.value("Text"), web.page.evaluate("puts")) == ("a", 0)


def test_with_data_fills_a_new_browser_and_a_start_that_finds_it_empty_writes_nothing(
    export, new_tab, tmp_path
):
    with Driver(*APP_FOLDERS, data=tmp_path / "data") as pda:
        pda.launch("memo")
        pda.tap("New")
        pda.type("Desk")
    export("memo", "--with-data", "-o", tmp_path / "page.HTML", data=tmp_path / "data")
    web = new_tab((tmp_path / "page.HTML").as_uri())
    web.page.keyboard.type("top")
    assert web.value("Text") == "Desktop"
    web.page.evaluate("dispatchEvent(new Event('blur'))")
    rows = web.page.evaluate(ROWS)
    web.page.add_init_script("""{
        const { getAll } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.getAll = function () {
            return getAll.call(this, window.isRepaired ? undefined : "nothing");
        };
    }""")
    web.reload()
    assert "came up empty" in said(web)
    web.tap("OK")
    web.page.keyboard.type("lost")
    web.page.evaluate("window.isRepaired = dispatchEvent(new Event('blur'))")
    assert web.page.evaluate(ROWS) == rows


def test_database_format_1(new_tab, sample_page):
    """The sample and this script are never changed."""
    web = new_tab(script=NO_PYTHON)
    web.page.goto(sample_page)
    web.page.evaluate(
        """(sample) => new Promise((resolve) => {
            const request = indexedDB.open(`palmtop ${location.pathname}`, 1);
            request.onupgradeneeded = () => {
                for (const name of ["rows", "tab"]) request.result.createObjectStore(name);
            };
            request.onsuccess = () => {
                const writing = request.result.transaction("rows", "readwrite");
                for (const [key, version, base64] of sample) {
                    const bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
                    writing.objectStore("rows").put([key, version, bytes], key);
                }
                writing.oncomplete = () => resolve();
            };
        })""",
        json.loads((SAMPLES / "formats" / "browser-rows-1.json").read_bytes()),
    )
    web.page.close()
    web = new_tab(f"{sample_page}?app=gallery")
    assert web.value("Name") == "Zoë"
    web.tap("#home")
    web.tap("Old")
    wait_for(lambda: web.frame()[14:18, :4].min() == 15, "the picture of the app in the sandbox")
