"""Writes zip files reproducibly, and reads them with checks on their paths and sizes."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from typing import IO

from ..core.errors import PalmtopError
from .limits import MOST_IMAGE_FILES, check_entries, check_image_size

_IGNORED = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_FIXED_DATE = (1999, 1, 1, 0, 0, 0)
_UNIX, _PLAIN_FILE = 3, 0o100644 << 16
_UTF8_NAMES = 0x800
_ENCRYPTED = 0x1
_ENTRY_SIGNATURE = b"PK\1\2"
_CHUNK_BYTES = 2**20
_LARGE_BYTES = 2**23  # Packing more than this tightly would take seconds.
# Folders and ignored files have entries too, but do not count towards the limit on files.
_MOST_ENTRIES = 2 * MOST_IMAGE_FILES
_ABSOLUTE = re.compile(r"/|[^/]:")


def zip_up(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in sorted(files.items()):
            entry = zipfile.ZipInfo(path, _FIXED_DATE)
            entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE
            level = 1 if len(data) > _LARGE_BYTES else None
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, level)
    return packed.getvalue()


def unzip(file: IO[bytes], name: str) -> dict[str, bytes]:
    """Every file by its path, however another tool spelled it. Nothing touches the disk."""
    try:
        _check_entry_count(file, name)
        with zipfile.ZipFile(file) as archive:
            listing = [(_path_of(entry, name), entry) for entry in archive.infolist()]
            entries = [(path, entry) for path, entry in listing if path and not _is_ignored(path)]
            check_entries(name, ((path, entry.file_size) for path, entry in entries))
            files: dict[str, bytes] = {}
            for path, entry in entries:
                if path in files:
                    raise damaged(name, f"it holds {path} twice")
                if entry.flag_bits & _ENCRYPTED:
                    raise PalmtopError(f"{name} has a password. Zip it again without one.")
                # Reading by length bounds the memory, whatever the entry really unpacks to.
                with archive.open(entry) as stream:
                    files[path] = stream.read(entry.file_size + 1)
    except PalmtopError:
        raise
    except Exception as error:  # Each compression method has an error of its own for bad data.
        raise damaged(name, f"it is cut short, or is no zip file ({error})") from None
    return files


def _check_entry_count(file: IO[bytes], name: str) -> None:
    """`zipfile` would parse the whole listing first, which takes seconds if it is huge."""
    entries = 0
    file.seek(0)
    while chunk := file.read(_CHUNK_BYTES):
        entries += chunk.count(_ENTRY_SIGNATURE)
        if entries > _MOST_ENTRIES:
            check_image_size(name, files=entries, size=0)


def _path_of(entry: zipfile.ZipInfo, name: str) -> str:
    """The entry's path in one spelling; empty for a folder."""
    spelled = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _UTF8_NAMES:
        # Many zip tools write UTF-8 names and do not say so.
        with suppress(UnicodeError):
            spelled = spelled.encode("cp437").decode()
    parts = [part for part in spelled.split("/") if part not in ("", ".")]
    if _ABSOLUTE.match(spelled) or ".." in parts:
        raise PalmtopError(
            f"{name} is refused: its entry {spelled!r} points outside the image. "
            "Ask for a copy made by `palmtop export`."
        )
    return "" if spelled.endswith("/") else unicodedata.normalize("NFC", "/".join(parts))


def _is_ignored(path: str) -> bool:
    """True for the files that file managers and Python add to an unpacked image."""
    return any(part in _IGNORED or part.startswith(".") for part in path.lower().split("/"))


def damaged(name: str, cause: str) -> PalmtopError:
    return PalmtopError(f"{name} is damaged or no image: {cause}. Get or export a fresh copy.")
