"""Paths as users type them, and writing files whole and for their owner alone."""

import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...core.errors import PalmtopError

_SCRATCH = re.compile(r"\.palmtop-(?:(?P<process>\d{1,9})-)?[0-9a-f]{12}\.part(-\w+)?")
_ABANDONED_SECONDS = 3600


def user_path(typed: str | os.PathLike[str]) -> Path:
    """`Path.expanduser` would raise on a name that merely starts with a tilde."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turns a failure to read this file, or one in this folder, into a message."""
    try:
        yield
    except OSError as error:
        cause = f"{error.filename or path} cannot be read: {error.strerror}"
        raise PalmtopError(f"{cause}. Check its path and its rights.") from None


@contextmanager
def explaining_write(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"{path} cannot be written: {error.strerror}"
        raise PalmtopError(f"{cause}. Choose another place, or make room.") from None


@contextmanager
def replacing(path: Path, *, public: bool = False) -> Iterator[Path]:
    """Gives a scratch path, which takes the place of `path` only if the block succeeds.

    Other users can read the file only if it is `public`, which nothing with saved data may be.
    """
    scratch = path.parent / f".palmtop-{os.getpid()}-{os.urandom(6).hex()}.part"
    try:
        with explaining_write(path):
            path.parent.mkdir(0o777 if public else 0o700, parents=True, exist_ok=True)
            _remove_abandoned_scratch(path.parent)
            scratch.touch(0o666 if public else 0o600, exist_ok=False)
            yield scratch
            with scratch.open("rb+") as file:
                _sync(file.fileno())
            scratch.replace(path)
    finally:
        with suppress(OSError):
            scratch.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Not every file system has it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)  # Or the data stays in the drive's cache.


def _remove_abandoned_scratch(folder: Path) -> None:
    """Removes what killed writers left."""
    for path in folder.glob(".palmtop-*.part*"):
        with suppress(OSError):
            if (name := _SCRATCH.fullmatch(path.name)) and (
                time.time() - path.stat().st_mtime > _ABANDONED_SECONDS
                or (name["process"] and _has_ended(int(name["process"])))
            ):
                path.unlink()


def _has_ended(process: int) -> bool:
    if sys.platform != "win32":  # There, signal 0 is Ctrl-C and no mere question.
        try:
            os.kill(process, 0)
        except ProcessLookupError:
            return True
    return False


def write_whole(path: Path, data: bytes, *, public: bool = False) -> None:
    with replacing(path, public=public) as scratch:
        scratch.write_bytes(data)


def create_private(path: Path) -> None:
    """Makes a missing file, empty, before a library makes one that every user can read."""
    with suppress(OSError):  # If it cannot be made, the library says why.
        path.touch(0o600, exist_ok=False)


def make_private(path: Path) -> None:
    """Takes away the rights of other users. What a link leads to is not ours to change."""
    with suppress(OSError):  # Some file systems have no rights.
        status = path.lstat()
        is_only_name = stat.S_ISREG(status.st_mode) and status.st_nlink == 1
        if status.st_mode & 0o077 and (is_only_name or stat.S_ISDIR(status.st_mode)):
            path.chmod(stat.S_IMODE(status.st_mode) & ~0o077)
