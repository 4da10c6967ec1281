"""What goes into a backup, and what restoring one changes. Every host decides these alike."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

import msgspec

from ..system.app_set import PREFS
from ..system.grants import GRANTS_KEY
from ..system.records import trash
from ..system.records.record import Address, Record, is_field, is_item, is_set_aside
from ..system.records.trash import Records
from .bundle import Bundle
from .image import Image


def backup_of(installed: Sequence[Bundle], records: Records, files: Mapping[str, bytes]) -> Image:
    """It holds no built-in app, whose old code would hide every later update."""
    return Image(installed, None, trash.without_discarded(records), files, is_backup=True)


def records_of(apps: Sequence[Bundle], records: Records) -> dict[Address, Record]:
    """These apps' records, and the preferences."""
    return _owned_by({PREFS, *(app.id for app in apps)}, records)


def holds_more(old: Image, new: Image, built_in: Collection[str]) -> bool:
    """Whether `old` has data, a file or a backed-up app that `new` lacks or has differently."""
    if old.records is None:
        return False
    records, apps = new.records or {}, {app.digest for app in new.bundles}
    own_apps = (app for app in old.bundles if old.is_backup or app.id not in built_in)
    return (
        any(records.get(at) != one for at, one in old.records.items() if _is_data(at))
        or not set(old.files.values()) <= set(new.files.values())
        or any(app.digest not in apps for app in own_apps)
    )


class Restore(msgspec.Struct, frozen=True):
    """What restoring a backup changes. A host keeps `safety_copy`, and does all of it or none."""

    old: Records  # All that the restored apps have now,
    new: Records  # and all that they have afterwards.
    changes: Mapping[Address, Record | None]  # They include what goes to the Trash.
    apps: Sequence[Bundle]
    safety_copy: Image

    def count_items(self, owner: str) -> tuple[int, int, int, int]:
        """How many of an app's items are added, replaced and removed, and how many it has now."""
        old, new = (set(filter(is_item, _owned_by({owner}, one))) for one in (self.old, self.new))
        replaced = sum(self.old[at] != self.new[at] for at in old & new)
        return len(new - old), replaced, len(old - new), len(old)


def plan_restore(
    backup: Image, stored: Records, installed: Sequence[Bundle], now: datetime
) -> Restore:
    """Take out of `backup` first the apps that are not to be installed.

    An app that has items, where the backup has none, keeps them. It takes only the backup's plain
    fields, in which an older version of it may have kept its items.
    """
    offered, in_use = backup.records or {}, trash.without_discarded(stored)
    keeping = _owners_of_items(in_use) - _owners_of_items(offered)
    offered = {at: one for at, one in offered.items() if at.owner not in keeping or is_field(at)}
    owners = {at.owner for at in offered if _is_data(at) and not is_set_aside(at)}
    old = _owned_by(owners, in_use)
    new = _owned_by(keeping, old) | _owned_by(owners, offered)
    lost = {at: one for at, one in old.items() if is_item(at) and new.get(at) != one}
    changes = {**dict.fromkeys(old), **new, **trash.discard(lost, stored, now)}
    present, ids = {app.digest for app in installed}, {app.id for app in backup.bundles}
    apps = [app for app in backup.bundles if app.digest not in present]
    safety_copy = backup_of([app for app in installed if app.id in ids], old, {})
    return Restore(old, new, changes, apps, safety_copy)


def _is_data(address: Address) -> bool:
    """The others only say which code ran, which screen was open, or how far it was scrolled."""
    return not (address.key.startswith("_") or address.key == GRANTS_KEY)


def _owners_of_items(records: Records) -> set[str]:
    return {address.owner for address in records if is_item(address)}


def _owned_by(owners: Collection[str], records: Records) -> dict[Address, Record]:
    return {address: record for address, record in records.items() if address.owner in owners}
