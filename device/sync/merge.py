"""The merge of one app's items. Whichever side runs it, the same items come out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from . import parts
from .history import (
    Head,
    History,
    Item,
    NewHead,
    Origin,
    Seen,
    Stamp,
    has_seen,
    id_of,
    knows_of,
    touched,
)
from .parts import CONFLICT, Parts


class Side(msgspec.Struct):
    seen: Seen
    items: Mapping[str, Item]  # By id, as is everything here.


class Outcome(msgspec.Struct):
    """What changes on my side."""

    items: dict[str, Item] = {}
    # For an item of mine, the new one that continues it and takes its key, so that a screen stays.
    heirs: dict[str, str] = {}
    outvoted: dict[str, Item] = {}  # Their versions, for the Trash.
    is_mixed: bool = False  # Whether an item is now as neither side had it.


def merge(mine: Side, theirs: Side, new_head: NewHead) -> Outcome:
    outcome, made = Outcome(), dict[str, Item]()
    for item_id, item in theirs.items.items():
        if (own := mine.items.get(item_id)) is None:
            outcome.items[item_id] = item
        elif not has_seen(mine.seen, item.history.heads):
            pair = _Pair(_Version(own, mine.seen), _Version(item, theirs.seen), new_head)
            outcome.items[item_id] = pair.merged
            outcome.is_mixed |= pair.is_mixed
            if pair.second:
                made[pair.second.history.id] = pair.second
            if pair.is_theirs_outvoted:
                outcome.outvoted[item_id] = item
    outcome.items = {id_: made[id_] for id_ in made if id_ not in mine.items} | outcome.items
    new = [one for id_, one in outcome.items.items() if id_ not in mine.items and _lives(one)]
    if seconds := [item.history for item in new if item.history.origin]:
        _settle_seconds(seconds, mine, outcome, new_head)
    if firsts := [item for item in new if not item.history.origin]:
        _settle_twins(firsts, mine, theirs, outcome, new_head)
    return outcome


def first_stamps(values: Mapping[str, bytes]) -> dict[str, Stamp]:
    """Every device gives these values the same stamps, and any change replaces them."""
    return {name: Stamp(0, "", parts.digest(value), False) for name, value in values.items()}


def marker(item_id: str, new_head: NewHead) -> Item:
    return Item(History(item_id, (new_head("delete"),)))


class _Version:
    """One side's version of an item."""

    def __init__(self, item: Item, seen: Seen) -> None:
        self.item, self.history, self.seen = item, item.history, seen
        self.values = {} if item.data is None else parts.split(item.data) | item.alarm

    def heads_left_by(self, other: "_Version") -> Iterator[Head]:
        """A head goes only if the other side has seen it, and has replaced it."""
        for head in self.history.heads:
            if head in other.history.heads or not has_seen(other.seen, [head]):
                yield head

    def lost_to(self, other: "_Version", values: Parts) -> dict[str, Stamp]:
        """The changes that are missing from `values`, although the other side never saw them."""
        return {
            name: stamp
            for name, stamp in self.history.stamps.items()
            if parts.is_content(name)
            and self.values.get(name) != values.get(name)
            and not knows_of(other.history, other.seen, name, stamp)
        }


class _Pair:
    """Merges two versions of one item. A conflict of texts makes a `second` item."""

    def __init__(self, mine: _Version, theirs: _Version, new_head: NewHead) -> None:
        self.second: Item | None = None
        self.is_theirs_outvoted = self.is_mixed = False
        self._mine, self._theirs, self._new_head = mine, theirs, new_head
        left = {*mine.heads_left_by(theirs), *theirs.heads_left_by(mine)}
        heads, kinds = tuple(sorted(left)), {head.kind for head in left}  # Theirs has news.
        living = [one for one in (mine, theirs) if _lives(one.item)]
        if living and ("edit" in kinds or "delete" not in kinds):
            self.merged = self._merge(living, heads)
        else:
            self.merged = Item(History(mine.history.id, heads))

    def _merge(self, living: list[_Version], heads: tuple[Head, ...]) -> Item:
        # Only the app could merge the fields of two versions of its record.
        version = max(one.history.version for one in living)
        newest = [one for one in living if one.history.version == version]
        stamps, values = _highest(newest)
        data = next((one.item.data for one in newest if one.values == values), None)
        if data is None:
            data, self.is_mixed = parts.join(values), True
            values = parts.split(data) | _alarm_in(values)
        key = min(one.history.key for one in living)
        history = replace(newest[0].history, heads=heads, key=key, stamps=stamps)
        if len(living) > 1:
            self._keep_losers(history, values)
        if self.second and CONFLICT not in values:
            touch, mark = self._new_head("touch"), history.id.encode()
            stamps[CONFLICT] = Stamp(touch.count, touch.run, parts.digest(mark), False)
            data = parts.join(values | {CONFLICT: mark})
            history = replace(history, heads=touched(heads, touch))
        elif stamps != self._theirs.history.stamps:
            # They may have seen all of this and lost it to a deletion, so it must count as news.
            history = replace(history, heads=touched(heads, self._new_head("touch")))
        return Item(history, data, _alarm_in(values))

    def _keep_losers(self, merged: History, values: Parts) -> None:
        losers = []
        for one, other in (self._mine, self._theirs), (self._theirs, self._mine):
            lost, is_older = one.lost_to(other, values), one.history.version < merged.version
            if texts := {name: stamp for name, stamp in lost.items() if stamp.is_text or is_older}:
                losers.append((texts, one))
            self.is_theirs_outvoted = len(lost) > len(texts)  # Their turn is the last.
        if not losers:
            return
        losers.sort(key=lambda loser: min(loser[0].values()))
        first = losers[0][1]
        kept, lost = first.values | {CONFLICT: values.get(CONFLICT, merged.id.encode())}, {}
        for texts, one in losers:
            kept |= {name: one.values[name] for name in texts if name in one.values}
            lost |= texts
        history = History(
            id_of(merged.id, sorted(_changes(lost))),
            (self._new_head("touch"),),
            merged.key,
            first.history.version,
            first_stamps(kept),
            Origin(merged.id, lost),
        )
        self.second = Item(history, parts.join(kept), _alarm_in(kept))


def _highest(versions: list[_Version]) -> tuple[dict[str, Stamp], Parts]:
    stamps: dict[str, Stamp] = {}
    values: dict[str, bytes | None] = {}
    for one in versions:
        for name, stamp in one.history.stamps.items():
            if name not in stamps or stamp > stamps[name]:
                stamps[name], values[name] = stamp, one.values.get(name)
    for one in versions:  # A gap stays until the change that ends it has come back.
        for name, stamp in one.history.stamps.items():
            if stamp.gap > stamps[name].gap and stamp.gap[1] != stamps[name].count:
                stamps[name] = replace(stamps[name], gap=stamp.gap)
    for name in parts.SHOWN:  # A side that has cancelled an alarm has the stamps, but no words.
        for one in versions:
            values[name] = values.get(name) or one.values.get(name)
    return stamps, {name: value for name, value in values.items() if value is not None}


def _settle_seconds(new: list[History], mine: Side, outcome: Outcome, new_head: NewHead) -> None:
    """The second item of a conflict continues mine, if it was my text that lost.

    If my side has since replaced the text that lost, the second item is no longer needed.
    """
    kept = defaultdict[str, set[tuple[str, int, str]]](set)
    for item in mine.items.values():
        if origin := item.history.origin:
            kept[origin.id].update(_changes(origin.lost))
    for second in new:
        assert second.origin
        first_id, lost = second.origin.id, second.origin.lost
        if (first := mine.items.get(first_id)) is None:
            continue
        held = _changes(first.history.stamps)
        if _changes(lost) <= held and first_id in outcome.items and _lives(first):
            outcome.heirs[first_id] = second.id
        elif (
            all(knows_of(first.history, mine.seen, name, lost[name]) for name in lost)
            and _changes(lost).isdisjoint(kept[first_id] | held)
            and not second.is_edited
        ):
            outcome.items[second.id] = marker(second.id, new_head)


def _settle_twins(
    new: list[Item], mine: Side, theirs: Side, outcome: Outcome, new_head: NewHead
) -> None:
    """Equal items that were made apart under one key become one: that with the lower id."""
    keys = {item.history.key for item in new}
    by_content = {
        _likeness(item): item.history
        for item in mine.items.values()
        if item.history.key in keys and _lives(item) and not item.history.origin
    }
    keys = {own.key for own in by_content.values()}
    for item in new:
        other = item.history
        if other.key not in keys or (own := by_content.pop(_likeness(item), None)) is None:
            continue
        is_unknown = own.id not in theirs.items and not has_seen(theirs.seen, own.heads)
        if is_unknown and (own.is_edited or other.is_edited):
            outcome.items[max(own.id, other.id)] = marker(max(own.id, other.id), new_head)
        if own.id in outcome.items and not _lives(outcome.items[own.id]):
            outcome.heirs[own.id] = other.id


def _changes(stamps: Mapping[str, Stamp]) -> set[tuple[str, int, str]]:
    return {(name, stamp.count, stamp.run) for name, stamp in stamps.items()}


def _likeness(item: Item) -> tuple[object, ...]:
    return item.history.key, item.history.version, *parts.content(item.data or b"")


def _lives(item: Item) -> bool:
    return item.data is not None


def _alarm_in(values: Parts) -> Parts:
    return {name: value for name, value in values.items() if parts.is_alarm(name)}
