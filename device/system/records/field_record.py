"""A field of `Saved` that is stored as one record."""

from collections.abc import Sequence
from typing import Any

from .codec import ENCODING_ERRORS, Codec, fingerprint, unsavable
from .record import WHOLE, Address, Migration, Record, RecordCache
from .unknown_fields import UnknownFields


class FieldRecord:
    def __init__(
        self,
        record_cache: RecordCache,
        address: Address,
        kind: Any,
        migrations: Sequence[Migration] = (),
    ) -> None:
        self.read_errors: dict[str, Exception] = {}  # Why its record was set aside at loading.
        self._address = address
        self._record_cache = record_cache
        self._codec = Codec(kind, migrations)
        self._default: Record | None = None
        self._saved_fingerprint: bytes | None = None
        self._unknown: UnknownFields | None = None
        self._original: Record | None = None  # The record with unknown fields, until set aside.

    def load(self, default: Any) -> Any:
        try:
            self._default = self._codec.record_of(default)
        except ENCODING_ERRORS as error:
            raise unsavable(self._address.key, error) from error
        self._saved_fingerprint = fingerprint(default)
        value = default

        def read(record: Record) -> None:
            nonlocal value
            value, self._unknown, is_outdated = self._codec.read(record)
            self._original = record if self._unknown else None
            self._saved_fingerprint = None if is_outdated else fingerprint(value)

        self.read_errors = self._record_cache.load(self._address, read)
        return value

    def prepare(self, value: Any) -> dict[Address, Record | None]:
        """The records to write, if any. Write them, or else drop this object."""
        try:
            if (new_fingerprint := fingerprint(value)) == self._saved_fingerprint:
                return {}
            record = self._codec.checked_record_of(value)
        except ENCODING_ERRORS as error:
            raise unsavable(self._address.key, error) from error
        self._saved_fingerprint = new_fingerprint
        changes: dict[Address, Record | None] = {}
        if self._unknown:
            data, placed = self._unknown.encode(value)
            record = record._replace(data=data)
            if self._original and not self._unknown.are_all_in(placed):
                changes[self._record_cache.free_aside(self._address, WHOLE)] = self._original
                self._original = None
        if record != self._record_cache.records.get(self._address, self._default):
            changes[self._address] = record
        return changes
