"""Stored state: versioned JSON records, and the keys that they are kept under."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count, takewhile
from typing import Annotated, Any, NamedTuple
from urllib.parse import quote, unquote

import msgspec

Migration = Callable[[Any], Any]

_SET_ASIDE = "~"
# Loading restores no record that has one of these marks, or the Trash's.
WHOLE = f"{_SET_ASIDE}whole"
DAMAGED = f"{_SET_ASIDE}damaged"
# A collection has a record `FIELD/KEY` for each item, and counts its additions in `FIELD#`.
ITEM = "/"
COUNTER = "#"
CHOICES = "#choices"  # If it syncs: which fields of its items hold strings that are no text.
DEFAULTS = "#defaults"  # If it syncs: the records that its items had before its first change.


class Address(NamedTuple):
    owner: str
    key: str


class Record(NamedTuple):
    version: int
    data: bytes


class StoredRecord(msgspec.Struct):
    """A record with its address, as images and recordings hold it."""

    owner: str
    key: str
    version: Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]
    data: bytes


def to_list(records: Mapping[Address, Record]) -> list[StoredRecord]:
    return [StoredRecord(*address, *record) for address, record in sorted(records.items())]


def from_list(stored: Iterable[StoredRecord]) -> dict[Address, Record]:
    return {Address(one.owner, one.key): Record(one.version, one.data) for one in stored}


class RecordCache:
    """Every record on the device, and the changes that have not yet been sent to the store."""

    def __init__(self, records: Mapping[Address, Record]) -> None:
        self.records = dict(records)
        self.changes: dict[Address, Record | None] = {}

    def put(self, address: Address, record: Record | None) -> None:
        if self.records.get(address) == record:
            return
        self.changes[address] = record
        if record is None:
            del self.records[address]
        else:
            self.records[address] = record

    def put_all(self, records: Mapping[Address, Record | None]) -> None:
        for address, record in records.items():
            self.put(address, record)

    def owned_by(self, owner: str) -> dict[Address, Record]:
        return {at: record for at, record in self.records.items() if at.owner == owner}

    def replace_owned(self, owner: str, records: Mapping[Address, Record]) -> None:
        for address in self.owned_by(owner).keys() - records.keys():
            self.put(address, None)
        self.put_all(records)

    def in_use_by(self, owner: str) -> dict[Address, Record]:
        return {at: one for at, one in self.owned_by(owner).items() if not is_set_aside(at)}

    def set_aside(self, address: Address, mark: str = _SET_ASIDE) -> None:
        """Moves a record to a key that nothing writes to."""
        self.put(self.free_aside(address, mark), self.records[address])
        self.put(address, None)

    def free_aside(self, address: Address, mark: str) -> Address:
        return next(at for at in _aside_addresses(address, mark) if at not in self.records)

    def load(self, address: Address, read: Callable[[Record], object]) -> dict[str, Exception]:
        """Gives `read` the record, if there is one. If that raises, the record is set aside.

        It then returns the error, under the record's key.
        A record that another release set aside is restored, unless a new one has been written.
        """
        source = address if address in self.records else self._last_set_aside(address)
        if source is None:
            return {}
        record = self.records[source]
        try:
            read(record)
        except Exception as error:  # A migration may fail in any way on unexpected data.
            if source != address:
                return {}
            self.set_aside(address)
            return {address.key: error}
        if source != address:
            self.put(address, record)
            self.put(source, None)
        return {}

    def take_changes(self) -> dict[Address, Record | None]:
        changes, self.changes = self.changes, {}
        return changes

    def _last_set_aside(self, address: Address) -> Address | None:
        taken = list(takewhile(self.records.__contains__, _aside_addresses(address, _SET_ASIDE)))
        return taken[-1] if taken else None


def _aside_addresses(address: Address, mark: str) -> Iterator[Address]:
    return (address._replace(key=f"{address.key}{mark}{number}") for number in count(1))


def is_set_aside(address: Address) -> bool:
    return _SET_ASIDE in address.key


def unreadable_origin(address: Address) -> Address | None:
    """Where a record was before it was set aside as unreadable; None for any other record."""
    key, mark, number = address.key.rpartition(_SET_ASIDE)
    return address._replace(key=key) if mark and number.isdecimal() else None


def item_key(field: str, key: str) -> str:
    """The key of the record of this item of this collection. A tilde would mark it as set aside."""
    return field + ITEM + quote(key, safe="").replace("~", "%7E")


def key_in_collection(record_key: str) -> str:
    return unquote(record_key.partition(ITEM)[2])


def is_field(address: Address) -> bool:
    """Whether this is a field of an app's `Saved` that is stored as one record."""
    return address.key.isidentifier() and not address.key.startswith("_")


def is_item(address: Address) -> bool:
    """Whether this is an item of a collection, which the app may delete."""
    return ITEM in address.key and not is_set_aside(address)
