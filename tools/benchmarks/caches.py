"""What each cache on the way from an app's files to its first frame saves."""

import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from statistics import median

import click

from device.hosts.desktop.apps.bytecode import BytecodeCache
from device.hosts.desktop.apps.reading import read_folder
from device.packages.bundle import Bundle
from device.packages.loader import compile_source
from device.packages.textfiles import decode_source

from .keyboard_player import APPS
from .reporting import table

_RUNS = 15


@click.command()
def command() -> None:
    """CPU time for Tetris's code, catalog, icon and digest, without and with their caches."""
    warm = read_folder(APPS / "tetris")
    sources = [
        (decode_source(data, path), path)
        for path, data in warm.files.items()
        if path.endswith(".py")
    ]
    with tempfile.TemporaryDirectory() as folder:
        cache = BytecodeCache(Path(folder))
        compiled = _milliseconds(lambda: [compile_source(*source) for source in sources])
        cached = _milliseconds(lambda: [cache.compile(*source) for source in sources])
    rows = [["Compile every module", compiled, cached]]
    reads: dict[str, Callable[[Bundle], object]] = {
        "Read the German catalog": lambda bundle: bundle.catalog("de"),
        "Read the icon": Bundle.icon,
        "Hash the files": lambda bundle: bundle.digest,
    }
    rows += [[title, *_cold_and_warm(read, warm)] for title, read in reads.items()]
    click.echo(table(["Work for Tetris", "Without its cache", "With it"], rows))


def _cold_and_warm(read: Callable[[Bundle], object], warm: Bundle) -> tuple[str, str]:
    cold = [Bundle(warm.files, warm.origin) for _run in range(_RUNS)]
    return _milliseconds(lambda: read(cold.pop())), _milliseconds(lambda: read(warm))


def _milliseconds(work: Callable[[], object]) -> str:
    seconds = timeit.repeat(work, timer=time.process_time, repeat=_RUNS, number=1)
    return f"{median(seconds) * 1000:.2f} ms"
