"""Paths as users type them, and writing a file so that a reader sees all of it or none."""

import os
import re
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
def replacing(path: Path) -> Iterator[Path]:
    """Gives a scratch path, which takes the place of `path` only if the block succeeds."""
    scratch = path.parent / f".palmtop-{os.getpid()}-{os.urandom(6).hex()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_scratch(path.parent)
        yield scratch
        with scratch.open("rb+") as file:
            _sync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise PalmtopError(
            f"{path} cannot be written: {error.strerror}. Choose another place, or make room."
        ) from None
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


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)
