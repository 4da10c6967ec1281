"""The data of a backup: reading it for an export, and restoring it."""

from contextlib import closing
from pathlib import Path

from ....core.errors import PalmtopError
from ....core.text import _
from ....packages import image
from ....packages.backups import plan_restore
from ....packages.bundle import merged
from ....packages.image import Image
from ....runtime.alerts import Notify, danger
from ....system.records import Address, Record
from ..apps import installed, library
from ..files import write_whole
from ..numbered_files import Series
from . import recovery
from .database import DamagedError, UnavailableError
from .folder import DataFolder
from .lock import has_window


def stored_records(folder: DataFolder, notify: Notify) -> dict[Address, Record]:
    """Mends nothing: an open window would go on writing to a damaged store that was put aside."""
    if recovery.is_damaged(folder):
        said = _("The stored data is damaged, so its last good automatic copy is used, if any.")
        notify(danger(_("Data Recovery"), said))
    return recovery.read_without_writing(folder, notify)[0]


def restore(backup: Image, folder: DataFolder, notify: Notify) -> Path:
    """Installs the apps with their data, and returns an image of all that this replaced."""
    if recovery.is_damaged(folder) and has_window(folder):
        raise PalmtopError(
            f"{folder.store} is damaged, and a window is open on it. Close that, and try again."
        )
    built_in = library.bundled()
    present = merged(built_in, installed.read_all(folder, notify))
    kept = Series(folder.backups, "before-restore", ".rom").next()
    try:
        with closing(recovery.open_database(folder, notify)) as database:
            plan = plan_restore(backup, present=present, built_in=built_in, stored=database.read())
            write_whole(kept, image.pack(plan.replaced, str(kept)))
            with installed.installing(plan.install, folder):
                database.restore(plan.owners, plan.records)
    except (UnavailableError, DamagedError) as error:
        remedy = "Make room, or use --data."
        raise PalmtopError(f"{folder.store} cannot be written: {error}. {remedy}") from None
    for app_id in plan.uninstall:
        installed.uninstall(app_id, folder)
    return kept
