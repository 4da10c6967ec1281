"""The data folder, and where things lie in it."""

import errno
import os
from pathlib import Path
from typing import Self

import msgspec

from ....core.errors import PalmtopError
from ..files import user_path

_DISK_REFUSES = errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOSPC


def standard_root() -> Path:
    import platformdirs

    return Path(platformdirs.user_data_dir("palmtop", appauthor=False))


class DataFolder(msgspec.Struct, frozen=True):
    root: Path

    @classmethod
    def choose(cls, given: str | os.PathLike[str] | None) -> Self:
        """The folder given, else `PALMTOP_DATA`, else the user's standard one."""
        chosen = given or os.environ.get("PALMTOP_DATA") or standard_root()
        root = user_path(chosen).absolute()
        if os.path.isfile(root):  # noqa: PTH113 (Path.is_file raises where rights are lacking)
            raise PalmtopError(f"{root} cannot be the data folder: it is a file. Use --data DIR.")
        return cls(root)

    def create(self) -> None:
        """Makes the folder. If the disk will not have it, saving says so later."""
        try:
            self.root.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            if error.errno in _DISK_REFUSES:
                return
            raise PalmtopError(
                f"{self.root} cannot be the data folder: {error.strerror}. Use --data."
            ) from None

    @property
    def store(self) -> Path:
        return self.root / "device.db"

    @property
    def error_log(self) -> Path:
        return self.root / "errors.log"

    @property
    def captures(self) -> Path:
        return self.root / "captures"

    @property
    def apps(self) -> Path:
        return self.root / "apps"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    @property
    def files(self) -> Path:
        return self.root / "files"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    @property
    def lock(self) -> Path:
        return self.root / "window.lock"
