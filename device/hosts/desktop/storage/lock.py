"""One window to a data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from ....core.errors import PalmtopError
from .folder import DataFolder

_TIMEOUT_SECONDS = 1  # For a window that is just closing.


@contextmanager
def exclusive_window(folder: DataFolder) -> Iterator[None]:
    """SQLite's file lock works on every system, and ends with the process however that ends."""
    folder.create()
    with ExitStack() as held:
        try:
            lock = sqlite3.connect(folder.lock, timeout=_TIMEOUT_SECONDS)
            held.enter_context(closing(lock))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            # A folder that cannot hold a lock cannot be written, and so needs none.
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise PalmtopError(
                    f"Another window is already open on {folder.root}. "
                    "Use that one, or give this one a folder of its own with --data DIR."
                ) from None
        yield


def has_window(folder: DataFolder) -> bool:
    try:
        with exclusive_window(folder):
            return False
    except PalmtopError:
        return True
