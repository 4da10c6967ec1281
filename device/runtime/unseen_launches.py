"""Launches Palmtop's own apps out of sight, for the two jobs around a merge that need their code.

Any other app does both when it is next opened.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from ..packages.bundle import Bundle
from ..shell.app_set import assemble
from ..sync.replica import Replica, without_history
from ..system.alarms.schedule import Schedule
from ..system.app_set import NO_WORDING
from ..system.boot_state import BootState
from ..system.environment import Environment
from ..system.records.record import COUNTER, Address, RecordCache, is_field
from ..system.session import Session

OwnBundles = Callable[[], Sequence[Bundle]]  # It is slow, and seldom needed.

_LONG_AGO = datetime(1900, 1, 1)


def upgrade_old_data(replica: Replica, own: OwnBundles, now: datetime) -> None:
    """Lets each app move what an earlier release stored into the collections that travel."""
    owners = {at.owner for at in replica.records if is_field(at)}
    for app in _among(own, {owner for owner in owners if _may_be_old(replica, owner)}):
        former = *app.descriptor.sync, *app.load().retired_fields
        is_old = any(Address(app.id, name) in replica.records for name in former)
        if is_old and (after := _launch(app, replica, now)):
            changes = after.record_cache.changes
            replica.write({at: one for at, one in changes.items() if at.owner == app.id})


def mend_alarms(replica: Replica, own: OwnBundles, now: datetime) -> None:
    """A task that has its date from one device and its time from another needs a new alarm."""
    mixed, replica.mixed = replica.mixed, set()
    for app in _among(own, mixed):
        # With every time still ahead, a new alarm simply replaces the old, even if one is overdue.
        if after := _launch(app, replica, _LONG_AGO):
            schedule = Schedule(cache := RecordCache(replica.records))
            old, new = schedule.of(app.id), after.alarms.of(app.id)
            wanted = {name: one for name, one in new.items() if name in old or one.when > now}
            schedule.change(app.id, dict.fromkeys(old) | wanted)
            replica.write(cache.changes)


def _may_be_old(replica: Replica, owner: str) -> bool:
    """This spares loading an app's code. A collection that is in use counts its additions."""
    names = replica.declared.get(owner, ())
    is_plain = any(Address(owner, name) in replica.records for name in names)
    is_in_use = any(Address(owner, name + COUNTER) in replica.records for name in names)
    return bool(names) and (is_plain or not is_in_use)


def _among(own: OwnBundles, ids: Collection[str]) -> Iterator[Bundle]:
    return (app for app in (own() if ids else ()) if app.id in ids)


def _launch(app: Bundle, replica: Replica, now: datetime) -> Environment | None:
    """On a copy of the records. Trouble is left for a launch at which the user can be told."""
    app_set = assemble([app], NO_WORDING)
    environment = Environment(app_set, BootState(without_history(replica.records), 0, now))
    with suppress(Exception):
        state = Session(app_set.apps[0], environment).app_state
        if not (state.set_aside or state.take_kept_whole() or environment.alarms.unreadable):
            return environment
    return None
