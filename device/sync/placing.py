"""Puts what a merge has brought into an app's records, and what it has replaced into the Trash."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from ..core.matching import common_ends
from ..system.records import trash
from ..system.records.record import ITEM, Address, Record, key_in_collection
from . import parts
from .history import Item
from .merge import Outcome
from .shelf import Shelf, record_of


class News(NamedTuple):
    """What a merge did to one app's items."""

    added: int = 0
    changed: int = 0
    removed: int = 0
    conflicts: int = 0


def place(shelf: Shelf, outcome: Outcome, now: datetime) -> News:
    new_ones = (item for item_id, item in outcome.items.items() if item_id not in shelf.items)
    conflicts = sum(item.history.origin is not None for item in new_ones)
    wanted, lost, alarms = _assign_keys(shelf, outcome), dict[Address, Record](), dict(shelf.alarms)
    added = removed = 0
    for key, item in wanted.items():
        at, held, new = shelf.at(key), shelf.held(key), record_of(item) if item else None
        source, old = (held and shelf.find(key, held)) or (at, None)
        added, removed = added + bool(new and not old), removed + bool(old and not new)
        if old and not (new and _is_same(old, new)):
            lost[at] = old
        alarm, name = item.alarm if item else {}, key_in_collection(key)
        if alarm != (shelf.alarm_of(key, held.history) if held else {}):
            alarms.pop(name, None)
            alarms |= {name: joined} if (joined := parts.join_alarm(alarm, name)) else {}
        if new != old:
            shelf.cache.put_all({source: None, at: new})
        if held:
            shelf.release(key, held.history)
    for item in outcome.items.values():
        if item.data is None:
            shelf.mark(item)
    for key, item in wanted.items():
        if item:
            shelf.unmark(item.history.id)
            shelf.hold(key, item)
    shelf.store_alarms(alarms)
    outvoted = {shelf.at(shelf.keys[id_]): record_of(one) for id_, one in outcome.outvoted.items()}
    for records in _without_drafts(shelf, lost), outvoted:
        shelf.cache.put_all(trash.discard(records, shelf.cache.records, now))
    if wanted:
        _rank(shelf)
    return News(added, len(lost) - removed, removed, conflicts)


def _assign_keys(shelf: Shelf, outcome: Outcome) -> dict[str, Item | None]:
    """What each key that the merge affects is to hold."""
    keys = {item_id: shelf.keys[item_id] for item_id in outcome.items if item_id in shelf.keys}
    wanted = dict[str, Item | None].fromkeys(keys.values())
    keys |= {heir: keys.pop(former) for former, heir in outcome.heirs.items()}
    for item_id, item in outcome.items.items():
        if item.data is not None:
            key = keys.get(item_id, item.history.key)
            while item_id not in keys and (key in wanted or _is_taken(shelf, key)):
                key += f"-{item_id[:6]}"
            wanted[key] = item
    return wanted


def _is_taken(shelf: Shelf, key: str) -> bool:
    is_stored = shelf.at(key) in shelf.cache.records or shelf.at(f"{key}~1") in shelf.cache.records
    return is_stored or shelf.has_history(key) or key_in_collection(key) in shelf.alarms


def _rank(shelf: Shelf) -> None:
    """Items that were added apart may have one place. Their ids then give the order."""
    by_place = defaultdict[tuple[str, int], list[tuple[str, Item]]](list)
    for item_id, key in shelf.keys.items():
        if (item := shelf.items.get(item_id)) and (number := parts.place_of(item.data or b"")):
            by_place[key.partition(ITEM)[0], number].append((key, item))
    for key, item in (pair for pairs in by_place.values() if len(pairs) > 1 for pair in pairs):
        ranked = replace(item, data=parts.with_rank(item.data or b"", item.history.id))
        if ranked.data != item.data and shelf.at(key) in shelf.cache.records:
            shelf.cache.put(shelf.at(key), record_of(ranked))
            shelf.hold(key, ranked)


def _without_drafts(shelf: Shelf, lost: dict[Address, Record]) -> dict[Address, Record]:
    """A live sync replaces a text at each pause in the typing, which would flood the Trash."""
    records = shelf.cache.records
    thrown = trash.contents(records, next(iter(lost)).owner) if lost else []
    before = {one.origin: records[one.address] for one in reversed(thrown)}
    return {
        at: old
        for at, old in lost.items()
        if not (
            at in before and at in records and _grew(before[at], old) and _grew(old, records[at])
        )
    }


def _grew(old: Record, new: Record) -> bool:
    """Whether the only difference is text that was put in, at one place in each field."""
    first, second = dict(parts.content(old.data)), dict(parts.content(new.data))
    is_alike = old.version == new.version and first.keys() == second.keys()
    return is_alike and all(_is_within(first[name], second[name]) for name in first)


def _is_within(old: bytes, new: bytes) -> bool:
    shared = sum(common_ends(old.decode("latin-1"), new.decode("latin-1")))
    return old == new or (old.startswith(b'"') and shared == len(old))


def _is_same(one: Record, other: Record) -> bool:
    return one.version == other.version and parts.content(one.data) == parts.content(other.data)
