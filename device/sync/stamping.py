"""Brings the histories up to date with what an app has saved.

It happens at each save, so that a copy or a backup knows which changes came after it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ..system.records.record import ITEM, Address, Record, item_key, unreadable_origin
from . import parts
from .history import IN_USE, History, Item, Stamp, id_of, touched
from .merge import first_stamps, marker
from .shelf import Shelf, checksum, is_item_key

_MOST_STAMPS = 2 * parts.MOST_FIELDS


def save(shelf: Shelf, changes: Mapping[Address, Record | None]) -> None:
    """It reads only the histories of the items that have changed."""
    for field in shelf.collections:
        # Stored first, they get the same ids on every device, and a marker if they are deleted.
        if defaults := shelf.defaults_in(changes, field):
            shelf.cache.put_all(defaults)
            shelf.learn({IN_USE + field})
            changes = {**dict.fromkeys(defaults), **changes}
    records, alarms = shelf.cache.records, shelf.alarms_after(changes)
    keys = {at.key for at in changes if is_item_key(at.key)}
    if alarms is not shelf.alarms:
        names = (
            name for name in {*alarms, *shelf.alarms} if alarms.get(name) != shelf.alarms.get(name)
        )
        keys.update(item_key(field, name) for name in names for field in shelf.collections)
    without_history = (key for key in keys if not shelf.has_history(key))
    if any(shelf.at(key) in records and shelf.is_declared(key) for key in without_history):
        survey(shelf)
    shelf.cache.put_all(changes)
    shelf.alarms = alarms
    if any(record is None and at.key.isidentifier() for at, record in changes.items()):
        survey(shelf)  # A former field has become items, as it may have on another device.
    set_aside = {unreadable_origin(at) for at, record in changes.items() if record}
    for key in sorted(keys):
        if record := records.get(at := shelf.at(key)):
            _stamp(shelf, key, record)
        elif at in changes and at not in set_aside and (held := shelf.held(key)):
            _delete(shelf, key, held.history)


def survey(shelf: Shelf) -> None:
    """Reads every history, and stamps what an older release or another program has stored."""
    doubtful = shelf.read_all()
    _adopt(
        shelf, sorted(filter(shelf.is_declared, {*shelf.stored_keys()} - {*shelf.keys.values()}))
    )
    for key, record in doubtful.items():
        _stamp(shelf, key, record)


def _adopt(shelf: Shelf, keys: Sequence[str]) -> None:
    """An item with no history gets its id from its content, so equal ones are one item."""
    heads = (shelf.new_head("touch"),) if keys else ()
    repeats = Counter[str]()
    for key in keys:
        record, alarm = shelf.cache.records[shelf.at(key)], shelf.alarm_of(key, None)
        values, (field, _slash, name) = parts.split(record.data), key.partition(ITEM)
        is_numbered = name.partition("-")[0].encode() == values.get(parts.PLACE)  # As by `add`.
        likeness = id_of(field if is_numbered else key, record.version, parts.content_among(values))
        while (
            item_id := id_of(likeness, repeats[likeness])
        ) in shelf.items or item_id in shelf.keys:
            repeats[likeness] += 1
        history = History(item_id, heads, key, record.version, first_stamps(values | alarm))
        shelf.hold(key, Item(history, record.data, alarm))


def _stamp(shelf: Shelf, key: str, record: Record) -> None:
    """Stamps the parts that differ from what the item's history knows of them."""
    held = shelf.held(key)
    if not (held or shelf.is_declared(key)):
        return
    old = held.history if held else None
    values = (alarm := shelf.alarm_of(key, old)) | parts.split(record.data)
    if old and record.version < old.version:  # An older app has put another item in its place.
        shelf.release(key, old)
        old = None
    elif old and len(old.stamps.keys() | values) > _MOST_STAMPS:  # Its fields come and go.
        _delete(shelf, key, old)
        old = None
    stamps = dict(old.stamps) if old else {}
    changed = [name for name in {**stamps, **values} if _has_changed(name, values, stamps)]
    if old and held and held.checksum == checksum(record):
        changed = list(filter(parts.is_alarm, changed))
    is_edit = not old or record.version != old.version or any(map(parts.is_content, changed))
    if old and not (changed or is_edit):
        shelf.hold(key, Item(old, record.data, alarm))
        return
    shelf.see(old.heads if old else ())
    head, choices = shelf.new_head("edit" if is_edit else "touch"), shelf.choices(key)
    for name in changed:
        is_text = name in values and parts.is_text(name, values[name], choices)
        gap = stamps[name].gap if name in stamps else (0, 0)
        stamps[name] = Stamp(head.count, head.run, parts.digest(values.get(name)), is_text, gap)
    history = old or History(id_of(head.run, head.count), (head,), key)
    heads = (head,) if is_edit else touched(history.heads, head)
    history = replace(history, heads=heads, version=record.version, stamps=stamps)
    shelf.hold(key, Item(history, record.data, alarm))


def _delete(shelf: Shelf, key: str, history: History) -> None:
    shelf.release(key, history)
    shelf.mark(marker(history.id, shelf.new_head))


def _has_changed(name: str, values: parts.Parts, stamps: Mapping[str, Stamp]) -> bool:
    if name in values or not parts.is_alarm(name):
        return name not in stamps or stamps[name].digest != parts.digest(values.get(name))
    # The clock drops an old answer, and its alarm with it. That must not reach another device.
    answer = stamps.get(parts.ANSWERED)
    return name == parts.WHEN and stamps[name].digest not in (-1, answer and answer.digest)
