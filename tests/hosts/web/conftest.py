"""Exports are made once for all these tests, with the user's own cache of Pyodide.

Each start of a page's Python costs seconds, so a test in the browser proves several things.
The cache holds eight compiled sets of apps, and these tests use no more.
"""

import shutil
import signal
from contextlib import ExitStack
from functools import cache
from io import BytesIO

import pytest
from click.testing import CliRunner
from PIL import Image

from device.cli import palmtop
from device.hosts.desktop.apps import library
from device.hosts.pyodide import archives, program
from device.hosts.web.export import build
from tests.desktop import unavailable
from tests.hosts.web.sample_app import CATALOG, CODE, HOSTILE_NAME, RINGS_AT_ONCE
from tests.samples import GALLERY, write_app
from tools.browser import WebDevice, chromium, find_chromium, new_context, serving


@pytest.fixture(autouse=True)
def _keep_signal_handler():
    """The page's watchdog takes SIGINT."""
    handler = signal.getsignal(signal.SIGINT)
    yield
    signal.signal(signal.SIGINT, handler)


@pytest.fixture(scope="session")
def _quick_exports():
    """These two steps give the same every time, and are most of an export's work."""
    imported = program.imported_modules(library.bundled())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "imported_modules", lambda _built_in: imported)
        patch.setattr(archives, "compress", cache(archives.compress))
        yield


@pytest.fixture(scope="session")
def export(_quick_exports, pyodide, tmp_path_factory):
    """Runs `palmtop export --web` with these arguments, and returns what it printed."""

    def export(*arguments, status=0, data=tmp_path_factory.mktemp("data")):  # noqa: B008
        arguments = ["export", "--web", "--data", data, *arguments]
        result = CliRunner().invoke(palmtop, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return export


@pytest.fixture(scope="session")
def one_file(export, tmp_path_factory):
    """The built-in apps."""
    export("-o", path := tmp_path_factory.mktemp("page") / "my games #1.html")
    return path


@pytest.fixture(scope="session")
def sample_app(tmp_path_factory):
    ramp = Image.linear_gradient("L").resize((40, 30)).convert("LA")
    ramp.putalpha(Image.radial_gradient("L").resize((40, 30)))
    ramp.save(png := BytesIO(), "PNG")
    files = {"art/Ramp.PNG": png.getvalue(), "art/sprite.dat": "5..", "locale/de.po": CATALOG}
    name, icon = HOSTILE_NAME.replace('"', '\\"'), "art/Ramp.PNG"
    return write_app(tmp_path_factory.mktemp("app"), CODE, files=files, name=name, icon=icon)


@pytest.fixture(scope="session")
def site(export, tmp_path_factory):
    """The built-in apps, as a folder."""
    export("-o", folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture(scope="session")
def sample_apps(sample_app, tmp_path_factory):
    ringer = write_app(tmp_path_factory.mktemp("app"), RINGS_AT_ONCE, id="ringer", name="Ringer")
    return sample_app, GALLERY, ringer


@pytest.fixture(scope="session")
def sample_page(export, sample_apps, tmp_path_factory):
    """The address of a page with apps that are not built in."""
    export(*sample_apps, "-o", path := tmp_path_factory.mktemp("page") / "sample.html")
    return path.as_uri()


@pytest.fixture(scope="session")
def browser():
    # The full browser builds its own toolbar for each profile, which doubles a start's CPU.
    program = shutil.which("chromium-headless-shell") or find_chromium()
    if not program:
        unavailable("Tests of the web page need the package chromium-headless-shell, or chromium")
    # Optimising Python's WebAssembly takes half of a start's CPU, and a test ends before it pays.
    flags = "--no-wasm-tier-up --no-wasm-dynamic-tiering --no-wasm-inlining"
    flags += " --wasm-lazy-validation --min-semi-space-size=64"  # These shorten a start too.
    with chromium(f"--js-flags={flags}", program=program) as browser:
        yield browser


@pytest.fixture
def new_tab(browser):
    """Opens a tab. All the tabs of a test are in one browser profile, a phone's by default."""
    with ExitStack() as stack:
        contexts, errors = [], []

        def new_tab(url=None, *, script=None, **options):
            if not contexts:
                contexts.append(stack.enter_context(new_context(browser, **options)))
            page = contexts[0].new_page()
            page.on("pageerror", lambda error: errors.append(error.message))
            page.on("console", lambda message: print(message.text))  # Shown if the test fails.
            if script:
                page.add_init_script(script)
            device = WebDevice(page)
            if url:
                device.open(url)
            return device

        yield new_tab
    assert errors == []


@pytest.fixture
def host(tmp_path):
    """The address at which `tmp_path` is served."""
    with serving(tmp_path) as address:
        yield address
