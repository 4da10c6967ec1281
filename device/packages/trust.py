"""Decides which apps are foreign, and so run in the sandbox."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ..core.errors import PalmtopError
from ..system.app_set import LAUNCHER, PREFS, STAND_IN, AppInfo
from ..system.grants import GRANTS_KEY, Grants, grants_of, may_use_data, without_grants
from ..system.records.record import Address, Record, RecordCache
from ..system.records.trash import Records
from .bundle import Bundle

OwnApps = Callable[[], Mapping[str, str]]  # The digest of each of Palmtop's own apps, by its id.


def foreign_ids(bundles: Iterable[Bundle], own: OwnApps) -> dict[str, str]:
    """The id of each foreign app, with the id that it has on a device."""
    unknown = [bundle for bundle in bundles if not bundle.is_trusted]
    digests = own() if unknown else {}
    return {
        bundle.id: bundle.id + STAND_IN * (bundle.id in digests)
        for bundle in unknown
        if digests.get(bundle.id) != bundle.digest
    }


def data_for_device(
    records: Records, bundles: Iterable[Bundle], foreign: Mapping[str, str]
) -> dict[Address, Record]:
    """An image's data under the ids that its apps have on a device, and granted to them."""
    moved = {at._replace(owner=foreign.get(at.owner, at.owner)): one for at, one in records.items()}
    owners = {at.owner for at in moved}
    return moved | {
        Address(foreign[bundle.id], GRANTS_KEY): Grants(bundle.digest, is_visitor=True).record()
        for bundle in bundles
        if foreign.get(bundle.id) in owners
    }


def data_to_export(
    records: Records, bundles: Sequence[Bundle], installed: Sequence[Bundle], own: OwnApps
) -> dict[Address, Record]:
    """The system's data and these apps', under the ids that they have in an image.

    The image's code gets all of it, so a foreign app must be allowed its data on the device too.
    """
    foreign, digests = foreign_ids(bundles, own), {app.digest for app in installed}
    for app in (bundle for bundle in bundles if bundle.id in foreign):
        info = AppInfo(foreign[app.id], "", "", removable=app.digest in digests, digest=app.digest)
        if not may_use_data(info, RecordCache(records)):
            raise PalmtopError(
                f"Another app or version has saved the data of {app.id}. "
                "Run this one and let it take that over, or leave out --with-data."
            )
    ids = {foreign.get(one, one): one for one in (LAUNCHER, PREFS, *(app.id for app in bundles))}
    return {
        at._replace(owner=ids[at.owner]): record
        for at, record in without_grants(records).items()
        if at.owner in ids
    }


def heirs(bundles: Iterable[Bundle], own: OwnApps, stored: Records) -> set[str]:
    """The ids of the apps that, once installed, would get data which other code has saved."""
    owners = {at.owner for at in without_grants(stored)}
    found = set()
    for bundle in bundles:
        owner = bundle.id + STAND_IN * (bundle.id in own())
        if owner in owners and not grants_of(owner, bundle.digest, stored):
            found.add(bundle.id)
    return found
