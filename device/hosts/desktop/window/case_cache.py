"""Keeps the picture of the case between runs, since painting it takes a seventh of a start."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ....core import silk
from ....core.geometry import Rect
from ....runtime import case
from ....runtime.case import art

_SEAL_LENGTH = sha256().digest_size


def paint_or_read(
    file: Path, areas: list[Rect], scale: int, state: art.CaseState
) -> list[NDArray[np.uint8]]:
    """The pixels of each area. A file that is stale, damaged or missing only costs time."""
    origin = repr((areas, scale, state)).encode() + _source_of_the_art()
    with suppress(OSError):
        kept = memoryview(file.read_bytes())
        seal, packed = kept[:_SEAL_LENGTH], kept[_SEAL_LENGTH:]
        ends = np.cumsum([area.width * area.height * scale**2 * 4 for area in areas])
        pictures = np.split(np.frombuffer(packed, np.uint8), ends[:-1])
        if seal == _seal(origin, pictures):
            return pictures
    pictures = [art.paint(area, scale, state) for area in areas]
    with suppress(OSError):
        file.parent.mkdir(exist_ok=True)
        with file.open("wb") as out:
            out.writelines([_seal(origin, pictures), *(picture.data for picture in pictures)])
    return pictures


def _source_of_the_art() -> bytes:
    files = [Path(silk.__file__), *sorted(Path(case.__file__).parent.rglob("*.py"))]
    return b"".join(file.read_bytes() for file in files)


def _seal(origin: bytes, pictures: list[NDArray[np.uint8]]) -> bytes:
    return sha256(origin + repr([crc32(picture.data) for picture in pictures]).encode()).digest()
