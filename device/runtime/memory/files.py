"""Given and received files, held in memory."""

from ..file_transfer import BaseFileTransfer


class MemoryFileTransfer(BaseFileTransfer):
    def __init__(self, place: str = "") -> None:
        self.place = place
        self._files: dict[str, bytes] = {}

    def _names(self) -> list[str]:
        return list(self._files)

    def _read(self, name: str) -> bytes:
        return self._files[name]

    def _is_taken(self, name: str) -> bool:
        return name in self._files

    def _write(self, name: str, data: bytes) -> None:
        self._files[name] = data
