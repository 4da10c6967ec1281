"""The data folder, and where things lie in it."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import Self

from ....core.errors import PalmtopError
from ..files import make_private, user_path

_DISK_REFUSES = errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOSPC
# Palmtop's own files, as patterns. They tell them from the user's in a folder that holds both.
_OWN_FILES = (
    "device.db",
    "device.db-*",
    "damaged-[0-9]*.db*",
    "window.lock",
    "errors.log",
    "errors.log.1",
    "crash-[0-9]*.rec",
    "backups/device-[0-9]*.db",
    "backups/before-restore-[0-9]*.rom",
    f"captures/{'[0-9]' * 8}-{'[0-9]' * 6}*",
)
_PASSING_FILES = ".palmtop-", ".DS_Store", ".directory"  # Scratch files, and file managers' own.


def standard_root() -> Path:
    import platformdirs

    return Path(platformdirs.user_data_dir("palmtop", appauthor=False))


class DataFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.store = root / "device.db"
        self.lock = root / "window.lock"
        self.error_log = root / "errors.log"
        self.apps = root / "apps"
        self.backups = root / "backups"
        self.cache = root / "cache"
        self.captures = root / "captures"
        self.files = root / "files"
        self.restoring = root / "restoring"
        self.sync = root / "sync"

    @classmethod
    def choose(cls, given: str | os.PathLike[str] | None) -> Self:
        """The folder given, else `PALMTOP_DATA`, else the user's standard one."""
        chosen = given or os.environ.get("PALMTOP_DATA") or standard_root()
        root = user_path(chosen).absolute()
        if os.path.isfile(root):  # noqa: PTH113 (Path.is_file raises where rights are lacking)
            raise PalmtopError(f"{root} cannot be the data folder: it is a file. Use --data DIR.")
        return cls(root)

    def create(self) -> None:
        """Makes the folder, and makes it private. If the disk will not have it, saving says so."""
        try:
            self.root.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            if error.errno in _DISK_REFUSES:
                return
            raise PalmtopError(
                f"{self.root} cannot be the data folder: {error.strerror}. Use --data."
            ) from None
        with suppress(OSError):
            for path in self._own_paths():
                make_private(path)

    def _own_paths(self) -> list[Path]:
        """The folder with all in it; or only Palmtop's files, if it is one such as `--data ~`."""
        own = [path for pattern in _OWN_FILES for path in self.root.glob(pattern)]
        folders = [self.apps, self.backups, self.cache, self.captures, self.files, self.restoring]
        folders.append(self.sync)
        real = [folder for folder in folders if not folder.is_symlink()]
        named = {self.apps, self.backups, self.captures}.intersection(real)
        found = {path for folder in (self.root, *named) for path in folder.glob("*")}
        others = {path for path in found if not path.name.startswith(_PASSING_FILES)}
        is_all_ours = others <= {*own, *folders, *self.apps.glob("*.rom")} and (own or not others)
        is_home = self.root.resolve() == user_path("~").resolve()
        is_general = is_home or self.root.stat().st_mode & stat.S_ISVTX  # As /tmp is.
        if (is_all_ours and not is_general) or self.root == standard_root():
            return [self.root.resolve(), *own, *real, *(p for one in real for p in one.glob("*"))]
        return own
