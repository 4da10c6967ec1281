"""Every app's alarms. They are one of the app's records, so backups and resets include them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..records.app_state import AppState
from ..records.record import Address, Record, RecordCache

ALARMS_KEY = "@alarms"  # No field of an app's `Saved` can have this name.
LONGEST_TEXT = 1000  # No more of it is shown.
MOST_ALARMS = 200  # That a foreign app may have waiting.
SNOOZE = timedelta(minutes=5)
# The end of summer time sets the clock back an hour. After a larger step it must have been wrong.
CLOCK_SLACK = timedelta(minutes=61)

_ANSWERS_KEPT = timedelta(days=30)
_LocalTime = Annotated[datetime, msgspec.Meta(tz=False)]


class Alarm(msgspec.Struct, frozen=True, omit_defaults=True):
    """It stays stored after its answer, in case the clock turns out to have been wrong."""

    when: _LocalTime
    text: str
    screen: Any = None  # What Go To opens, as JSON values.
    snoozed_until: _LocalTime | None = None
    going_to: bool = False  # It was answered with Go To, and its app has yet to show it.
    answered: _LocalTime | None = None
    cancelled: bool = False  # Only its snooze is left, in case the app asks for that time again.
    elsewhere: bool = False  # It was answered on another device, whatever this clock says.

    @property
    def due(self) -> datetime:
        return self.snoozed_until or self.when

    @property
    def shown_text(self) -> str:
        return self.text[:LONGEST_TEXT]

    @property
    def is_waiting(self) -> bool:
        return not (self.going_to or self.answered or self.cancelled)

    def at(self, now: datetime) -> "Alarm | None":
        """What is left of it when the clock says `now`, whichever way the clock has moved."""
        if self.cancelled:
            return self if now < self.due <= now + SNOOZE else None
        if self.answered:
            if self.answered - now > CLOCK_SLACK and now < self.when and not self.elsewhere:
                return replace(self, answered=None)
            return self if now - self.answered < _ANSWERS_KEPT else None
        if self.snoozed_until and self.snoozed_until - now > SNOOZE:
            was_wrong = self.snoozed_until - SNOOZE - now > CLOCK_SLACK and now < self.when
            return replace(self, snoozed_until=None if was_wrong else now + SNOOZE)
        return self

    def answer(self, now: datetime, *, going_to: bool = False) -> "Alarm":
        return replace(self, answered=now, snoozed_until=None, going_to=going_to)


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
        self._put_off: list[Entry] = []  # Answered or snoozed, at a time that may prove wrong.
        self._record_cache = record_cache
        self._by_owner: dict[str, _AppAlarms] = {}

    def follow(self, owners: Iterable[str]) -> None:
        """Takes up the alarms of these apps alone, and whatever has happened to their records."""
        by_owner = {owner: self._alarms_of(owner) for owner in owners}
        if by_owner != self._by_owner:
            self._by_owner = by_owner
            self._sort()

    def follow_clock(self, now: datetime) -> None:
        for owner, name, alarm in self._put_off:
            if (changed := alarm.at(now)) is not alarm:
                self.change(owner, {name: changed})

    def due(self, now: datetime) -> set[tuple[str, str]]:
        """The owner and the name of each alarm that waits for its answer."""
        return {entry[:2] for entry in takewhile(lambda e: e.alarm.due <= now, self.waiting)}

    def find(self, owner: str, name: str) -> Alarm | None:
        return self._by_owner[owner].alarms.get(name) if owner in self._by_owner else None

    def of(self, owner: str) -> Mapping[str, Alarm]:
        return self._alarms_of(owner).alarms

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
                changes[name] = replace(old, text=new.text, screen=new.screen, cancelled=False)
            elif new:
                changes[name] = new if new.when > now else new.answer(now)
                # An app that asks for tomorrow's alarm as it starts must not silence today's.
                if old and old.is_waiting and old.due <= now:
                    changes[f"{name}@{old.when.isoformat()}"] = old
            elif old and old.due > now and old.snoozed_until:
                changes[name] = replace(old, text="", screen=None, cancelled=True)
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
        self.waiting = [entry for entry in entries if entry.alarm.is_waiting]
        self.going_to = [entry for entry in entries if entry.alarm.going_to]
        self._put_off = [one for one in entries if one.alarm.answered or one.alarm.snoozed_until]


def times_only(
    records: Mapping[Address, Record], owners: Collection[str], new_owner: str
) -> dict[Address, Record]:
    """Copies of these apps' alarms for `new_owner`, which hold nothing but their times."""
    theirs = Schedule(RecordCache(records))
    theirs.follow(owners)
    blanks = {
        str(number): replace(entry.alarm, text="", screen=None)
        for number, entry in enumerate(theirs._entries())
        if not entry.alarm.going_to
    }
    record_cache = RecordCache({})
    Schedule(record_cache).change(new_owner, blanks)
    return record_cache.records
