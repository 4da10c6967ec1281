"""The folder through which apps hand files out and take them in."""

import os
from pathlib import Path

from ...runtime.file_transfer import LARGEST_FILE, BaseFileTransfer
from .files import explaining, write_whole


class FolderFileTransfer(BaseFileTransfer):
    def __init__(self, folder: Path, place: str = "") -> None:
        self.folder = folder
        self.place = place or str(folder)

    def _names(self) -> list[str]:
        try:
            return [path.name for path in self.folder.iterdir() if path.is_file()]
        except OSError:
            return []

    def _read(self, name: str) -> bytes:
        return read_start(self.folder / name)

    def _is_taken(self, name: str) -> bool:
        return os.path.lexists(self.folder / name)

    def _write(self, name: str, data: bytes) -> None:
        write_whole(self.folder / name, data)


def read_files(folder: Path) -> dict[str, bytes]:
    """Each file that apps can see in this folder, whole. A link's target is not the folder's."""
    paths = (folder / name for name in FolderFileTransfer(folder).names())
    with explaining(folder):
        return {path.name: path.read_bytes() for path in paths if not path.is_symlink()}


def read_start(path: Path) -> bytes:
    """All of a file that is within the limit, and enough of any other to show that it is not."""
    with explaining(path), path.open("rb") as file:
        return file.read(LARGEST_FILE + 1)
