"""Keeps a record that was damaged, or put back from a copy, from counting as an edit."""

from msgspec.structs import replace

from ..system.alarms.schedule import ALARMS_KEY
from ..system.records.record import Address, RecordCache
from ..system.records.trash import Records
from . import parts
from .history import Head, Item, id_of, touched
from .merge import first_stamps
from .shelf import Shelf, is_item_key

REPAIR = "fix:"  # How the name of a repair's run begins.


def rewind(cache: RecordCache, at: Address, copy: Records) -> None:
    """Each part that the record has lost gets the stamp that it had in `copy`, or else the lowest.

    A touch then takes the item to the other devices, and one that has a newer value sends it back.
    If the user has edited the part by then, its `gap` makes that a conflict.
    """
    shelf, earlier = (Shelf(at.owner, (), one, "") for one in (cache, RecordCache(copy)))
    is_alarms = at.key == ALARMS_KEY
    for key in filter(is_item_key, shelf.stored_keys() if is_alarms else [at.key]):
        if (held := shelf.held(key)) is None:
            continue
        history, record = held.history, cache.records[shelf.at(key)]
        values = (alarm := shelf.alarm_of(key, history)) | parts.split(record.data)
        older, stamps = first_stamps(values), {}
        if (old := earlier.held(key)) and old.history.id == history.id:
            older |= old.history.stamps
        for name, stamp in history.stamps.items():
            if parts.is_alarm(name) != is_alarms or stamp.digest == parts.digest(values.get(name)):
                stamps[name] = stamp
            elif name in older:
                stamps[name] = replace(older[name], gap=(older[name].count, stamp.count))
        # The repair is a run of its own. Its name is the same however often it is worked out.
        run = REPAIR + id_of(history, stamps)[len(REPAIR) :]
        heads = touched(history.heads, Head(1, run, "touch"))
        shelf.see(history.heads)
        history = replace(history, heads=heads, version=record.version, stamps=stamps)
        shelf.hold(key, Item(history, record.data, alarm))
