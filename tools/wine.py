"""Runs Python for Windows on this checkout, under wine. Linux only, and no part of CI.

usage: python -m tools.wine ARGUMENT...

The arguments are Python's: `-m pytest tests/cli`, or `-m device run`. It needs Debian's `wine` and
`wine64`, and `micromamba`. The first run sets up .venv/wine, which takes a few minutes.
"""

import os
import shutil
import subprocess
import sys
import tomllib

from tools.dev import CONSTRAINTS, ROOT, VENV

HOME = VENV / "wine"
WINDOWS_PYTHON = HOME / "python"
WHEELS = HOME / "wheels"
VERSION = "3.12"
# pip picks dependencies for the system that it runs on, so it would leave out Windows's own.
_FOR_TESTS = ("colorama", "editables", "hatchling", "hypothesis", "pytest", "python-xlib")


def environment() -> dict[str, str]:
    return {
        **os.environ,
        "WINEPREFIX": str(HOME / "prefix"),
        "WINEDEBUG": "-all",
        # No offers to install .NET or a browser, no debugger's window, and Python's own C library.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
        "WINEPATH": f"Z:{WINDOWS_PYTHON};Z:{WINDOWS_PYTHON / 'Library' / 'bin'}",
        # That test's library needs a DLL that wine 8 lacks.
        "PYTEST_ADDOPTS": "--ignore=tests/test_imports.py",
        # For the tests that install Palmtop.
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": f"Z:{WHEELS}",
    }


def run_python(*arguments: str) -> int:
    command = ["wine", str(WINDOWS_PYTHON / "python.exe"), *arguments]
    return subprocess.call(command, cwd=ROOT, env=environment())


def set_up() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = [*project["dependencies"], *_FOR_TESTS]
    stamp = HOME / "installed.txt"
    wanted = "\n".join([*requirements, (ROOT / CONSTRAINTS).read_text(encoding="utf-8")])
    if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    if not WINDOWS_PYTHON.exists():
        _install_python()
    subprocess.check_call(["wine", "winecfg", "-v", "win10"], env=environment())
    _install_libraries(requirements)
    stamp.write_text(wanted, encoding="utf-8")


def _install_python() -> None:
    create = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64"]
    subprocess.check_call([*create, "-c", "conda-forge", "-p", WINDOWS_PYTHON, f"python={VERSION}"])
    # wine would take `lib` for `Lib`, and wine 8 lacks both WMI's calls and CopyFile2.
    shutil.rmtree(WINDOWS_PYTHON / "lib", ignore_errors=True)
    (WINDOWS_PYTHON / "DLLs" / "_wmi.pyd").unlink()
    source = WINDOWS_PYTHON / "Lib" / "shutil.py"
    patched = source.read_bytes().replace(b'hasattr(_winapi, "CopyFile2")', b"False")
    source.unlink()  # It is a hard link into micromamba's cache.
    source.write_bytes(patched)


def _install_libraries(requirements: list[str]) -> None:
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    choice = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"]
    choice += ["-c", str(ROOT / CONSTRAINTS), "pip", *requirements]
    subprocess.check_call([*pip, "download", "--dest", WHEELS, *choice])
    site = WINDOWS_PYTHON / "Lib" / "site-packages"
    offline = ["--no-index", "--find-links", str(WHEELS), "--no-compile", "--upgrade"]
    subprocess.check_call([*pip, "install", *offline, "--target", site, *choice])
    if status := run_python("-m", "pip", "install", "--quiet", "--no-deps", "--editable", "."):
        raise subprocess.CalledProcessError(status, "pip under wine")


def main(arguments: list[str]) -> int | str:
    if not arguments:
        return __doc__
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        return f"Install {' and '.join(missing)} first."
    try:
        set_up()
    except subprocess.CalledProcessError as error:
        return f"Cannot set up {HOME}: {error}"
    return run_python(*arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
