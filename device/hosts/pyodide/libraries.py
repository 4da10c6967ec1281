"""Pyodide, the standard library and the wheels, made ready to start and kept in the cache.

Compiling source is most of Pyodide's start, so every module that Palmtop uses ships as bytecode.
Those are the part `libraries`, which is all that the built-in apps need. Any other app also gets
`extras`, the rest as source, because nobody can tell what a library will import as it runs.
"""

import subprocess
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...core.errors import PalmtopError
from . import archives, deno, licences, module_packs
from .cache import cache_folder, cached
from .downloads import PYODIDE, WHEELS, fetch, fetch_deno
from .module_packs import STDLIB
from .progress import COMPILED, FETCHED, Report

JOBS = Path(__file__).with_name("jobs")

# What libraries import only when they are first used in some way.
_IMPORTED_LATE = """
    _ast_unparse _colorize _pylong _strptime _suggestions difflib tokenize
    numpy.ma numpy._core._methods numpy._core._dtype
    numpy._core._internal numpy._core.arrayprint numpy.rec unicodedata
    encodings.ascii encodings.cp437 encodings.cp1250 encodings.cp1251 encodings.cp1252
    encodings.cp1253 encodings.cp1254 encodings.cp1257
    encodings.iso8859_2 encodings.iso8859_15 encodings.latin_1 encodings.mac_roman
    encodings.unicode_escape encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be
    encodings.utf_16_le encodings.utf_32 encodings.utf_32_be encodings.utf_32_le
"""
# Other people's apps start sooner if these are compiled too.
_COMMONLY_IMPORTED = """
    base64 bisect calendar colorsys copy csv decimal fractions graphlib heapq json pprint random
    statistics string struct textwrap
"""
_PYODIDE_PARTS = {
    "loader": "pyodide.mjs",
    "emscripten": "pyodide.asm.mjs",
    "wasm": "pyodide.asm.wasm",
}
# Optimising Python's WebAssembly takes half of a job's CPU, and the job ends before it pays.
_UNOPTIMISED = "--v8-flags=--no-wasm-tier-up,--no-wasm-dynamic-tiering,--no-wasm-inlining"
_NOT_FOR_APPS = {"tests", "f2py", "_pyinstaller", "include", "_examples"}


class Libraries(NamedTuple):
    folder: Path
    report: Report

    def parts(self) -> dict[str, bytes]:
        """Each is compressed."""
        return archives.read_tree(self.folder / "parts")

    @property
    def licences(self) -> str:
        return (self.folder / "licences.txt").read_text(encoding="utf-8")

    def run_job(self, script: Path, folder: Path) -> None:
        """Runs it with the whole of the libraries."""
        run_job(script, folder, self.folder / "library", self.report)


def run_job(script: Path, folder: Path, library: Path, report: Report) -> None:
    """The job finds its input in `folder`, which it sees as /job, and writes its output there.

    `library` holds the standard library, with the others in its `site-packages`.
    """
    program, pyodide = fetch_deno(report), fetch(PYODIDE, report)
    # A comma would separate two paths, so it is doubled.
    rights = "--allow-read", "--allow-env", f"--allow-write={str(folder).replace(',', ',,')}"
    command = deno.command(program, JOBS / "run.mjs", _UNOPTIMISED, *rights)
    result = subprocess.run(
        [*command, pyodide, library, folder, script],
        env=deno.environment(program),
        capture_output=True,
        errors="replace",
    )
    if result.returncode:
        raise PalmtopError(
            f"Deno could not run Pyodide. Delete {cache_folder()} and try again.\n"
            f"{result.stderr.strip()[-2000:]}"
        )


def prepare(imported: Iterable[str], report: Report) -> Libraries:
    """`imported` names the modules that Palmtop and its own apps import."""
    wanted = sorted({*imported, *_IMPORTED_LATE.split(), *_COMMONLY_IMPORTED.split()})
    recipe = [*sorted(JOBS.parent.rglob("*.py")), JOBS / "run.mjs"]  # It has the pins too.
    inputs = " ".join(wanted).encode(), *(file.read_bytes() for file in recipe)
    return Libraries(cached("libraries", inputs, partial(_build, wanted, report)), report)


def _build(wanted: list[str], report: Report, folder: Path) -> None:
    pyodide = fetch(PYODIDE, report)
    wheels: dict[str, bytes] = {}
    for pin in WHEELS:
        wheels |= archives.read_tree(fetch(pin, report))
    (folder / "licences.txt").write_text(licences.notices(wheels), encoding="utf-8")
    sources = archives.unzip(pyodide / "python_stdlib.zip")
    sources |= {f"site-packages/{path}": wheels[path] for path in wheels if _is_for_apps(path)}

    report(FETCHED)
    with tempfile.TemporaryDirectory() as scratch:
        job = Path(scratch)
        archives.write_tree(job / "library", sources)
        (job / "wanted.txt").write_text("\n".join(wanted))
        run_job(JOBS / "compile_libraries.py", job, job / "library", report)
        needed = archives.read_tree(job / "out")
    report(COMPILED)

    extras = {at: data for at, data in sources.items() if needed.keys().isdisjoint([at, f"{at}c"])}
    archives.write_tree(folder / "library", needed | extras)
    parts = {part: (pyodide / name).read_bytes() for part, name in _PYODIDE_PARTS.items()}
    parts["libraries"] = archives.concatenate(module_packs.pack(_placed(needed), "libraries"))
    parts["extras"] = archives.concatenate(_placed(extras))
    archives.write_tree(folder / "parts", {n: archives.compress(data) for n, data in parts.items()})


def _placed(files: archives.Files) -> dict[str, bytes]:
    return {f"{STDLIB}/{path}": data for path, data in files.items()}


def _is_for_apps(path: str) -> bool:
    return path.endswith((".py", ".so")) and _NOT_FOR_APPS.isdisjoint(path.split("/"))
