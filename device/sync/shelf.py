"""One app's items and alarms, and the records that hold their histories. No app sees those."""

import re
import zlib
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import count, takewhile
from typing import TypeVar

import msgspec
from msgspec import Raw
from msgspec.json import Decoder, encode

from ..system.alarms.schedule import ALARMS_KEY
from ..system.grants import NO_CODE, stored_grants
from ..system.records.record import (
    CHOICES,
    DEFAULTS,
    ITEM,
    Address,
    Record,
    RecordCache,
    item_key,
    key_in_collection,
)
from . import parts
from .history import CODE, HIGHEST_COUNT, ITEM_KEY, Head, History, Item, Kind, Seen

T = TypeVar("T")

# What was seen is in `@sync`, an item's history in `@sync:FIELD:KEY`, and a marker in `@sync-ID`.
PREFIX = "@sync"
LEARNED_KEY = f"{PREFIX}.learned"  # The facts that this device has acted on. No image brings it.
MOST_MARKERS = 100_000

_HELD, _MARKER, _FACTS = f"{PREFIX}:", f"{PREFIX}-", f"{PREFIX}.facts"

is_item_key = re.compile(ITEM_KEY).fullmatch


class Held(msgspec.Struct, array_like=True, gc=False):
    history: History
    checksum: int  # Of the item's record, which another program may have changed since.


_SEEN, _HELD_ITEM, _HISTORY = Decoder(Seen), Decoder(Held), Decoder(History)
_ALARMS, _NAMES = Decoder(dict[str, Raw]), Decoder(frozenset[str])
_RECORDS = Decoder(dict[str, Record])


class Shelf:
    """A key here is that of an item's record, such as `memos/1`."""

    def __init__(self, owner: str, collections: Sequence[str], cache: RecordCache, run: str):
        self.collections, self.cache = collections, cache
        self._owner, self._run = owner, run
        self.seen = self._read(PREFIX, _SEEN) or {}
        self._count = max(self.seen.values(), default=0)
        self.alarms = self._read(ALARMS_KEY, _ALARMS) or {}
        self._markers: set[str] | None = None
        # By id. They are complete only after `read_all`.
        self.items: dict[str, Item] = {}
        self.keys: dict[str, str] = {}

    def at(self, key: str) -> Address:
        return Address(self._owner, key)

    def stored_keys(self) -> list[str]:
        return [at.key for at in self.cache.records if at.owner == self._owner]

    def read_all(self) -> dict[str, Record]:
        """Returns the records of the items whose histories may be out of date."""
        doubtful = {}
        for stored in self.stored_keys():
            if stored.startswith(_MARKER) and (history := self._read(stored, _HISTORY)):
                self.items[history.id] = Item(History(history.id, history.heads))
            elif stored.startswith(_HELD):
                key = stored.removeprefix(_HELD).replace(":", ITEM)
                if is_item_key(key) and (held := self.held(key)):
                    self.keys[held.history.id] = key
                    if found := self.find(key, held):
                        alarm = self.alarm_of(key, held.history)
                        self.items[held.history.id] = Item(held.history, found[1].data, alarm)
                        if alarm or checksum(found[1]) != held.checksum:
                            doubtful[key] = found[1]
        self.see(head for item in self.items.values() for head in item.history.heads)
        return doubtful

    # What has been seen.

    def new_head(self, kind: Kind) -> Head:
        if (grants := stored_grants(self._owner, self.cache.records)) and grants.digest != NO_CODE:
            self.learn({CODE + grants.digest})
        self._count = self.seen[self._run] = min(self._count + 1, HIGHEST_COUNT)
        return Head(self._count, self._run, kind)

    def see(self, heads: Iterable[Head]) -> None:
        """A stored head shows that its run was seen, so call this before one is replaced.

        That spares most saves a write of all that has been seen.
        """
        unseen = [head for head in heads if head.count > self.seen.get(head.run, 0)]
        for head in sorted(unseen):
            self.seen[head.run], self._count = head.count, max(self._count, head.count)
        if unseen:
            self.store_seen()

    def store_seen(self) -> None:
        if self.seen:
            self.cache.put(self.at(PREFIX), Record(1, encode(self.seen, order="sorted")))

    # Facts.

    def facts(self) -> frozenset[str]:
        return self._names(_FACTS)

    def learned(self) -> frozenset[str]:
        return self._names(LEARNED_KEY)

    def learn(self, facts: Set[str]) -> None:
        if new := facts - self.learned():
            for key in _FACTS, LEARNED_KEY:
                self.cache.put(self.at(key), Record(1, encode(sorted(new | self._names(key)))))

    # Items.

    def is_declared(self, key: str) -> bool:
        return key.partition(ITEM)[0] in self.collections and bool(is_item_key(key))

    def has_history(self, key: str) -> bool:
        return self.at(_held_key(key)) in self.cache.records

    def held(self, key: str) -> Held | None:
        held = self._read(_held_key(key), _HELD_ITEM)
        return held if held and held.history.key else None

    def find(self, key: str, held: Held) -> tuple[Address, Record] | None:
        """The item's record. An app that is too old to read it has set it aside."""
        records = self.cache.records
        if record := records.get(at := self.at(key)):
            return at, record
        aside = takewhile(records.__contains__, (self.at(f"{key}~{n}") for n in count(1)))
        same = (at for at in aside if checksum(records[at]) == held.checksum)
        return next(((at, records[at]) for at in same), None)

    def hold(self, key: str, item: Item) -> None:
        self.items[item.history.id], self.keys[item.history.id] = item, key
        held = Held(item.history, checksum(record_of(item)))
        self.cache.put(self.at(_held_key(key)), Record(1, encode(held)))

    def release(self, key: str, history: History) -> None:
        self.see(history.heads)
        self.items.pop(history.id, None)
        self.keys.pop(history.id, None)
        self.cache.put(self.at(_held_key(key)), None)

    def choices(self, key: str) -> frozenset[str]:
        return self._names(key.partition(ITEM)[0] + CHOICES)

    def defaults_in(
        self, changes: Mapping[Address, Record | None], field: str
    ) -> dict[Address, Record]:
        """The items that a collection had by default, if these changes are its first."""
        listed = _decoded(changes.get(self.at(field + DEFAULTS)), _RECORDS) or {}
        defaults = {self.at(item_key(field, name)): record for name, record in listed.items()}
        return {at: record for at, record in defaults.items() if at not in self.cache.records}

    # Markers.

    def mark(self, marker: Item) -> None:
        if self._markers is None:
            keys = self.stored_keys()
            self._markers = {key[len(_MARKER) :] for key in keys if key.startswith(_MARKER)}
        self._markers.add(item_id := marker.history.id)
        self.items[item_id] = marker
        self.cache.put(self.at(_MARKER + item_id), Record(1, encode(marker.history)))
        if len(self._markers) > MOST_MARKERS:
            histories = {one: self._read(_MARKER + one, _HISTORY) for one in sorted(self._markers)}
            heads = {one: history.heads if history else () for one, history in histories.items()}
            oldest = sorted(heads, key=heads.__getitem__)[: MOST_MARKERS // 10]
            self.see(head for one in oldest for head in heads[one])
            for one in oldest:
                self.unmark(one)

    def unmark(self, item_id: str) -> None:
        self.items.pop(item_id, None)
        self.cache.put(self.at(_MARKER + item_id), None)
        if self._markers:
            self._markers.discard(item_id)

    # Alarms.

    def alarm_of(self, key: str, history: History | None) -> parts.Parts:
        """An alarm belongs to the item whose key is its name, in the first collection with one."""
        if not self.alarms or (name := key_in_collection(key)) not in self.alarms:
            return {}
        named = (item_key(field, name) for field in self.collections)
        first = next((one for one in named if self.at(one) in self.cache.records), None)
        is_own = key == first or (history and parts.WHEN in history.stamps)
        return parts.split_alarm(self.alarms[name], name) if is_own else {}

    def alarms_after(self, changes: Mapping[Address, Record | None]) -> dict[str, Raw]:
        at = self.at(ALARMS_KEY)
        return (_decoded(changes[at], _ALARMS) or {}) if at in changes else self.alarms

    def store_alarms(self, alarms: dict[str, Raw]) -> None:
        if alarms != self.alarms:
            self.alarms = alarms
            self.cache.put(self.at(ALARMS_KEY), Record(1, encode(alarms)))

    def _names(self, key: str) -> frozenset[str]:
        return self._read(key, _NAMES) or frozenset()

    def _read(self, key: str, decoder: "Decoder[T]") -> T | None:
        return _decoded(self.cache.records.get(self.at(key)), decoder)


def record_of(item: Item) -> Record:
    return Record(item.history.version, item.data or b"")


def checksum(record: Record) -> int:
    return zlib.crc32(record.data, record.version & 0xFFFFFFFF)


def _decoded(record: Record | None, decoder: "Decoder[T]") -> T | None:
    try:
        return decoder.decode(record.data) if record and record.version == 1 else None
    except parts.UNREADABLE:
        return None


def _held_key(key: str) -> str:
    return _HELD + key.replace(ITEM, ":")  # With a slash it would count as an item.
