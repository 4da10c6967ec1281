"""Opens the store of a data folder, falling back on its automatic copies for what is damaged."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ....core.errors import PalmtopError
from ....core.text import _
from ....runtime.alerts import Notify, danger
from ....system.records.record import Address, Record, RecordCache
from ....system.system_alerts import short_list
from ..files import replacing
from ..numbered_files import Series
from .copies import Copies
from .database import Access, DamagedError, Database, StoreError, UnavailableError, is_json
from .drives import is_on_network
from .folder import DataFolder

_COMPANIONS = ("-wal", "-shm", "-journal", "")  # The store goes last, so no log outlives it.


@contextmanager
def writing(folder: DataFolder, notify: Notify) -> Iterator[Database]:
    """The store, for a command. A failure to write it becomes a message."""
    try:
        with closing(open_database(folder, notify)) as database:
            yield database
    except StoreError as error:
        remedy = "Make room, or use --data."
        raise PalmtopError(f"{folder.store} cannot be written: {error}. {remedy}") from None


def open_database(folder: DataFolder, notify: Notify) -> Database:
    """Raises `UnavailableError` if it cannot be opened for writing."""
    folder.create()
    try:
        has_copies = Copies(folder).exist()
        if folder.store.exists() or not has_copies:
            return Database(folder.store, was_used=has_copies)
    except DamagedError:
        pass
    except OSError as error:
        raise UnavailableError(error.strerror) from error
    records = Copies(folder).newest()
    kept = _replace_damaged_store(folder, records or {})
    said = [_("The stored data was damaged or missing.")]
    if records is None:
        said.append(_("There was no good copy, so the device starts afresh."))
    else:
        said.append(_("It has been recovered from the last automatic copy."))
    if kept.exists():
        said.append(_("The damaged file is kept as {name}.", name=kept.name))
    notify(danger(_("Data Recovery"), *said))
    database = Database(folder.store)
    database.is_new = True
    return database


def read_without_writing(folder: DataFolder, notify: Notify) -> tuple[dict[Address, Record], int]:
    """The records and the count of restores, from a disk that is full or read-only."""
    cause: object = None
    ways: tuple[Access, ...] = "read", "read alone", "frozen"
    for access in ways:
        try:
            if not folder.store.exists():
                return Copies(folder).newest() or {}, 0
            with closing(Database(folder.store, access)) as database:
                return database.read() | repairs(folder, database, notify), database.restores()
        except DamagedError:
            return Copies(folder).newest() or {}, 0
        except (UnavailableError, OSError) as error:
            cause = error
    raise PalmtopError(f"{folder.store} cannot be read: {cause}. Check its rights, or use --data.")


def is_damaged(folder: DataFolder) -> bool:
    try:
        Database(folder.store, "read").close()
    except (StoreError, OSError) as error:
        return isinstance(error, DamagedError)
    return False


def may_have_been_killed(folder: DataFolder) -> bool:
    """SQLite removes its log when the last connection closes. On a network drive there is none."""
    return os.path.lexists(f"{folder.store}-wal") or is_on_network(folder.store)


def repairs(folder: DataFolder, database: Database, notify: Notify) -> dict[Address, Record]:
    """The changes that set each damaged record aside, and put its last good copy in its place."""
    if not (damaged := database.damaged()):
        return {}
    left = Copies(folder).mend(records := RecordCache(database.read()), damaged)
    # What has no copy and is no JSON is reported when its app sets it aside.
    doubtful = {at: one for at in left if is_json(one := records.records[at])}
    said = []
    if found := damaged - left:
        said.append(
            _(
                "Some data was damaged ({parts}). It has been recovered from an automatic copy, "
                "which may lack your latest changes.",
                parts=_named(found),
            )
        )
    if doubtful:
        said.append(
            _("Some data was damaged ({parts}) and has no copy. Check it.", parts=_named(doubtful))
        )
    if said:
        notify(danger(_("Data Recovery"), *said))
    changes = {address: records.records[address] for address in records.take_changes()}
    return changes | doubtful  # Writing these renews their checksums.


def _named(addresses: Iterable[Address]) -> str:
    return short_list(sorted(f"{at.owner}: {at.key.lstrip('_')}" for at in addresses))


def _replace_damaged_store(folder: DataFolder, records: dict[Address, Record]) -> Path:
    """Swaps the damaged store for one with these records, which is made first."""
    kept = Series(folder.root, "damaged", ".db").next()
    try:
        with replacing(folder.store) as scratch, closing(Database(None)) as fresh:
            fresh.write(records, restores=0)
            fresh.copy_to(scratch, {})
            for ending in _COMPANIONS:
                with suppress(FileNotFoundError):
                    Path(f"{folder.store}{ending}").replace(f"{kept}{ending}")
    except PalmtopError as error:
        raise UnavailableError(str(error)) from error
    return kept
