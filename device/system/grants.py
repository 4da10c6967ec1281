"""Which code an app's data belongs to, and what the user has allowed that code.

Any app may claim any id. Only the system writes this record of the app's.
"""

from collections.abc import Mapping
from contextlib import suppress

import msgspec

from .app_set import AppInfo
from .records.record import Address, Record, RecordCache

GRANTS_KEY = "@grants"
NO_CODE = ""  # In place of a digest, if several apps or versions have saved the data.


class Grants(msgspec.Struct, frozen=True, omit_defaults=True):
    digest: str  # Of the code that may use the app's data. Other code has none of the grants.
    link: bool | None = None  # None until the user has been asked.
    is_visitor: bool = False  # That code did not run as an app that is installed here.

    def record(self) -> Record:
        return Record(1, msgspec.json.encode(self))


def grants_of(owner: str, digest: str, records: Mapping[Address, Record]) -> Grants | None:
    grants = stored_grants(owner, records)
    return grants if grants and grants.digest == digest else None


def may_use_data(app: AppInfo, record_cache: RecordCache) -> bool:
    """Installing said whose data the app would get, but could not tell of a later visitor's."""
    last = stored_grants(app.id, record_cache.records)
    if last and last.digest == app.digest:
        return True
    was_announced = app.removable and not (last and last.is_visitor)
    return was_announced or not without_grants(record_cache.owned_by(app.id))


def grant(app: AppInfo, record_cache: RecordCache, *, link: bool | None = None) -> None:
    """Gives the app its id's data. With no `link`, the answer that this code had stays."""
    if link is None and (old := grants_of(app.id, app.digest, record_cache.records)):
        link = old.link
    grants = Grants(app.digest, link, is_visitor=not app.removable)
    record_cache.put(Address(app.id, GRANTS_KEY), grants.record())


def note_trusted_use(app: AppInfo, record_cache: RecordCache) -> None:
    """A foreign app with this id must then ask, before it gets what this one saves."""
    if app.digest:  # The launcher and Prefs have none, and no app can take their ids.
        grant(app, record_cache)


def note_visitors(owner: str, digests: frozenset[str], record_cache: RecordCache) -> None:
    """Call this before a sync brings what that code has saved. Any other code must then ask."""
    last = stored_grants(owner, record_cache.records)
    if last or record_cache.owned_by(owner):
        digests |= {last.digest if last else NO_CODE}
    digest = min(digests) if len(digests) == 1 else NO_CODE
    if not last or last.digest != digest:
        record_cache.put(Address(owner, GRANTS_KEY), Grants(digest, is_visitor=True).record())


def without_grants(records: Mapping[Address, Record]) -> dict[Address, Record]:
    return {at: record for at, record in records.items() if at.key != GRANTS_KEY}


def stored_grants(owner: str, records: Mapping[Address, Record]) -> Grants | None:
    with suppress(KeyError, msgspec.DecodeError):
        return msgspec.json.decode(records[Address(owner, GRANTS_KEY)].data, type=Grants)
    return None
