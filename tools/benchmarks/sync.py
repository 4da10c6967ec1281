"""What a sync costs: the first, the next after one edit, and its histories while typing."""

import asyncio
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from socket import create_server
from statistics import median
from time import process_time

import click
import msgspec
from click.testing import CliRunner

from device import Random
from device.cli import palmtop
from device.hosts.desktop.storage.backup import stored_records
from device.hosts.desktop.storage.database import Database
from device.hosts.desktop.storage.folder import DataFolder
from device.hosts.desktop.sync.pairing import PairedFolder, link_to
from device.hosts.web.server.http import serving
from device.system.records.record import Address, Record
from device.system.records.trash import without_discarded
from device.testing import Driver

from ..wiretap import Wiretap
from .crowded import time_events
from .keyboard_player import APPS
from .reporting import progress

_FEW, _MANY = 1000, 10_000
_WORDS = 60  # In each memo, which makes about 400 characters.


@click.command()
@click.option("--rounds", type=click.IntRange(min=1), default=3, help="Syncs of each size.")
@click.option("--keys", type=click.IntRange(min=1), default=1000, help="Letters typed of each.")
def command(rounds: int, keys: int) -> None:
    """A first sync against a restore, the bytes after one edit, and typing, on disk."""
    seconds = defaultdict[tuple[str, int], list[float]](list)
    with tempfile.TemporaryDirectory() as scratch:
        for number in progress(range(rounds), "Syncing"):
            for count in _FEW, _MANY:
                root = Path(scratch, f"{number}-{count}")
                for title, taken in _first_sync(root, count):
                    seconds[title, count].append(taken)
        for title in dict.fromkeys(title for title, _count in seconds):
            few, many = (median(seconds[title, count]) * 1000 for count in (_FEW, _MANY))
            sizes = f"{few:.0f} ms for {_FEW:,} memos, {many:.0f} ms for {_MANY:,}"
            click.echo(f"{title}: {sizes} ({many / few:.1f} times as long).")
        click.echo(f"After one edit among {_MANY:,}, {_bytes_after_an_edit(root)} bytes cross.")
        plain, synced = _typing(Path(scratch), keys)
    more = f"{synced / plain - 1:.1%} more"
    click.echo(f"A letter takes {plain * 1e6:.0f} µs, and {synced * 1e6:.0f} with sync ({more}).")


def _first_sync(root: Path, count: int) -> Iterator[tuple[str, float]]:
    """The memos are stored as by the release before sync, so they have no histories yet."""
    cloud, backup = root / "cloud", root / "backup.rom"
    cloud.mkdir(parents=True)
    _fill(root / "full", count)
    _run(root / "full", "export", "--with-data", "-o", backup)
    yield "Restore", _run(root / "restored", "install", "--with-data", backup)
    yield "First sync, giving", _run(root / "full", "sync", cloud)
    yield "First sync, taking", _run(root / "empty", "sync", cloud)
    _run(root / "full", "export", "--with-data", "-o", backup)
    yield "Restore with histories", _run(root / "again", "install", "--with-data", backup)


def _fill(data: Path, count: int) -> None:
    random, records = Random.seeded("memos"), {}
    words = ["".join(random.choice("etaoinshrdlu") for _ in range(6)) for _word in range(2000)]
    for place in range(1, count + 1):
        entry = {"place": place, "item": " ".join(random.choice(words) for _ in range(_WORDS))}
        records[Address("memo", f"memos/{place}")] = Record(1, msgspec.json.encode(entry))
    data.mkdir()
    with closing(Database(data / "device.db")) as database:
        database.write(records, restores=0)


def _run(data: Path, *arguments: object) -> float:
    started = process_time()
    result = CliRunner().invoke(palmtop, [*map(str, arguments), "--data", str(data)])
    if result.exit_code:
        raise click.ClickException(result.output)
    return process_time() - started


def _bytes_after_an_edit(root: Path) -> int:
    with Driver(APPS / "memo", data=root / "full") as pda:
        pda.launch("memo")
        pda.tap(pda.nodes("item")[0])
        pda.type("x")
    return asyncio.run(_live_sync(root / "full", root / "empty"))


async def _live_sync(caller: Path, served: Path) -> int:
    """All that `palmtop sync URL` sends and receives, with HTTP's and the WebSocket's share."""
    folder = PairedFolder(DataFolder(served), {"memo": ["memos"]}, print)
    before, listener = stored_records(DataFolder(served), print), create_server(("127.0.0.1", 0))
    async with serving(listener, {}, folder=folder):
        with Wiretap(listener.getsockname()[1]) as tap:
            await asyncio.to_thread(_run, caller, "sync", link_to(tap.url, folder.key()))
    after = without_discarded(stored_records(DataFolder(served), print))
    if sum(at.key.startswith("memos/") and one != before[at] for at, one in after.items()) != 1:
        raise click.ClickException("The edit did not arrive.")
    return tap.size


def _typing(root: Path, keys: int) -> tuple[float, float]:
    """In turns, into Memo as it is and into a copy that does not sync."""
    descriptor = shutil.copytree(APPS / "memo", root / "memo") / "app.toml"
    descriptor.write_text(descriptor.read_text("utf-8").replace("sync =", "# sync ="), "utf-8")
    with (
        Driver(root / "memo", data=root / "plain") as plain,
        Driver(APPS / "memo", data=root / "synced") as synced,
    ):
        seconds: dict[Driver, list[float]] = {plain: [], synced: []}
        for pda in seconds:
            pda.launch("memo")
            pda.tap("New")
        for number in range(keys):
            for pda, taken in seconds.items():
                taken.append(time_events(pda, partial(pda.type, "pack the tent "[number % 14])))
    return median(seconds[plain]), median(seconds[synced])
