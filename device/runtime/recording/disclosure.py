"""Which records a recording needs. It gets each only when something shows it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import msgspec

from ...shell.details import AppDetails
from ...system.alarms.schedule import ALARMS_KEY
from ...system.app_set import LAUNCHER, PREFS
from ...system.effects import Effect, Launched, Write
from ...system.grants import GRANTS_KEY
from ...system.machine import Machine
from ...system.records.record import DAMAGED, WHOLE, Address, Record, RecordCache, unreadable_origin
from ...system.records.trash import is_discarded, without_discarded

Records = dict[Address, Record]
AlarmNames = Collection[tuple[str, str]]  # Each with its owner first.

_PADDING_KEY = "@padding"


class Disclosure:
    """Follows one machine, a step behind it, since a replay needs the records before the input."""

    def __init__(self, records: Mapping[Address, Record]) -> None:
        self._before = RecordCache(records)
        self.ran: set[str] = set()
        self.with_trash: set[str] = set()  # Those that ran, and whose Trash was left out.
        self.rang: set[tuple[str, str]] = set()
        self._measured: set[str] = set()

    def step(self, machine: Machine, effects: Iterable[Effect]) -> dict[str, Records]:
        """What a replay must first have of each owner, to take the step that had these effects."""
        launched, changes = {LAUNCHER, PREFS}, dict[Address, Record | None]()
        for effect in effects:
            if isinstance(effect, Launched) and effect.state.app_id:
                launched.add(effect.state.app_id)
            elif isinstance(effect, Write):
                changes |= effect.changes
        ringing = machine.environment.alarms.due(machine.environment.now) - self.rang
        measured = _in_details(machine) - self._measured
        set_aside = filter(None, map(unreadable_origin, changes))
        unreadable = {at.owner for at in set_aside if at.key == ALARMS_KEY}
        self.rang |= ringing
        self._measured |= measured
        needed = {}
        for owner in {owner for owner, _name in ringing} | measured | unreadable | launched:
            if owner not in self.ran:
                needed[owner] = (
                    readable_by([owner], self._before.records)
                    if owner in launched
                    else self._stand_in(owner, has_bad_alarms=owner in unreadable)
                )
        if new := launched - self.ran:
            self.with_trash |= new & {at.owner for at in self._before.records if is_discarded(at)}
        self.ran |= launched
        self._measured -= {at.owner for at in changes}
        self._before.put_all(changes)
        self._before.take_changes()
        return needed

    def after_sync(self, owners: Collection[str]) -> dict[str, Records]:
        """A replay has no other device, so it needs anew what it has of these owners."""
        stored, ran = self._before.records, self.ran.intersection(owners)
        self.with_trash |= ran & {at.owner for at in stored if is_discarded(at)}
        rang = {owner for owner, _name in self.rang}.intersection(owners) - ran
        needed = {owner: self._stand_in(owner, has_bad_alarms=False) for owner in rang}
        return needed | {owner: readable_by([owner], stored) for owner in ran}

    def _stand_in(self, owner: str, *, has_bad_alarms: bool) -> Records:
        """For an app that has not run: its alarms that rang, and what App Details shows of it."""
        own = self._before.in_use_by(owner)
        shown = alarms_among(own, self.rang)
        if has_bad_alarms:
            shown = {Address(owner, ALARMS_KEY): Record(1, b"0")}
        if owner in self._measured:
            shown |= {at: record for at, record in own.items() if at.key == GRANTS_KEY}
            if (rest := _size(own) - _size(shown)) > 0:
                shown[Address(owner, _PADDING_KEY)] = Record(1, bytes(rest))
        return shown


def readable_by(owners: Collection[str], records: Mapping[Address, Record]) -> Records:
    """The owners' records, less the Trash and the old copies that no app is given."""
    return {
        at: record
        for at, record in without_discarded(records).items()
        if at.owner in owners and WHOLE not in at.key and DAMAGED not in at.key
    }


def alarms_among(records: Mapping[Address, Record], names: AlarmNames) -> Records:
    """The records of alarms, cut down to those named."""
    found = {}
    for owner in {owner for owner, _name in names}:
        if record := records.get(at := Address(owner, ALARMS_KEY)):
            alarms = msgspec.json.decode(record.data, type=dict[str, Any])
            named = {name: alarm for name, alarm in alarms.items() if (owner, name) in names}
            found[at] = record._replace(data=msgspec.json.encode(named))
    return found


def _in_details(machine: Machine) -> set[str]:
    screens = machine.session.open_screens()
    return {one.app_id for one in screens if isinstance(one, AppDetails)}


def _size(records: Records) -> int:
    return sum(len(record.data) for record in records.values())
