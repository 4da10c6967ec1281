"""What every host does alike with the files that apps give and take: names, limits, no loss."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from itertools import chain, count

from ..core.errors import PalmtopError
from ..core.events import FileEvent, FileRead, FilesListed
from ..core.text import _
from ..system.effects import FileEffect, GiveFile, ListFiles, ReadFile
from .alerts import HostAlert, printable

LARGEST_FILE = 50 * 2**20  # As much as a foreign app may store, so that all of it can get out.

_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
_LONGEST_STEM, _LONGEST_SUFFIX = 45, 15  # In any script this stays under 255 bytes.


class BaseFileTransfer(ABC):
    """The file transfer port, over any flat collection of named files."""

    place: str  # Where the user finds the files.

    def carry_out(self, effect: FileEffect) -> FileEvent | HostAlert | None:
        match effect:
            case GiveFile(name, data):
                saved = _("Saved {name} in this folder:", name=self.receive(name, data))
                return HostAlert(_("File Saved"), (saved, self.place))
            case ListFiles(suffix):
                return FilesListed(self._listed(suffix), printable(self.place))
            case ReadFile(name):
                return FileRead(name, check_size(name, self._read(name)))

    def receive(self, name: str, data: bytes) -> str:
        """Overwrites nothing, and does not keep the same file twice."""
        check_size(name, data)
        stem, suffix = safe_name(name)
        if (name := stem + suffix) not in self._listed(suffix) or self._read(name) != data:
            name = _free_name(name, self._is_taken)
            self._write(name, data)
        return name

    def names(self) -> tuple[str, ...]:
        """The files that apps can see."""
        return self._listed("")

    def _listed(self, suffix: str | tuple[str, ...]) -> tuple[str, ...]:
        endings = tuple(map(str.lower, [suffix] if isinstance(suffix, str) else suffix))
        names = (name for name in self._names() if name.isprintable() and name[0] != ".")
        return tuple(sorted(name for name in names if name.lower().endswith(endings)))

    @abstractmethod
    def _names(self) -> list[str]: ...

    @abstractmethod
    def _read(self, name: str) -> bytes:
        """It may stop one byte past `LARGEST_FILE`."""

    @abstractmethod
    def _is_taken(self, name: str) -> bool: ...

    @abstractmethod
    def _write(self, name: str, data: bytes) -> None: ...


def new_files(offered: Mapping[str, bytes], present: Mapping[str, bytes]) -> dict[str, bytes]:
    """The offered files whose content is not present yet, under names that overwrite nothing."""
    contents, taken = set(present.values()), {name.casefold() for name in present}
    added = {}
    for name in (name for name, data in offered.items() if data not in contents):
        free = _free_name(name, lambda name: name.casefold() in taken)
        added[free] = offered[name]
        taken.add(free.casefold())
    return added


def _free_name(name: str, is_taken: Callable[[str], bool]) -> str:
    stem, suffix = safe_name(name)
    names = chain([stem + suffix], (f"{stem}-{number}{suffix}" for number in count(2)))
    return next(name for name in names if not is_taken(name))


def safe_name(name: str) -> tuple[str, str]:
    """A stem and a suffix that every system accepts, and that stay inside their folder."""
    stem, dot, suffix = _FORBIDDEN.sub("_", printable(name)).rpartition(".")
    if not dot or not suffix.strip() or len(suffix) > _LONGEST_SUFFIX:
        stem, dot, suffix = stem + dot + suffix, "", ""
    stem = stem[:_LONGEST_STEM].strip(" .") or "file"
    return f"_{stem}" if _WINDOWS_DEVICE.fullmatch(stem) else stem, dot + suffix.strip()


def check_size(name: str, data: bytes) -> bytes:
    if len(data) > LARGEST_FILE:
        limit = f"{LARGEST_FILE // 2**20} MB"
        raise PalmtopError(f"{name} is larger than {limit}, the limit for a file.")
    return data
