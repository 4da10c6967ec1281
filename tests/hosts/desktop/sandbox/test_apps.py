"""Apps in the real sandbox. A guest takes a second to start, so each test gets much from one."""

import shutil

import numpy as np
import pytest

from device.core.random import Random
from device.system.faults import AppError
from device.testing import Driver
from tests.samples import SAMPLES, write_app
from tests.sandboxes import image_of
from tests.tours import ROOT

pytestmark = pytest.mark.usefixtures("real_sandbox")

# It runs what is typed into it, and shows the result.
CONSOLE = """
import msgspec
from device import *

class Saved(msgspec.Struct):
    code: str = ""
    result: str = ""

class Main(App[Saved]):
    def form(self):
        code = Field("Code", *bind(self.saved, lambda saved: saved.code))
        body = Column(code, Figure("Result", self.saved.result))
        return Form("Tiny", body, buttons=[Command("Run", self.run)])

    def run(self):
        names = {}
        exec(self.saved.code, names)
        self.saved.code, self.saved.result = "", str(names.get("result", "done"))
"""


@pytest.fixture
def console(tmp_path):
    with Driver(image_of(write_app(tmp_path / "app", CONSOLE))) as pda:
        pda.launch("tiny")
        yield pda


def run(pda, code):
    pda.tap("Code")
    pda.type(code)
    pda.tap("Run")
    return pda.node("Result").value


def attempt(pda, code):
    """The name of the exception that it raises, or its result."""
    caught = f"try: {code}\nexcept BaseException as e: result = type(e).__name__"
    return run(pda, f"exec({caught!r})")


def test_an_app_reaches_no_file_variable_network_program_or_terminal(bait, console, capfd):
    javascript = "from pyodide.ffi import to_js; to_js([]).constructor.constructor('return this')"
    outcomes = {
        "result = 6 * 7": "42",
        f"open({str(bait.secret)!r})": "FileNotFoundError",
        f"open({str(bait.new)!r}, 'w')": "FileNotFoundError",
        "import os; os.environ['PALMTOP_TEST_MARKER']": "KeyError",
        f"import socket; socket.create_connection(('127.0.0.1', {bait.port}))": "OSError",
        "import subprocess; subprocess.run(['true'])": "OSError",
        f"import os; result = os.system('echo > {bait.new.as_posix()}')": "-1",
        "import js; js.Deno": "AttributeError",
        f"import js; js.fetch('http://127.0.0.1:{bait.port}/')": "AttributeError",
        "import js; js.localStorage": "AttributeError",
        "import js; js.Worker": "AttributeError",
        javascript: "JsException",
        "input()": "EOFError",
        "import os; print('out'); os.write(1, b'out\\n'); os.write(2, b'err\\n')": "done",
        "hoard = [bytearray(2**26) for _ in range(9)]": "MemoryError",
    }
    assert {code: attempt(console, code) for code in outcomes} == outcomes
    with pytest.raises(AppError, match="has ended"):
        run(console, "import os; os._exit(0)")
    assert capfd.readouterr() == ("", "")


def test_all_of_numpy_and_the_pure_standard_library_work_and_a_bug_names_its_line(console):
    numpy = "char", "fft", "linalg", "ma", "polynomial", "random", "strings", "testing", "typing"
    standard = "asyncio", "csv", "email.parser", "fractions", "lzma", "sqlite3", "unittest", "xml"
    assert run(console, f"import {', '.join(f'numpy.{name}' for name in numpy)}") == "done"
    assert run(console, f"import {', '.join(standard)}") == "done"
    numbers = "np.median(np.random.default_rng(1).integers(100, size=9)), np.ma.arange(3.0).sum()"
    assert run(console, f"import numpy as np; result = {numbers}") == str(eval(numbers))
    cause = r'(?s)File "app.py", line 17.*exec.self.saved.code.*ZeroDivisionError'
    with pytest.raises(AppError, match=cause):
        run(console, "1 / 0")


def test_an_app_that_fills_the_memory_with_files_is_stopped(console):
    with pytest.raises(AppError, match="1024 MB of memory"):
        run(console, "[open(f'/tmp/{n}', 'wb').write(bytes(2**25)) for n in range(99)]")


def test_tetris_gives_the_native_frames(tmp_path):
    copy = shutil.copytree(ROOT / "apps" / "tetris", tmp_path / "tetris")
    (copy / "changed.txt").write_text("It is now no built-in app.")
    random = Random.seeded(1)
    with Driver(copy) as native, Driver(image_of(copy)) as confined:
        for pda in native, confined:
            pda.launch("tetris")
            pda.tap("Marathon")
        for _key in range(100):
            key = random.choice(["left", "right", "up", "down", "space"])
            for pda in native, confined:
                pda.press(key)
                pda.wait(0.1)
            assert np.array_equal(confined.frame(), native.frame())
            assert confined.tones() == native.tones()
        assert native.node("Score").value


def test_an_image_of_an_earlier_release_runs():
    with Driver(SAMPLES / "formats" / "memo-1.rom") as pda:
        pda.launch("memo")
        pda.tap("New")
        pda.type("Ferry")
        pda.tap("Done")
        assert pda.node("Ferry").role == "item"
