"""Finds a free name for a new file by numbering it."""

import os
from contextlib import suppress
from itertools import chain, count
from pathlib import Path


def unused(folder: Path, stem: str, suffix: str) -> Path:
    """`stem.suffix`, or else `stem-2.suffix` and so on: the first that does not exist."""
    names = chain([f"{stem}{suffix}"], (f"{stem}-{number}{suffix}" for number in count(2)))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


class Series:
    """Numbered files, `stem-1.suffix` and up. Numbers keep their order whatever the clock does."""

    def __init__(self, folder: Path, stem: str, suffix: str) -> None:
        self._folder, self._stem, self._suffix = folder, f"{stem}-", suffix

    def newest_first(self) -> list[Path]:
        return [path for _number, path in self._numbered()]

    def next(self) -> Path:
        number = max((number for number, _path in self._numbered()), default=0) + 1
        return self._folder / f"{self._stem}{number}{self._suffix}"

    def keep(self, most: int) -> None:
        for path in self.newest_first()[most:]:
            with suppress(OSError):
                path.unlink()

    def _numbered(self) -> list[tuple[int, Path]]:
        found = []
        with suppress(OSError):
            for path in self._folder.glob(f"{self._stem}*{self._suffix}"):
                if (number := path.stem.removeprefix(self._stem)).isdecimal():
                    found.append((int(number), path))
        return sorted(found, reverse=True)
