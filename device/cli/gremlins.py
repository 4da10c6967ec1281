"""palmtop gremlins"""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from ..core.errors import PalmtopError
from ..hosts.desktop.apps import installed, library
from ..hosts.desktop.file_transfer import read_start
from ..hosts.desktop.files import user_path, write_whole
from ..hosts.desktop.numbered_files import unused
from ..hosts.desktop.storage import backup
from ..hosts.desktop.storage.folder import DataFolder
from ..packages.bundle import Bundle, merged
from ..runtime.file_transfer import LARGEST_FILE
from ..runtime.recording.format import HEADER, encode
from ..system.faults import AppError
from ..testing.gremlins import Outcome, run_gremlins
from ..testing.shrinking import shrink
from .options import available_apps, suggest, warn


@click.command(short_help="Try an app with random input.")
@click.argument("app")
@click.option("--seed", default=0, metavar="N", show_default=True, help="Fixes the whole run.")
@click.option("--events", default=10_000, type=click.IntRange(1), metavar="N", show_default=True)
@click.option("--start-from", metavar="DIR", help="Start from a copy of this data folder.")
@click.option(
    "--file",
    "paths",
    multiple=True,
    type=user_path,
    metavar="PATH",
    help="A file for the app to import, or a folder of them. It may be given again.",
)
def command(
    app: str, seed: int, events: int, start_from: str | None, paths: tuple[Path, ...]
) -> None:
    """Try APP with random pen and key input, with no window and on scratch data."""
    apps, records, imports = available_apps(), None, [*_named_files(paths)]
    if start_from:
        folder = DataFolder.choose(start_from)
        records = backup.copied_records(folder, warn)
        apps = merged(apps, installed.read_all(folder, warn, tidy=False))
        imports += (file for file in _files_in(folder.files) if len(file[1]) <= LARGEST_FILE)
    for bundle in library.resolve(app, apps).bundles:
        if records is not None and all(address.owner != bundle.id for address in records):
            warn(f"{start_from} holds no saved data for {bundle.id}.")
        started = time.perf_counter()
        with click.progressbar(
            length=events, label=bundle.id, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as progress:
            outcome = run_gremlins(
                bundle,
                seed=seed,
                events=events,
                on_progress=progress.update,
                records=records,
                imports=imports,
            )
        rate = outcome.events / (time.perf_counter() - started)
        click.echo(f"{outcome.events:,} events, {rate:,.0f} a second.")
        click.echo(f"Screens reached: {', '.join(outcome.reached) or 'none'}")
        click.echo(f"Screens missed: {', '.join(outcome.missed) or 'none'}")
        _conclude(outcome, bundle, seed, start_from)


def _named_files(paths: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where rights are lacking)
            yield path.name, read_start(path)
        elif files := _files_in(path):
            yield from files
        else:
            raise PalmtopError(f"{path} has no file to import. Name a file, or a folder of files.")


def _files_in(folder: Path) -> list[tuple[str, bytes]]:
    paths = (path for path in folder.glob("[!.]*") if path.is_file())
    return [(path.name, read_start(path)) for path in sorted(paths)]


def _conclude(outcome: Outcome, bundle: Bundle, seed: int, start_from: str | None) -> None:
    if outcome.fault is None:
        click.echo("No fault found.")
        return
    if outcome.recording:
        preamble, steps = shrink(outcome.recording, outcome.fault, bundle)
        path = unused(Path(), f"gremlins-{bundle.id}-{seed}", ".rec")
        write_whole(path, HEADER + encode(preamble + steps))
        click.echo(f"Shrunk to {len(steps)} events. To see it:")
        suggest("palmtop", "replay", str(path.absolute()))
        if start_from:
            name = bundle.descriptor.name
            click.echo(f"It holds the saved data of {name} and of Prefs from {start_from}.")
    raise AppError(f"{outcome.fault.app_id} failed after {outcome.events:,} events.", outcome.fault)
