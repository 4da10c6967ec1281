"""The folder through which devices sync. Each writes only its own file there."""

import os
from pathlib import Path

from ....core.errors import PalmtopError
from ....sync import files
from ....sync.history import Parcel, id_of
from ..files import explaining, write_whole
from ..storage.folder import DataFolder


def sync_files(place: Path) -> list[Path]:
    """A missing folder is not made, since it may stand for a drive that is not there."""
    if not os.path.isdir(place):  # noqa: PTH112 (Path.is_dir raises where rights are lacking)
        raise PalmtopError(f"{place} is no folder. Make it, or connect its drive.")
    with explaining(place):
        named = (path for path in place.iterdir() if files.is_sync_file(path.name, b""))
        return sorted(path for path in named if not path.name.startswith("."))


def read_bytes(path: Path) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113 (A pipe would never end.)
        raise PalmtopError(f"{path} is no file. Take it out of the folder.")
    with explaining(path), path.open("rb") as file:
        return file.read(min(path.stat().st_size, files.LARGEST) + 1)


def write_own_file(path: Path, parcel: Parcel) -> None:
    """One that would not change is left alone, so that a cloud service has nothing to send."""
    data = files.pack(parcel)
    if not (os.path.isfile(path) and os.access(path, os.R_OK) and read_bytes(path) == data):  # noqa: PTH113
        write_whole(path, data)


def own_name(folder: DataFolder) -> str:
    """A copy of the data folder has the same random file in another place, and so another name."""
    path = folder.sync / "name"
    with explaining(path):
        if not path.exists():
            write_whole(path, os.urandom(16).hex().encode())
        return id_of(path.read_bytes(), path.stat().st_ino, str(path.resolve())) + files.SUFFIX
