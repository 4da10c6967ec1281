"""The key that pairs other devices with a data folder, and the link that carries it."""

import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from ....core.errors import PalmtopError
from ....runtime.alerts import HostAlert
from ....sync.channel import KEY_BYTES
from ....sync.replica import Declared, Replica
from ..files import explaining, write_whole
from ..storage.folder import DataFolder
from .data_folder import open_replica

_KEY = re.compile(rf"[0-9a-fA-F]{{{2 * KEY_BYTES}}}")


def parse_key(text: str) -> bytes | None:
    return bytes.fromhex(text) if _KEY.fullmatch(text := text.strip()) else None


def link_to(page: str, key: bytes) -> str:
    """A browser sends no server the part after `#`."""
    return f"{page}#{key.hex()}"


class KeyBox:
    def __init__(self, key: bytes) -> None:
        self._box = SecretBox(key)

    def seal(self, nonce: bytes, plain: bytes) -> bytes:
        return self._box.encrypt(plain, nonce).ciphertext

    def unseal(self, nonce: bytes, sealed: bytes) -> bytes | None:
        with suppress(CryptoError):
            return self._box.decrypt(sealed, nonce)
        return None


class PairedFolder:
    """A data folder as `palmtop serve --sync` uses it. No backup takes anything from `sync/`."""

    def __init__(
        self, folder: DataFolder, declared: Declared, warn: Callable[[HostAlert | str], None]
    ) -> None:
        self._folder, self._declared, self._warn = folder, declared, warn
        self._key_file = folder.sync / "key"
        self._said: set[str] = set()

    def key(self, *, new: bool = False) -> bytes:
        """It is made when it is first needed."""
        self._folder.create()
        with explaining(self._key_file):
            if new or not self._key_file.exists():
                write_whole(self._key_file, os.urandom(KEY_BYTES).hex().encode())
            key = self._read_key()
        if key is None:
            raise PalmtopError(f"{self._key_file} is damaged. Add --new-key, and pair again.")
        return key

    def box(self) -> KeyBox | None:
        """The key is read for each call, so that one that was replaced stops working at once."""
        with suppress(OSError):
            if key := self._read_key():
                return KeyBox(key)
        return None

    def open_replica(self) -> AbstractContextManager[Replica]:
        return open_replica(self._folder, self._declared, self.report)

    def fingerprint(self) -> object:
        store = self._folder.store
        parcels = sorted(self._folder.sync.glob("*"))
        return _stamp(store), _stamp(Path(f"{store}-wal")), parcels

    def report(self, trouble: HostAlert | str) -> None:
        """Each is said once, however often a phone tries again."""
        if str(trouble) not in self._said:
            self._said.add(str(trouble))
            self._warn(trouble)

    def _read_key(self) -> bytes | None:
        return parse_key(self._key_file.read_text("utf-8-sig", "replace"))


def _stamp(path: Path) -> object:
    """An empty log counts as none, since a mere reader may leave one."""
    with suppress(OSError):
        if (status := path.stat()).st_size:
            return status.st_ino, status.st_size, status.st_mtime_ns
    return None
