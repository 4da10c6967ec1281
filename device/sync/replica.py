"""A device's records, with the histories that let them merge with another device's."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime

from ..system.grants import note_visitors
from ..system.records.record import COUNTER, Address, Record, RecordCache, is_item
from . import stamping
from .history import CODE, IN_USE, OWNER, Head, Parcel, Seen, State, has_seen, of_kind
from .merge import Side, merge
from .placing import News, place
from .rewinding import REPAIR
from .shelf import PREFIX, Shelf

Changes = Mapping[Address, Record | None]
Declared = Mapping[str, Sequence[str]]  # For each app's id, the collections that it syncs.
NewRun = Callable[[], str]  # A name of up to 16 characters that no device has ever used.


class Replica(RecordCache):
    """Any call may change the records. Store all that `take_changes` gives, or none of it."""

    def __init__(self, records: Mapping[Address, Record], declared: Declared, new_run: NewRun):
        super().__init__(records)
        self.declared = declared
        self.mixed: set[str] = set()  # The apps in which a merge has made one item of two versions.
        self._new_run = new_run
        self._shelves: dict[str, Shelf] = {}
        self._surveyed: set[Shelf] = set()
        self._with_history = {at.owner for at in records if is_history(at)}

    def write(self, changes: Changes) -> None:
        """Takes in what the apps have saved."""
        by_owner = defaultdict[str, dict[Address, Record | None]](dict)
        for at, record in changes.items():
            if record != self.records.get(at):
                by_owner[at.owner][at] = record
        for owner, own in by_owner.items():
            if self.declared.get(owner) or owner in self._with_history:
                stamping.save(self._shelf(owner), own)
            else:
                self.put_all(own)

    def forget(self, owners: Collection[str]) -> None:
        """These apps start afresh, as on a new device, so that no other device loses anything."""
        for owner in owners:
            own = self.in_use_by(owner)
            self.put_all({at: None for at in own if is_history(at) or is_item(at)})
            self._shelves.pop(owner, None)

    def seen(self) -> dict[str, Seen]:
        owners = sorted(filter(_is_app, {*self.declared, *self._with_history}))
        return {owner: dict(seen) for owner in owners if (seen := self._whole_shelf(owner).seen)}

    def parcel(self, since: Mapping[str, Seen] = {}) -> Parcel:
        """All that a device lacks which has seen that much."""
        parcel = {}
        for owner, seen in self.seen().items():
            shelf, known = self._whole_shelf(owner), since.get(owner, {})
            items = (shelf.items[item_id] for item_id in sorted(shelf.items))
            news = [one for one in items if not (known and has_seen(known, one.history.heads))]
            parcel[owner] = State(seen, news, known, shelf.facts())
        return parcel

    def merge(self, parcel: Parcel, now: datetime) -> dict[str, News]:
        """Returns the news of each app that has any. `now` only dates what goes to the Trash."""
        news = {owner: self._merge(owner, state, now) for owner, state in parcel.items()}
        return {owner: one for owner, one in news.items() if any(one)}

    def _merge(self, owner: str, state: State, now: datetime) -> News:
        shelf = self._whole_shelf(owner)
        mine = Side(dict(shelf.seen), shelf.items)
        # A command beside a window repairs a damaged record only in its own copy of the store.
        since = {run: count for run, count in state.since.items() if not run.startswith(REPAIR)}
        if any(mine.seen.get(run, 0) < count for run, count in since.items()):
            return News()  # It was made for this device as it was before a restore or a reset.
        theirs = Side(state.seen, {item.history.id: item for item in state.items})
        facts = state.facts - shelf.learned()
        if digests := of_kind(CODE, facts):
            note_visitors(owner, digests, self)
        for field in filter(str.isidentifier, of_kind(IN_USE, facts)):
            if (counter := Address(owner, field + COUNTER)) not in self.records:
                self.put(counter, Record(1, b"1"))  # The app then drops its default items.
        shelf.learn(facts)
        shelf.see(Head(count, run, "touch") for run, count in state.seen.items())
        outcome = merge(mine, theirs, shelf.new_head)
        if outcome.is_mixed:
            self.mixed.add(owner)
        if outcome.items:
            shelf.store_seen()  # The merge may replace heads of this very run.
        return place(shelf, outcome, now)

    def _shelf(self, owner: str) -> Shelf:
        collections = self.declared.get(owner, ())
        if (shelf := self._shelves.get(owner)) is None or shelf.collections != collections:
            shelf = self._shelves[owner] = Shelf(owner, collections, self, self._new_run())
            self._with_history.add(owner)
        return shelf

    def _whole_shelf(self, owner: str) -> Shelf:
        if (shelf := self._shelf(owner)) not in self._surveyed:
            self._surveyed.add(shelf)
            stamping.survey(shelf)
        return shelf


def is_history(address: Address) -> bool:
    return address.key.startswith(PREFIX)


def without_history(records: Mapping[Address, Record]) -> dict[Address, Record]:
    return {at: record for at, record in records.items() if not is_history(at)}


def _is_app(owner: str) -> bool:
    return re.fullmatch(OWNER, owner) is not None
