"""Fetches Deno and the libraries with the user's own pip, and npm's packages with Deno."""

import importlib.util
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from subprocess import PIPE, STDOUT
from typing import NamedTuple

from ...core.errors import PalmtopError
from . import archives, deno
from .cache import cached
from .progress import FETCHED, Report

PYTHON_VERSION = "3.14"
_FOR_PYODIDE = "--platform=pyemscripten_2026_0_wasm32", f"--python-version={PYTHON_VERSION}"
_PYODIDE_FILES = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("pyodide-lock.json", "python_stdlib.zip"),
)
_LINES_OF_REASON = 3
_SECONDS_BETWEEN_REPORTS = 0.2


class Pin(NamedTuple):
    name: str
    version: str
    megabytes: int  # Roughly, for the progress bar.
    sha256: str  # Of the wheel, or of the `npm_files` joined. Spaces separate alternatives.
    npm_files: tuple[str, ...] = ()  # What is used of a package that comes from npm.


DENO = Pin(
    "deno",
    "2.9.9",
    43,
    "f7ecb463b29d75a766566ef8cb70b1c0ca22985c99e6039fcf1155157eaf3cd1 "  # Linux, x86-64
    "f693a51b9181a30ec4d5c93dbe56783663a0557ba2c7cba45115cbf35d1d48bc "  # Linux, ARM
    "11b9e12f11afccf78349357ac350db09f48e0c2573a81cc917e8557b513a3c71 "  # macOS, x86-64
    "587a79f0ea985e6515b4955c6cb03afd634ee7c4e4ac9eca068dc5b37bd0e69b "  # macOS, ARM
    "76e2b0446b16010c93a6e21c7f690d6111056e9f072bcb2dc21731fe1654d22b",  # Windows, x86-64
)
PYODIDE = Pin(
    "pyodide",
    "314.0.7",  # 314.0.8 lacks a guard against a crash on iOS 18, which is WebKit's bug 293113.
    14,
    "8a669d0d8ad80e07060daac19c7fbe08c6e9d28fa531c13baadeb57d7cd319c4",
    _PYODIDE_FILES,
)
# Only a served page carries it. Each module stands after those that it imports.
CIPHERS = Pin(
    "@noble/ciphers",
    "2.5.0",
    0,
    "e96684bb293c502195485c4fd7eecb59a58131296b35e95428d6025714e5de33",
    ("utils.js", "_poly1305.js", "_arx.js", "salsa.js", "LICENSE"),
)
WHEELS = (
    Pin("numpy", "2.6.0rc1", 5, "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"),
    Pin("msgspec", "0.23.0", 1, "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Pin("polib", "1.2.0", 1, "1c77ee1b81feb31df9bca258cbc58db1bbb32d10214b173882452c73af06d62d"),
    Pin(
        "pytiled-parser",
        "2.2.9",
        0,
        "37f73d31950bf4d02ee3bda59f3d6123c55194dc8d8e876821dd2080af5f1f91",
    ),
    Pin("attrs", "26.1.0", 0, "c647aa4a12dfbad9333ca4e71fe62ddc36f4e63b2d260a37a8b83d2f043ac309"),
    Pin(
        "typing-extensions",
        "4.16.0",
        0,
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
    ),
)
_IN_ORDER = DENO, PYODIDE, *WHEELS, CIPHERS


def fetch(pin: Pin, report: Report) -> Path:
    """The folder in the cache with the package's files."""
    name = pin.name.rpartition("/")[2]
    return cached(name, [pin.sha256.encode()], partial(_unpack, pin, report))


def fetch_deno(report: Report) -> Path:
    """The program. It is no dependency, so that who needs only the built-in apps never gets it."""
    return fetch(DENO, report) / ("deno.exe" if sys.platform == "win32" else "deno")


def _unpack(pin: Pin, report: Report, folder: Path) -> None:
    download = _download_from_npm if pin.npm_files else _download_wheel
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        files = download(pin, Path(scratch), report)
    if pin is DENO:
        (path,) = (path for path in files if ".data/scripts/" in path)
        (program := folder / Path(path).name).write_bytes(files[path])
        program.chmod(0o755)
    else:
        archives.write_tree(folder, files)


def _download_wheel(pin: Pin, scratch: Path, report: Report) -> dict[str, bytes]:
    if importlib.util.find_spec("pip") is None:
        raise PalmtopError(
            f"Fetching {pin.name} needs pip, which this Python lacks. Run: {sys.executable} "
            "-m ensurepip"
        )
    command = [
        *(sys.executable, "-P", "-m", "pip", "download", f"{pin.name}=={pin.version}"),
        *(() if pin is DENO else _FOR_PYODIDE),
        *("--no-deps", "--only-binary=:all:", "--quiet", "--disable-pip-version-check"),
        *("--retries=1", f"--dest={scratch}"),
    ]
    _run(pin, command, {**os.environ, "TMPDIR": str(scratch)}, scratch, report)
    wheel = next(scratch.glob("*.whl"))
    _check(pin, wheel.read_bytes())
    return archives.unzip(wheel)


def _download_from_npm(pin: Pin, scratch: Path, report: Report) -> dict[str, bytes]:
    """Deno follows npm's settings, and runs none of a package's scripts."""
    command = [str(fetch_deno(report)), "cache", "--no-config", "--no-lock", "--quiet"]
    env = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, **deno.QUIET}
    env |= {"DENO_DIR": str(scratch), "RUST_BACKTRACE": "0"}  # One would hide the reason.
    _run(pin, [*command, f"npm:{pin.name}@{pin.version}"], env, scratch, report)
    found = {file.name: file for file in scratch.rglob(f"{pin.name}/{pin.version}/*")}
    files = {name: found[name].read_bytes() for name in pin.npm_files if name in found}
    _check(pin, b"".join(files.values()))
    return files


def _run(
    pin: Pin, command: Sequence[str], env: Mapping[str, str], scratch: Path, report: Report
) -> None:
    """The client downloads into `scratch`, so the size of that tells how far it is."""
    earlier = sum(one.megabytes for one in _IN_ORDER[: _IN_ORDER.index(pin)])
    total = sum(one.megabytes for one in _IN_ORDER)
    with subprocess.Popen(command, env=env, stdout=PIPE, stderr=STDOUT, errors="replace") as client:
        while client.returncode is None:
            report(int(FETCHED * (earlier + min(_megabytes(scratch), pin.megabytes)) / total))
            with suppress(subprocess.TimeoutExpired):
                complaint, _none = client.communicate(timeout=_SECONDS_BETWEEN_REPORTS)
    if client.returncode:
        reason = " ".join(complaint.strip().splitlines()[-_LINES_OF_REASON:])
        raise PalmtopError(
            f"{pin.name} {pin.version} could not be fetched. Other people's apps and web pages "
            "need the network once. Check the connection, and the mirror or proxy of "
            f"{'npm' if pin.npm_files else 'pip'}. ({reason})"
        )


def _megabytes(folder: Path) -> float:
    with suppress(OSError):  # The client moves files as we look.
        return sum(file.stat().st_size for file in folder.rglob("*")) / 1e6
    return 0


def _check(pin: Pin, data: bytes) -> None:
    if sha256(data).hexdigest() not in pin.sha256.split():
        raise PalmtopError(
            f"The download of {pin.name} {pin.version} is not the one that Palmtop expects: its "
            "SHA-256 differs. Check the mirror of npm and pip."
        )
