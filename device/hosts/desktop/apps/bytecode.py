"""Keeps apps' compiled code between runs, as Python does for modules that are files."""

import marshal
import sys
from contextlib import suppress
from hashlib import sha256
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType

from ....packages.loader import compile_source

MOST_BYTES = 16 * 2**20

_PYTHON = MAGIC_NUMBER + f"{sys.implementation.cache_tag} {sys.flags.optimize}".encode()
_SUFFIX = ".code"
_CHECKSUM_LENGTH = sha256().digest_size


class BytecodeCache:
    """One file for each module. A file that is stale, damaged or missing only costs time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._has_made_room = False

    def compile(self, source: str, where: str) -> CodeType:
        name = _digest(where)
        file = self._folder / f"{name.hex()}{_SUFFIX}"
        origin = name + _digest(source)
        with suppress(OSError):
            kept = file.read_bytes()
            checksum, packed = kept[:_CHECKSUM_LENGTH], kept[_CHECKSUM_LENGTH:]
            if checksum == _checksum(origin, packed):
                code: CodeType = marshal.loads(packed)
                return code
        code = compile_source(source, where)
        packed = marshal.dumps(code)
        with suppress(OSError):
            self._make_room()
            file.write_bytes(_checksum(origin, packed) + packed)
        return code

    def _make_room(self) -> None:
        """Once a run, keeps only the newest files that fit."""
        if self._has_made_room:
            return
        self._has_made_room = True
        self._folder.mkdir(exist_ok=True)
        files = {file: file.stat() for file in self._folder.glob(f"*{_SUFFIX}")}
        total = 0
        for file in sorted(files, key=lambda file: files[file].st_mtime_ns, reverse=True):
            total += files[file].st_size
            if total > MOST_BYTES:
                file.unlink()


def _digest(text: str) -> bytes:
    return sha256(_PYTHON + text.encode(errors="surrogatepass")).digest()


def _checksum(origin: bytes, packed: bytes) -> bytes:
    """It matches only if the code is whole, and came from this source, path and Python."""
    return sha256(origin + packed).digest()
