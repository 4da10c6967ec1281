"""The store port, on IndexedDB."""

from collections.abc import Collection, Mapping

from ....runtime.ports import StoreChange
from ....system.records import Address, Record
from .database import Database

_TABLE = "records"


class BrowserStore:
    def __init__(self, database: Database) -> None:
        self.was_restored = False
        self._database = database
        self._was_behind = False

    def read(self) -> dict[Address, Record]:
        return {Address(*key): record for key, record in self._database.read(_TABLE).items()}

    def write(self, changes: Mapping[Address, Record | None]) -> None:
        if not self.was_restored:  # Until it restarts, the machine holds the replaced records.
            self._database.write(_TABLE, changes.items())

    def restore(self, owners: Collection[str], records: Mapping[Address, Record]) -> None:
        """Replaces all that these owners have, in one transaction."""
        dropped = dict.fromkeys(address for address in self.read() if address.owner in owners)
        self.write({**dropped, **records})
        self.was_restored = True

    def poll(self) -> StoreChange | None:
        if self.was_restored:
            self.was_restored = False
            return "restored"
        was_behind, self._was_behind = self._was_behind, self._database.is_behind
        if self._database.is_behind:
            self._database.flush()
        return "saving again" if was_behind and not self._database.is_behind else None

    def close(self) -> None:
        pass
