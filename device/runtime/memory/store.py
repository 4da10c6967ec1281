"""Records that last as long as the process."""

from collections.abc import Mapping

from ...system.records import Address, Record
from ..ports import StoreChange


class MemoryStore:
    def __init__(self) -> None:
        self._records: dict[Address, Record] = {}

    def read(self) -> dict[Address, Record]:
        return dict(self._records)

    def write(self, changes: Mapping[Address, Record | None]) -> None:
        for address, record in changes.items():
            if record is None:
                self._records.pop(address, None)
            else:
                self._records[address] = record

    def poll(self) -> StoreChange | None:
        return None

    def close(self) -> None:
        pass
