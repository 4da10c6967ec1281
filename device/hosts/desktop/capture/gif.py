"""Writes the display as an animated GIF, frame by frame, so that its length costs no memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np

from ....graphics.shades import Pixels
from ....runtime.case.lcd import palette
from ..files import replacing

# In hundredths of a second. Browsers slow anything shorter than the shortest down to a crawl.
_SHORTEST, _LONGEST, _LAST = 2, 65535, 100
_KEEP_THE_REST = 1  # The disposal under which a frame need hold only what changed.


class GifWriter:
    def __init__(self, file: IO[bytes], scale: int) -> None:
        self._file = file
        self._scale = scale
        self._written: Pixels | None = None
        self._waiting: Pixels | None = None
        self._since = self._latest = 0

    def add(self, frame: Pixels, seconds: float) -> None:
        """The display showed this at that time."""
        self._latest = now = round(seconds * 100)
        if self._waiting is None:
            self._since = now
        elif now - self._since >= _SHORTEST and not np.array_equal(frame, self._waiting):
            self._write(self._waiting, now - self._since)
            self._since = now
        self._waiting = frame

    def finish(self) -> None:
        if self._waiting is not None:
            self._write(self._waiting, max(self._latest - self._since, _LAST))
        self._file.write(b";")

    def _write(self, frame: Pixels, hundredths: int) -> None:
        from PIL import GifImagePlugin, Image

        left, top, right, bottom = self._changed(frame)
        part = frame[top:bottom, left:right].repeat(self._scale, 0).repeat(self._scale, 1)
        picture = Image.fromarray(part)
        picture.putpalette(palette().tobytes())
        if self._written is None:
            header, _colours = GifImagePlugin.getheader(
                picture, info={"loop": 0, "optimize": False}
            )
            self._file.writelines(header)
        corner, duration = (left * self._scale, top * self._scale), 10 * min(hundredths, _LONGEST)
        data = GifImagePlugin.getdata(picture, corner, duration=duration, disposal=_KEEP_THE_REST)
        self._file.writelines(data)
        self._written = frame

    def _changed(self, frame: Pixels) -> tuple[int, int, int, int]:
        if self._written is None:
            return 0, 0, frame.shape[1], frame.shape[0]
        rows, columns = np.nonzero(frame != self._written)
        if not rows.size:
            return 0, 0, 1, 1
        return int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1


@contextmanager
def writing_gif(path: Path, scale: int = 2) -> Iterator[GifWriter]:
    with replacing(path) as scratch, scratch.open("wb") as file:
        writer = GifWriter(file, scale)
        yield writer
        writer.finish()
