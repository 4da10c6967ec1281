"""Keeps the picture of the case between runs, since painting it takes a seventh of a start."""

from collections.abc import Iterable, Iterator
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
    folder: Path, areas: Iterable[Rect], scale: int, state: art.CaseState
) -> Iterator[NDArray[np.uint8]]:
    """The pixels of each area, one at a time, so that the whole case is never in memory.

    A file that is stale, damaged or missing only costs time.
    """
    source = sha256(_source_of_the_art()).hexdigest()
    for number, area in enumerate(areas):
        file, origin = folder / f"case{number or ''}.rgba", repr((source, area, scale, state))
        if (picture := _read(file, origin)) is None:
            picture = art.paint(area, scale, state)
            _write(file, origin, picture)
        yield picture


def _read(file: Path, origin: str) -> NDArray[np.uint8] | None:
    with suppress(OSError):
        kept = np.fromfile(file, np.uint8)
        seal, picture = kept[:_SEAL_LENGTH], kept[_SEAL_LENGTH:]
        if seal.tobytes() == _seal(origin, picture):
            return picture
    return None


def _write(file: Path, origin: str, picture: NDArray[np.uint8]) -> None:
    with suppress(OSError):
        file.parent.mkdir(exist_ok=True)
        with file.open("wb") as out:
            out.writelines([_seal(origin, picture), picture.data])


def _source_of_the_art() -> bytes:
    files = [Path(silk.__file__), *sorted(Path(case.__file__).parent.rglob("*.py"))]
    return b"".join(file.read_bytes() for file in files)


def _seal(origin: str, picture: NDArray[np.uint8]) -> bytes:
    return sha256(f"{origin} {crc32(picture.data)}".encode()).digest()
