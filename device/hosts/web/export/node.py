"""Runs one of `pyodide_jobs` in Pyodide, under Node.js."""

import subprocess
from pathlib import Path

from ....core.errors import PalmtopError
from .downloads import find_program

JOBS = Path(__file__).with_name("pyodide_jobs")


def run_job(
    script: Path, *, pyodide: Path, stdlib: Path, site_packages: Path, folder: Path
) -> None:
    """The job finds its input in `folder`, which it sees as /job, and writes its output there."""
    arguments = JOBS / "run.mjs", pyodide, stdlib, site_packages, folder, script
    result = subprocess.run(
        [find_program("node"), *arguments], capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        raise PalmtopError(
            "Node.js could not run Pyodide. It must be version 20 or newer. If it is, delete "
            f"{pyodide.parent.parent} and try again.\n{result.stderr.strip()[-2000:]}"
        )
