"""Syncs a data folder from outside the device, whether or not a window is open on it.

Only one process may write the store. While a window has it, a command merges into a copy in
memory, and leaves what that has gained in `sync/`. The window merges it like any other parcel.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from ....core.errors import PalmtopError
from ....runtime.alerts import Notify
from ....runtime.unseen_launches import mend_alarms, upgrade_old_data
from ....sync import files
from ....sync.history import Parcel
from ....sync.replica import Declared, Replica
from ..apps import library
from ..files import write_whole
from ..storage import backup, recovery
from ..storage.folder import DataFolder
from ..storage.lock import exclusive_window


def new_run() -> str:
    return os.urandom(6).hex()


@contextmanager
def open_replica(folder: DataFolder, declared: Declared, notify: Notify) -> Iterator[Replica]:
    """What the block does to the replica is kept, all of it or none. No window opens meanwhile."""
    with ExitStack() as held:
        try:
            held.enter_context(exclusive_window(folder, waits=False))
            way = _in_store
        except PalmtopError:
            way = _beside_window
        with way(folder, declared, notify) as replica:
            upgrade_old_data(replica, library.bundled, datetime.now())
            replica.seen()  # Old items get their histories, which are stored before they travel.
            waiting = _inbox(folder)
            for parcel in _read(waiting):
                replica.merge(parcel, datetime.now())
            yield replica
            mend_alarms(replica, library.bundled, datetime.now())
        _remove(waiting)


def take_inbox(folder: DataFolder) -> list[Parcel]:
    """If the device stops before it has stored them, the next sync brings them again."""
    waiting = _inbox(folder)
    parcels = list(_read(waiting))
    _remove(waiting)
    return parcels


@contextmanager
def _in_store(folder: DataFolder, declared: Declared, notify: Notify) -> Iterator[Replica]:
    with recovery.writing(folder, notify) as database:
        restores, repairs = database.restores(), recovery.repairs(folder, database, notify)
        yield (replica := Replica(database.read() | repairs, declared, new_run))
        if not database.write({**repairs, **replica.take_changes()}, restores=restores):
            raise PalmtopError("A backup was restored just then. Sync again.")


@contextmanager
def _beside_window(folder: DataFolder, declared: Declared, notify: Notify) -> Iterator[Replica]:
    runs: list[str] = []

    def own_run() -> str:
        runs.append(new_run())
        return runs[-1]

    replica = Replica(backup.stored_records(folder, notify), declared, own_run)
    stored = {
        app: {run: count for run, count in seen.items() if run not in runs}
        for app, seen in replica.seen().items()
    }
    yield replica
    if replica.seen() != stored:
        write_whole(folder.sync / (new_run() + files.SUFFIX), files.pack(replica.parcel(stored)))


def _inbox(folder: DataFolder) -> list[Path]:
    with suppress(OSError):
        return [path for path in folder.sync.iterdir() if path.suffix == files.SUFFIX]
    return []


def _read(paths: list[Path]) -> Iterator[Parcel]:
    for path in paths:
        with suppress(OSError, PalmtopError):  # The other process has just taken it.
            yield files.unpack(path.read_bytes(), path.name)


def _remove(paths: list[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
