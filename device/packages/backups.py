"""What goes into a backup, and what restoring one changes. Every host decides these alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..system.app_set import PREFS
from ..system.records import Address, Record, is_item
from .bundle import Bundle
from .image import Image

Records = Mapping[Address, Record]

_SLIGHT_BYTES = 256
_FEW_ITEMS = 10


def records_of(apps: Sequence[Bundle], records: Records) -> dict[Address, Record]:
    """These apps' records, and the preferences."""
    owners = {PREFS, *(app.id for app in apps)}
    return {address: record for address, record in records.items() if address.owner in owners}


def holds_more(old: Records, new: Records) -> bool:
    """Whether `old` has a record that `new` lacks, or over twice its data for some app."""
    return bool(old.keys() - new.keys()) or _has_shrunk(old, new)


def is_only_older(old: Records, new: Records) -> bool:
    """Whether `old` is the same data as `new`, but for the items that everyday use deletes."""
    missing = old.keys() - new.keys()
    if not missing or not all(map(is_item, missing)) or _has_shrunk(old, new):
        return False
    # Another data folder uses the same keys, so the items themselves are compared.
    items = [address for address in old if is_item(address)]
    counts = Counter(address.owner for address in items)
    differing = Counter(address.owner for address in items if old[address] != new.get(address))
    return all(n <= max(_FEW_ITEMS, counts[owner] // 2) for owner, n in differing.items())


def _has_shrunk(old: Records, new: Records) -> bool:
    new_sizes = _sizes(new)
    return any(size > 2 * new_sizes[owner] + _SLIGHT_BYTES for owner, size in _sizes(old).items())


def _sizes(records: Records) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for address, record in records.items():
        sizes[address.owner] += len(record.data)
    return sizes


@dataclass(frozen=True)
class Restore:
    """The steps that restore a backup. A host keeps `replaced` first."""

    replaced: Image
    owners: frozenset[str]  # All that these have stored gives way to `records`.
    records: Records
    install: Sequence[Bundle]
    uninstall: Sequence[str]


def plan_restore(
    backup: Image, *, present: Sequence[Bundle], built_in: Sequence[Bundle], stored: Records
) -> Restore:
    records = backup.records or {}
    owners = frozenset({PREFS, *(app.id for app in backup.bundles), *(at.owner for at in records)})
    # An installed copy of a built-in app would hide every later update of it.
    digests = {app.digest for app in built_in}
    return Restore(
        replaced=Image.of(
            [app for app in present if app.id in owners],
            {address: record for address, record in stored.items() if address.owner in owners},
        ),
        owners=owners,
        records=records,
        install=[app for app in backup.bundles if app.digest not in digests],
        uninstall=[app.id for app in backup.bundles if app.digest in digests],
    )
