"""Keeps apps' exceptions in the data folder: a log of them, and recordings of the last few."""

from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from ...core.errors import PalmtopError
from ...system.effects import Fault
from .files import create_private, make_private, write_whole
from .numbered_files import Series
from .storage.folder import DataFolder

LARGEST_LOG = 2**20
CRASHES_KEPT = 10


class FolderFaultLog:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    def add(self, fault: Fault, when: datetime, recording: bytes) -> None:
        entry = f"{when:%Y-%m-%d %H:%M:%S} {fault.app_id}\n{fault.traceback}"
        if recording and (path := self._save(recording)):
            entry += f'To see it again: palmtop replay "{path}"\n'
            entry += f"It holds the input, and the saved data of {fault.app_id} and of Prefs.\n"
        self._append(entry)

    def note(self, line: str) -> None:
        """For trouble that is no app's fault."""
        self._append(f"{datetime.now():%Y-%m-%d %H:%M:%S} {line}")

    def _save(self, recording: bytes) -> Path | None:
        crashes = Series(self._folder.root, "crash", ".rec")
        with suppress(PalmtopError):  # With the disk full, a fault goes without its recording.
            write_whole(path := crashes.next(), recording)
            crashes.keep(CRASHES_KEPT)
            return path
        return None

    def _append(self, entry: str) -> None:
        """A log that cannot be written is no new fault."""
        import logging.handlers  # Slow to import, and seldom needed.

        create_private(path := self._folder.error_log)
        with suppress(OSError):
            handler = logging.handlers.RotatingFileHandler(
                path,
                maxBytes=LARGEST_LOG,
                backupCount=1,
                encoding="utf-8",
                errors="backslashreplace",
            )
            with closing(handler):
                handler.emit(logging.makeLogRecord({"msg": entry}))
        make_private(path)  # The handler makes a new file when the old one is full.
