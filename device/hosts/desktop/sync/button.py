"""The window's sync button, which repeats the last `palmtop sync`."""

import subprocess
import sys
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO, NamedTuple

from ....core.text import _
from ....runtime.alerts import HostAlert
from ....runtime.loop import Runtime
from ....runtime.sync_progress import SyncProgress
from ....shell.app_set import PACKAGE_FOLDER
from ..files import write_whole
from ..storage.folder import DataFolder

_NOTHING_TO_REPEAT = HostAlert(
    _("Sync"),
    (
        _("A paired phone syncs by itself while palmtop serve --sync runs."),
        _("For a folder or a computer, run palmtop sync once. This button then repeats it."),
    ),
)
# `-m device` would run whatever has that name in the current folder.
_MAIN = "import sys; sys.path.append(sys.argv.pop(1)); from device.cli import main; main()"


class LastSync(NamedTuple):
    place: str  # A folder, or a pairing link.
    when: datetime


def remember_sync(folder: DataFolder, place: str) -> None:
    write_whole(_last_file(folder), place.encode(errors="surrogateescape"))


def last_sync(folder: DataFolder) -> LastSync | None:
    with suppress(OSError):
        place = (path := _last_file(folder)).read_bytes().decode(errors="surrogateescape")
        return LastSync(place, datetime.fromtimestamp(path.stat().st_mtime)) if place else None
    return None


def _last_file(folder: DataFolder) -> Path:
    return folder.sync / "last"


class _Running(NamedTuple):
    process: subprocess.Popen[bytes]
    complaints: IO[bytes]


class SyncButton:
    """The command has a process of its own, so a slow network or drive never stops the window."""

    def __init__(self, runtime: Runtime, folder: DataFolder) -> None:
        self._runtime, self._folder = runtime, folder
        self._progress = SyncProgress(runtime, self.close)
        self._running: _Running | None = None

    def press(self) -> None:
        if (last := last_sync(self._folder)) is None:
            self._runtime.post(_NOTHING_TO_REPEAT)
            return
        self._progress.show(None, last.when)
        if self._running is None:
            python = [sys.executable, "-Xutf8", "-P", "-c", _MAIN, str(PACKAGE_FOLDER.parent)]
            command = [*python, "sync", "--data", str(self._folder.root)]
            complaints = tempfile.TemporaryFile()  # noqa: SIM115 (`close` closes it.)
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=complaints)
            self._running = _Running(process, complaints)

    def poll(self) -> None:
        if self._running is None or (status := self._running.process.poll()) is None:
            return
        self._running.complaints.seek(0)
        lines = self._running.complaints.read().decode(errors="replace").splitlines()
        self.close()
        if status:
            last = last_sync(self._folder)
            reason = "".join(lines[-1:]).removeprefix("Error: ")
            self._progress.fail(reason, last.when if last else None)
        else:
            self._runtime.poll()  # It takes what the command has left.
            self._progress.finish(lines)

    def close(self) -> None:
        """A sync may be cut at any point."""
        if self._running:
            self._running.process.kill()
            self._running.process.wait()
            self._running.complaints.close()
            self._running = None
