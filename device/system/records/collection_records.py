"""A field of `Saved` that is a `Collection`, stored as one record for each item."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import Any

import msgspec

from ...core.collection import Collection, Contents, Entry, contents_of
from .choices import choices_in
from .codec import ENCODING_ERRORS, Codec, fingerprint, unsavable
from .field_record import FieldRecord
from .record import (
    CHOICES,
    COUNTER,
    DEFAULTS,
    ITEM,
    WHOLE,
    Address,
    Migration,
    Record,
    RecordCache,
    is_item,
    is_set_aside,
    item_key,
    key_in_collection,
    unreadable_origin,
)
from .unknown_fields import UnknownFields

_Changes = dict[Address, Record | None]


class CollectionRecords:
    """A save looks only at the items that the app has set, deleted or had the chance to edit."""

    def __init__(
        self,
        record_cache: RecordCache,
        address: Address,
        item_kind: Any,
        migrations: Sequence[Migration] = (),
        key_ending: str = "",
    ) -> None:
        """Only a collection that syncs has a `key_ending`."""
        self._key_ending = key_ending
        self._choices = choices_in(item_kind) if key_ending else []
        self.read_errors: dict[str, Exception] = {}  # By the key of each record that was set aside.
        self._record_cache = record_cache
        self._address = address
        self._codec = Codec(Entry[item_kind], [partial(_migrate_item, m) for m in migrations])
        self._counter = FieldRecord(record_cache, self._beside(COUNTER), int)
        self._last_place = 0
        self._changed: set[str] = set()  # Shared with the collection that was last saved.
        self._fingerprints: dict[str, bytes | None] = {}  # Of every item, as last saved.
        self._defaults: _Changes = {}  # Written only along with the first change.
        self._displaced: _Changes = {}
        self._unknown = UnknownFields()  # Of all items, since an object may move between them.
        self._placed: dict[str, set[int]] = {}  # In each item, the objects with unknown fields.
        self._originals: dict[Address, tuple[Record, UnknownFields]] = {}

    def load(self, default: Collection[Any]) -> Collection[Any]:
        collection = Collection[Any]()
        contents = contents_of(collection)
        contents.changed, contents.key_ending = self._changed, self._key_ending
        contents.last_place = self._counter.load(0)
        self.read_errors |= self._counter.read_errors
        for address in sorted(set(self._stored_items())):
            self._load_item(address, contents)
        self._take_in_plain_record(contents)
        _sort(contents)
        if not contents.last_place:
            collection.update(default)
            self._defaults = self.prepare(collection)
        return collection

    def reload(self, collection: Collection[Any], keys: Iterable[str]) -> None:
        """Takes up the records with these keys, which a sync has changed. Save before that."""
        changed = {self._address._replace(key=key) for key in keys}
        is_in_use = self._beside(COUNTER) in changed
        if not ((changed := set(filter(self._is_own, changed))) or is_in_use):
            return
        contents = contents_of(collection)
        unstored = set(filter(is_item, self._defaults))  # They go, as they would at a launch.
        self._defaults = {at: one for at, one in self._defaults.items() if at not in unstored}
        for address in sorted(changed | unstored):
            key = key_in_collection(address.key)
            for known in contents.entries, self._fingerprints, self._placed:
                known.pop(key, None)
            contents.shared.discard(key)
            self._originals.pop(address, None)
            self._load_item(address, contents)
        _sort(contents)

    def prepare(self, collection: Any) -> _Changes:
        """The records to write or delete, if any. Do so, or else drop this object."""
        if not isinstance(collection, Collection):
            remedy = f"it is a {type(collection).__name__} now. Assign a Collection(...) to it"
            raise unsavable(self._address.key, TypeError(remedy))
        contents = contents_of(collection)
        if contents.changed is not self._changed:  # The app has put another collection here.
            contents.changed = self._changed = {*contents.entries, *self._fingerprints}
            contents.key_ending = self._key_ending
        changes: _Changes = {}
        for key in sorted(self._changed.union(self._edited(contents))):
            try:
                changes |= self._prepare_item(key, contents.entries.get(key))
            except ENCODING_ERRORS as error:
                raise unsavable(f"{self._address.key}[{key!r}]", error) from error
        self._changed.clear()
        self._last_place = contents.last_place = max(self._last_place, contents.last_place)
        changes |= self._counter.prepare(self._last_place) | self._displaced
        if changes:
            changes = self._defaults | changes | self._keep_whole()
            if self._choices:
                changes[self._beside(CHOICES)] = Record(1, msgspec.json.encode(self._choices))
            items = filter(is_item, self._defaults)
            first = {key_in_collection(at.key): self._defaults[at] for at in items}
            if first and self._key_ending:
                changes[self._beside(DEFAULTS)] = Record(1, msgspec.json.encode(first))
            self._defaults, self._displaced = {}, {}
        return changes

    def holds(self, collection: Collection[Any]) -> bool:
        return contents_of(collection).changed is self._changed

    def peek(self, address: Address, record: Record) -> Iterator[Any]:
        """The item that was stored at this address, if it is this field's and can be read."""
        if self._is_own(address):
            with suppress(Exception):  # A migration may fail in any way on unexpected data.
                yield self._codec.read(record).value.item

    def put_back(self, address: Address, record: Record, collection: Collection[Any]) -> str:
        """Adds the item under its old key or, if another has that, under a new one."""
        entry, unknown, _is_outdated = self._codec.read(record)
        if unknown:
            self._unknown.merge(unknown)
        if (key := key_in_collection(address.key)) in collection:
            return collection.add(entry.item)
        collection[key] = entry.item
        return key

    def _stored_items(self) -> Iterator[Address]:
        """Those that were set aside as unreadable are included, since they may be readable now."""
        for address in self._record_cache.owned_by(self._address.owner):
            if address.key.startswith(self._address.key + ITEM):
                origin = unreadable_origin(address) or address
                if not is_set_aside(origin):
                    yield origin

    def _is_own(self, address: Address) -> bool:
        return is_item(address) and address.key.startswith(self._address.key + ITEM)

    def _beside(self, ending: str) -> Address:
        return self._address._replace(key=self._address.key + ending)

    def _address_of(self, key: str) -> Address:
        return Address(self._address.owner, item_key(self._address.key, key))

    def _load_item(self, address: Address, contents: Contents[Any]) -> None:
        key = key_in_collection(address.key)

        def read(record: Record) -> None:
            if self._address_of(key) != address:
                raise ValueError("its key is not properly escaped")
            entry, unknown, is_outdated = self._codec.read(record)
            # To other devices, writing it anew would be an edit, which outlives their deletion.
            is_outdated = is_outdated and not self._key_ending
            contents.entries[key] = entry
            if entry.conflict:
                contents.marked.add(key)
            contents.last_place = max(contents.last_place, entry.place)
            self._fingerprints[key] = None if is_outdated else fingerprint(entry)
            if is_outdated:
                self._changed.add(key)
            if unknown:
                self._unknown.merge(unknown)
                self._placed[key] = unknown.encode(entry)[1]
                self._originals[address] = record, unknown

        self.read_errors |= self._record_cache.load(address, read)

    def _take_in_plain_record(self, contents: Contents[Any]) -> None:
        """Adds the items of the list or dict that another release keeps in this field."""
        cache = self._record_cache
        found: list[tuple[str | None, int, msgspec.Raw]] = []

        def read(record: Record) -> None:
            self._codec.check_version(record)
            old = msgspec.json.decode(record.data, type=list[msgspec.Raw] | dict[str, msgspec.Raw])
            pairs = old.items() if isinstance(old, dict) else [(None, item) for item in old]
            found.extend((key, record.version, item) for key, item in pairs)
            contents.last_place += 1  # Even if it is empty, it takes the default's place.

        self.read_errors |= cache.load(self._address, read)
        cache.put(self._address, None)
        for key, version, item in found:
            while key is None and self._address_of(str(contents.last_place)) in cache.records:
                contents.last_place += 1
            address = self._address_of(str(contents.last_place) if key is None else key)
            if key in contents.entries:
                del contents.entries[key]
                self._displaced[cache.free_aside(address, WHOLE)] = cache.records[address]
            entry = Entry(contents.last_place, item)
            cache.put(address, Record(version, msgspec.json.encode(entry)))
            self._load_item(address, contents)
            contents.last_place += 1

    def _edited(self, contents: Contents[Any]) -> Iterator[str]:
        for key in contents.shared - self._changed:
            try:
                if fingerprint(contents.entries[key]) != self._fingerprints[key]:
                    yield key
            except ENCODING_ERRORS:  # Preparing the item reports it.
                yield key

    def _prepare_item(self, key: str, entry: Entry[Any] | None) -> _Changes:
        if entry is None:
            self._placed.pop(key, None)
            self._fingerprints.pop(key, None)
            return {self._address_of(key): None}
        record = self._codec.checked_record_of(entry)
        self._fingerprints[key] = fingerprint(entry)
        if self._unknown:
            data, self._placed[key] = self._unknown.encode(entry)
            record = record._replace(data=data)
        return {self._address_of(key): record}

    def _keep_whole(self) -> _Changes:
        """Sets aside the first records of the items whose unknown fields have lost their place."""
        placed = set[int]().union(*self._placed.values())
        lost = [at for at, (_, fields) in self._originals.items() if not fields.are_all_in(placed)]
        return {self._record_cache.free_aside(at, WHOLE): self._originals.pop(at)[0] for at in lost}


def _sort(contents: Contents[Any]) -> None:
    order = attrgetter("place", "conflict", "rank")  # Rivals stand next to each other.
    contents.entries = dict(sorted(contents.entries.items(), key=lambda pair: order(pair[1])))


def _migrate_item(migrate: Migration, entry: dict[str, Any]) -> dict[str, Any]:
    return entry | {"item": migrate(entry["item"])}
