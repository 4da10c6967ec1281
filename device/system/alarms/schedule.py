"""Every app's alarms. They are one of the app's records, so backups and resets include them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..app_state import AppState
from ..records import Address, Record, RecordCache

ALARMS_KEY = "@alarms"  # No field of an app's `Saved` can have this name.

_LocalTime = Annotated[datetime, msgspec.Meta(tz=False)]


class Alarm(msgspec.Struct, frozen=True, omit_defaults=True):
    """It stays stored until it is answered, so one that a restart cuts short rings again."""

    when: _LocalTime
    text: str
    screen: Any = None  # What Go To opens, as JSON values.
    snoozed_until: _LocalTime | None = None
    going_to: bool = False  # It was answered with Go To, and its app has yet to show it.

    @property
    def due(self) -> datetime:
        return self.snoozed_until or self.when


class Entry(NamedTuple):
    owner: str
    name: str
    alarm: Alarm


class _AppAlarms(NamedTuple):
    """One app's alarms, with the record that they were read from or written to."""

    record: Record | None
    state: AppState
    alarms: dict[str, Alarm]


class Schedule:
    def __init__(self, record_cache: RecordCache) -> None:
        self.waiting: list[Entry] = []  # Soonest first, with those that are due.
        self.going_to: list[Entry] = []
        self.unreadable: list[tuple[str, Mapping[str, Exception]]] = []  # Yet to be reported.
        self._record_cache = record_cache
        self._by_owner: dict[str, _AppAlarms] = {}

    def follow(self, owners: Iterable[str]) -> None:
        """Takes up the alarms of these apps alone, and whatever has happened to their records."""
        by_owner = {owner: self._alarms_of(owner) for owner in owners}
        if by_owner != self._by_owner:
            self._by_owner = by_owner
            self._sort()

    def find(self, owner: str, name: str) -> Alarm | None:
        return self._by_owner[owner].alarms.get(name) if owner in self._by_owner else None

    def change(self, owner: str, changes: Mapping[str, Alarm | None]) -> None:
        """None removes an alarm."""
        own = self._alarms_of(owner)
        alarms = {name: alarm for name, alarm in {**own.alarms, **changes}.items() if alarm}
        if alarms != own.alarms or own is not self._by_owner.get(owner):
            own.state.save({ALARMS_KEY: alarms})
            self._by_owner[owner] = _AppAlarms(self._record_of(owner), own.state, alarms)
            self._sort()

    def request(self, owner: str, requests: Mapping[str, Alarm | None], now: datetime) -> None:
        """Carries out what an app asked for. Asking twice is the same as asking once."""
        stored, changes = self._alarms_of(owner).alarms, dict(requests)
        for name, new in requests.items():
            old = stored.get(name)
            if new and old and old.when == new.when:
                changes[name] = replace(old, text=new.text, screen=new.screen)
            elif new:
                changes[name] = new if new.when > now else None
                # An app that asks for tomorrow's alarm as it starts must not silence today's.
                if old and old.due <= now:
                    changes[f"{name}@{old.when.isoformat()}"] = old
        self.change(owner, changes)

    def _record_of(self, owner: str) -> Record | None:
        return self._record_cache.records.get(Address(owner, ALARMS_KEY))

    def _alarms_of(self, owner: str) -> _AppAlarms:
        if (own := self._by_owner.get(owner)) and own.record is self._record_of(owner):
            return own
        state = AppState(self._record_cache, owner)
        alarms = state.load(ALARMS_KEY, dict[str, Alarm], {})
        if state.set_aside:
            self.unreadable.append((owner, state.set_aside))
        return _AppAlarms(self._record_of(owner), state, alarms)

    def _entries(self) -> Iterator[Entry]:
        for owner, own in self._by_owner.items():
            yield from (Entry(owner, name, alarm) for name, alarm in own.alarms.items())

    def _sort(self) -> None:
        entries = sorted(self._entries(), key=lambda entry: entry.alarm.due)
        self.waiting = [entry for entry in entries if not entry.alarm.going_to]
        self.going_to = [entry for entry in entries if entry.alarm.going_to]


def times_only(
    records: Mapping[Address, Record], owners: Collection[str], new_owner: str
) -> dict[Address, Record]:
    """Copies of these apps' alarms for `new_owner`, which hold nothing but their times."""
    theirs = Schedule(RecordCache(records))
    theirs.follow(owners)
    blanks = {
        str(number): replace(entry.alarm, text="", screen=None)
        for number, entry in enumerate(theirs.waiting)
    }
    record_cache = RecordCache({})
    Schedule(record_cache).change(new_owner, blanks)
    return record_cache.records
