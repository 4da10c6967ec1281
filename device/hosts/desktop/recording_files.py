"""Recordings on disk."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...runtime.recording.format import HEADER, Entry, decode
from . import overwrite_checks
from .files import create_private, explaining, explaining_write, make_private


class FileRecorder:
    """Writes as it goes, so that a kill leaves all that came before it.

    An earlier recording in the file is left alone until `start`.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._before_start: list[bytes] | None = [HEADER]
        overwrite_checks.RECORDING.check(path)
        self._is_new = not os.path.lexists(path)
        with explaining_write(self._path):
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            create_private(path)
            self._file = path.open("ab", buffering=0)

    def start(self) -> None:
        """Call this once the device is up."""
        if self._file.closed:  # The recording has stopped already, with an alert.
            return
        held, self._before_start = self._before_start or [], None
        make_private(self._path.resolve())
        with explaining_write(self._path):
            self._file.truncate(0)
        self.write(b"".join(held))

    def write(self, lines: bytes) -> None:
        if self._before_start is not None:
            self._before_start.append(lines)
            return
        with explaining_write(self._path):
            while lines:
                lines = lines[self._file.write(lines) :]

    def close(self) -> None:
        self._file.close()
        if self._is_new and self._before_start is not None:
            with suppress(OSError):
                self._path.unlink()


def read_recording(path: Path) -> Iterator[Entry]:
    with explaining(path), path.open("rb") as file:
        yield from decode(file, str(path))
