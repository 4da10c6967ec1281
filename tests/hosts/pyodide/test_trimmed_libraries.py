"""Libraries import some modules only in mid-use, and a page of built-in apps must have those."""

import gzip
import json
import marshal
from io import BytesIO

import pytest

from device.hosts.desktop.apps import library
from device.hosts.pyodide import archives, libraries, program
from device.hosts.pyodide.module_packs import STDLIB
from device.packages import image
from device.packages.image import Image
from tests.samples import BLANK, write_app
from tests.soaking import scaled
from tests.tours import ROOT

EXERCISE = """
import sys
sys.path.remove("/lib/python314.zip")  # The page has no whole standard library to fall back on.

import json
from datetime import datetime

from device import Random, decode_text
from device.core.events import Launch
from device.hosts.web.browser.startup import WORDING
from device.packages import image
from device.runtime.loop import Runtime
from device.runtime.memory import memory_ports
from moves import Gremlin

with open("/job/apps.rom", "rb") as file:
    apps = image.unpack(file, "apps").bundles
for app in apps:
    app.is_trusted = True
faults = []
runtime = Runtime(memory_ports(WORDING, apps), faults.append)
runtime.boot(entropy=1)
for app in apps:
    app.check()
    gremlin = Gremlin(app.id, Random.seeded(1))
    for _move in range(1 if app.id == "tiny" else MOVES):
        for step in gremlin.move(runtime.machine.session.info.id, "", runtime.nodes()):
            if isinstance(step, int):
                runtime.advance(min(step, 20))
            elif not isinstance(step, str):
                runtime.post(step)
        runtime.spoken_nodes()
    runtime.post(Launch(app.id))
image.pack(image.Image(apps, records=runtime.ports.store.read()))
datetime.strptime("2000 May", "%Y %B")
texts = [decode_text("5 €".encode(name)) for name in ("utf-8-sig", "utf-16", "utf-32")]
texts += [decode_text(b"5 \\x80", f"cp{page}") for page in (1250, 1252, 1253, 1254, 1257)]
texts += [decode_text(b"5 \\x88", "cp1251")]
errors = {fault.traceback.splitlines()[-1] for fault in faults}
with open("/job/outcome.json", "w") as file:
    json.dump({"texts": texts, "errors": sorted(errors)}, file)
"""


def files_of(part):
    """By their paths within the standard library, with each packed module as a file again."""
    files = archives.separate(gzip.decompress(part))
    pack = BytesIO(files.pop("/packs/libraries"))
    index, codes = marshal.load(pack), pack.read()
    header = files[f"{STDLIB}/types.pyc"][:16]
    files |= {path: header + codes[at : at + size] for path, at, size in index.values()}
    return {path.removeprefix(f"{STDLIB}/"): data for path, data in files.items()}


@pytest.mark.usefixtures("pyodide")
def test_random_input_faults_and_old_encodings_need_no_module_that_is_left_out(tmp_path):
    built_in = library.bundled()
    prepared = libraries.prepare(program.imported_modules(built_in), print)
    shipped = files_of(prepared.parts()["libraries"])
    archives.write_tree(tmp_path / "lib", shipped)
    broken = library.read_source(write_app(tmp_path / "app", f"{BLANK}\nprnt(1)")).bundles
    files = {
        "apps.rom": image.pack(Image([*built_in, *broken])),
        "moves.py": (ROOT / "device/testing/moves.py")
        .read_bytes()
        .replace(b"from ..", b"from device."),
        "exercise.py": f"MOVES = {scaled(150)}{EXERCISE}".encode(),
    }
    archives.write_tree(tmp_path, program.device_files() | files)
    libraries.run_job(tmp_path / "exercise.py", tmp_path, tmp_path / "lib", print)
    assert json.loads((tmp_path / "outcome.json").read_bytes()) == {
        "texts": ["5 €"] * 9,
        "errors": ["NameError: name 'prnt' is not defined. Did you mean: 'print'?"],
    }
