"""The store's automatic copies: taking them, reading them, and choosing which to drop."""

from collections.abc import Collection
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from ....core.errors import PalmtopError
from ....sync.rewinding import rewind
from ....system.records.record import DAMAGED, Address, Record, RecordCache, unreadable_origin
from ....system.records.trash import Records, is_discarded, without_discarded
from ..files import replacing
from ..numbered_files import Series
from .database import DamagedError, Database, StoreError, UnavailableError
from .folder import DataFolder

COPIES_KEPT = 3


class Copies:
    def __init__(self, folder: DataFolder) -> None:
        self._series = Series(folder.backups, "device", ".db")

    def exist(self) -> bool:
        return bool(self._series.newest_first())

    def newest(self) -> dict[Address, Record] | None:
        """The newest copy that opens. Older ones stand in for its damaged records."""
        for path in self._series.newest_first():
            with suppress(StoreError), _open(path) as copy:
                self.mend(records := RecordCache(copy.read()), copy.damaged())
                return records.records
        return None

    def mend(self, records: RecordCache, damaged: Collection[Address]) -> set[Address]:
        """Replaces each from the newest copy that has it undamaged. Returns those that none has."""
        left = set(damaged)
        for path in self._series.newest_first():
            copy = _undamaged_records(path) if left else {}
            found, left = sorted(left & copy.keys()), left - copy.keys()
            for address in found:  # An item's history, which rewinding reads, sorts before it.
                records.set_aside(address, DAMAGED)
                records.put(address, copy[address])
                rewind(records, address, copy)
        for address in left:
            rewind(records, address, {})
        return left

    def take(self, database: Database) -> None:
        """It leaves out the Trash. One equal to the last is not taken, to push no older one out."""
        with suppress(PalmtopError, StoreError):
            stored = database.read()
            if without_discarded(stored) != self.newest():
                with replacing(self._series.next()) as scratch:
                    database.copy_to(scratch, dict.fromkeys(filter(is_discarded, stored)))
                self._drop_old(stored, database.damaged())

    def forget(self, owners: Collection[str], stored: Records) -> None:
        """Gives every copy these apps' present records, so that none holds what they threw away.

        A copy keeps its version of a record that the store has set aside as unreadable.
        """
        present = {at: one for at, one in without_discarded(stored).items() if at.owner in owners}
        unreadable = set(map(unreadable_origin, stored))
        for path in self._series.newest_first():
            with suppress(PalmtopError, UnavailableError, OSError):
                try:
                    with replacing(path) as scratch, _open(path) as copy:
                        old = {at for at in copy.read() if at.owner in owners} - unreadable
                        copy.copy_to(scratch, {**dict.fromkeys(old), **present})
                except DamagedError:  # It can give nothing back, and may still hold the text.
                    path.unlink()

    def _drop_old(self, stored: Records, damaged: Collection[Address]) -> None:
        """An old copy stays while it is the newest that has something the store has lost."""
        losses_in = cache(lambda path: _losses(_undamaged_records(path), stored, damaged))
        paths = self._series.newest_first()
        for index, path in enumerate(paths[COPIES_KEPT:], COPIES_KEPT):
            if all(any(loss in losses_in(p) for p in paths[:index]) for loss in losses_in(path)):
                with suppress(OSError):
                    path.unlink()


def _losses(copy: Records, stored: Records, damaged: Collection[Address]) -> set[Address | str]:
    """What the copy could give back: whole owners, and records that became unreadable.

    A single missing record is no loss, because apps delete records.
    """
    losses: set[Address | str] = {at for at in damaged if at in copy}
    losses |= {at.owner for at in copy} - {at.owner for at in stored}
    for aside in stored.keys() - copy.keys():
        origin = unreadable_origin(aside)
        if origin and origin in copy and copy[origin] != stored[aside]:
            losses.add(aside)
    return losses


def _undamaged_records(path: Path) -> Records:
    with suppress(StoreError), _open(path) as copy:
        damaged = copy.damaged()
        return {at: record for at, record in copy.read().items() if at not in damaged}
    return {}


def _open(path: Path) -> closing[Database]:
    return closing(Database(path, "frozen"))
