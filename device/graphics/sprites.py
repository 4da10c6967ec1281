"""Sprites, and the sheet that holds their pictures and draws many of them at once."""

from collections.abc import Iterable, Mapping, Sequence
from math import floor

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..core.geometry import Rect, Size, check_whole
from .bitmap import CLEAR, Bitmap, from_inks, inks_of, not_a_bitmap
from .canvas import Canvas, visible_part
from .shades import Pixels

Numbers = NDArray[np.intp]


class Sprite(msgspec.Struct):
    """A box that moves by `dx` and `dy`. Its picture stands on the middle of its lower edge.

    `name` is its animation in a sheet, which began at the tick `started`.
    """

    name: str = ""
    x: float = 0.0
    y: float = 0.0
    width: int = 8
    height: int = 8
    dx: float = 0.0
    dy: float = 0.0
    flipped: bool = False
    started: int = 0
    properties: dict[str, bool | int | float | str] = {}

    def overlaps(self, other: "Sprite") -> bool:
        return (
            self.x < other.x + other.width
            and other.x < self.x + self.width
            and self.y < other.y + other.height
            and other.y < self.y + self.height
        )


class SpriteSheet:
    """A picture cut into frames of one size, which are numbered from 0 as one reads.

    `animations` gives each name its frame, or the frames that it repeats. "" shows nothing.
    """

    def __init__(
        self,
        picture: Bitmap,
        size: int | tuple[int, int],
        animations: Mapping[str, int | Iterable[int]],
        *,
        ticks_per_frame: int = 8,
    ) -> None:
        self.size: Size = Size(*size) if isinstance(size, Iterable) else Size(size, size)
        if not isinstance(ticks_per_frame, int) or ticks_per_frame < 1:
            raise ValueError(f"ticks_per_frame is a whole number from 1, not {ticks_per_frame!r}")
        frames = _cut(picture, self.size)
        loops = {name: _loop(name, numbers, len(frames)) for name, numbers in animations.items()}
        loops[""] = [len(frames)]
        frames = np.concatenate([frames, np.full_like(frames[:1], CLEAR)])
        # Only the frames in use are kept, each followed by its mirror image.
        used = {old: new for new, old in enumerate({n for loop in loops.values() for n in loop})}
        self._frames = np.array([(frames[n], frames[n, :, ::-1]) for n in used])
        self._frames = self._frames.reshape(-1, self.size.height, self.size.width)
        self._timelines = {
            name: [2 * used[number] for number in loop for _tick in range(ticks_per_frame)]
            for name, loop in loops.items()
        }
        self._offsets: dict[tuple[int, int], Numbers] = {}

    def frame(self, name: str, ticks: int = 0) -> Bitmap:
        """The picture that this animation shows after so many ticks."""
        timeline = self._timeline(name)
        return from_inks(self._frames[timeline[ticks % len(timeline)]])

    def draw(
        self, canvas: Canvas, sprites: Iterable[Sprite], camera: Rect | None = None, ticks: int = 0
    ) -> None:
        """Draws the sprites, each over those before it, as the camera sees them at this tick."""
        target, (left, top, across, down) = visible_part(canvas, camera)
        width, height = self.size
        # They go on a copy with a margin as large as a frame, so none needs clipping.
        rows, stride = down + 2 * height, across + 2 * width
        right, bottom = across + width, down + height
        timelines, frames, corners = self._timelines, [], []
        for one in sprites:
            timeline = timelines.get(one.name) or self._timeline(one.name)
            x = floor(one.x) + (one.width + width) // 2 - left
            y = floor(one.y + one.height) - top
            if 0 < x < right and 0 < y < bottom:
                frame = timeline[(ticks - one.started) % len(timeline)]
                frames.append(frame + 1 if one.flipped else frame)
                corners.append(y * stride + x)
        shown = np.array(frames, np.intp)
        places = self._offsets_on(rows, stride).take(shown, axis=0)
        places += np.array(corners, np.intp)[:, None]
        pages = np.empty((2, rows, stride), np.uint8)
        inside = pages[0, height:bottom, width:right]
        inside[...] = target
        # Where a place is given twice, numpy keeps the last value.
        pages.ravel()[places.ravel()] = self._frames.take(shown, axis=0).ravel()
        target[...] = inside

    def _timeline(self, name: str) -> list[int]:
        """The frame for each tick of an animation."""
        if name not in self._timelines:
            known = ", ".join(map(repr, self._timelines))
            raise ValueError(f"the sheet has no animation {name!r}, only {known}")
        return self._timelines[name]

    def _offsets_on(self, rows: int, stride: int) -> Numbers:
        """How far each pixel of each frame lies from its corner, on a page of this size.

        Clear pixels go to a second page that nobody sees, which is quicker than leaving them out.
        """
        if (rows, stride) not in self._offsets:
            down, across = np.ogrid[: self.size.height, : self.size.width]
            offsets = down * stride + across + (self._frames == CLEAR) * rows * stride
            self._offsets = {(rows, stride): offsets.reshape(-1, down.size * across.size)}
        return self._offsets[rows, stride]


class Mosaic:
    """Joins a grid of a sheet's animations into one picture."""

    def __init__(self, sheet: SpriteSheet, names: Sequence[str]) -> None:
        timelines = [sheet._timeline(name) for name in names]
        self._timelines = np.concatenate(timelines)
        self._lengths = np.array([len(timeline) for timeline in timelines])
        self._starts = self._lengths.cumsum() - self._lengths
        # With a frame's row of pixels as one item, numpy has far fewer items to move.
        self._rows = sheet._frames.view(f"V{sheet.size.width}")[:, :, 0]

    def inks(self, grid: NDArray[np.uint32], ticks: int) -> Pixels:
        """`grid` holds indexes into the names. Clear pixels are `CLEAR`."""
        frames = self._timelines.take(self._starts + ticks % self._lengths).take(grid)
        lines = np.ascontiguousarray(self._rows.take(frames, axis=0).transpose(0, 2, 1))
        return lines.reshape(-1, grid.shape[1]).view(np.uint8)


def _cut(picture: Bitmap, size: Size) -> Pixels:
    if not isinstance(picture, Bitmap):
        raise not_a_bitmap(picture)
    check_whole(*size)
    width, height = picture.size
    if min(size) < 1 or width % size.width or height % size.height:
        raise ValueError(
            f"a picture of {width}x{height} pixels is no grid of {size.width}x{size.height} frames"
        )
    grid = inks_of(picture).reshape(-1, size.height, width // size.width, size.width)
    return np.ascontiguousarray(grid.swapaxes(1, 2).reshape(-1, size.height, size.width))


def _loop(name: str, numbers: int | Iterable[int], count: int) -> list[int]:
    loop = list(numbers) if isinstance(numbers, Iterable) else [numbers]
    if not loop or any(number not in range(count) for number in loop):
        raise ValueError(f"{name!r} needs frames from 0 to {count - 1}, not {numbers!r}")
    return loop
