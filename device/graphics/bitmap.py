"""Pictures in the display's shades, with see-through parts."""

from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from ..core.geometry import Rect, Size, check_whole
from . import png
from .shades import BLACK, WHITE, Mask, Pixels

CLEAR = BLACK + 1  # Stands for a clear pixel among shades.
_ART = b"0123456789abcdef."  # The character for each shade, and for a clear pixel.
_CHARACTERS = _ART + b"ABCDEF#"
_INKS = bytes.maketrans(_CHARACTERS, bytes([*range(CLEAR + 1), *range(10, 16), BLACK]))


class Bitmap:
    """`pixels` holds rows of shades. Where `mask` is false, what is behind shows through."""

    def __init__(self, pixels: ArrayLike, mask: ArrayLike | None = None) -> None:
        self.pixels: Pixels = np.clip(pixels, 0, BLACK).astype(np.uint8)
        self.mask: Mask | None = None if mask is None else np.array(mask, dtype=bool)
        mask_fits = self.mask is None or self.mask.shape == self.pixels.shape
        if self.pixels.ndim != 2 or not mask_fits:
            raise ValueError("a bitmap needs rows of shades, and a mask of the same shape")

    @classmethod
    def blank(cls, width: int, height: int, shade: int | None = WHITE) -> Self:
        """All of one shade, or with None all clear."""
        check_whole(width, height)
        pixels = np.full((height, width), shade or WHITE)
        return cls(pixels, np.zeros_like(pixels) if shade is None else None)

    @classmethod
    def parse(cls, art: str) -> Self:
        """Reads text art: `.` is clear, `#` black, and `0` to `f` run from white to black."""
        rows: list[str] = []
        for number, line in enumerate(art.splitlines(), start=1):
            for row in line.split():
                if unknown := set(row).difference(_CHARACTERS.decode()):
                    raise ValueError(f"line {number}: {min(unknown)!r} is none of . # 0-9 a-f")
                if rows and len(row) != len(rows[0]):
                    raise ValueError(f"line {number}: {len(row)} pixels wide, not {len(rows[0])}")
                rows.append(row)
        if not rows:
            raise ValueError("the picture is empty")
        inks = np.frombuffer("".join(rows).encode().translate(_INKS), np.uint8)
        inks = inks.reshape(len(rows), -1)
        return cls(inks % CLEAR, inks != CLEAR)

    @property
    def size(self) -> Size:
        height, width = self.pixels.shape
        return Size(width, height)

    def cut(self, rect: Rect) -> "Bitmap":
        """A copy of this part, such as one sprite of a sheet."""
        x, y, width, height = rect
        check_whole(*rect)
        right, bottom = self.size
        if not (0 <= x <= x + width <= right and 0 <= y <= y + height <= bottom):
            raise ValueError(f"{rect} is not inside this bitmap, which has the {self.size}")
        return self._indexed(np.s_[y : y + height, x : x + width])

    def flipped(self, direction: Literal["horizontal", "vertical"] = "horizontal") -> "Bitmap":
        """A copy with left and right exchanged, or top and bottom."""
        if direction not in ("horizontal", "vertical"):
            raise ValueError(f"the direction is 'horizontal' or 'vertical', not {direction!r}")
        return self._indexed(np.s_[:, ::-1] if direction == "horizontal" else np.s_[::-1, :])

    def to_png(self) -> bytes:
        """A greyscale PNG file, transparent where the bitmap is clear."""
        return png.encode(self.pixels, self.mask)

    def _indexed(self, index: tuple[slice, slice]) -> "Bitmap":
        return Bitmap(self.pixels[index], None if self.mask is None else self.mask[index])


def inks_of(bitmap: Bitmap) -> Pixels:
    """Its shades, with `CLEAR` for each clear pixel."""
    shades = np.minimum(bitmap.pixels, BLACK)
    return shades if bitmap.mask is None else np.where(bitmap.mask, shades, np.uint8(CLEAR))


def from_inks(inks: Pixels) -> Bitmap:
    return Bitmap(inks % CLEAR, inks != CLEAR)


def to_art(bitmap: Bitmap) -> str:
    """The text art that `Bitmap.parse` reads, with a space between rows."""
    rows = np.frombuffer(_ART, np.uint8)[inks_of(bitmap)]
    return " ".join(row.tobytes().decode() for row in rows)


def not_a_bitmap(value: object) -> TypeError:
    """The error for something else that was given as a picture."""
    return TypeError(
        f"a {type(value).__name__} is no Bitmap. Use self.picture(path) for a file of the app's, "
        "Bitmap.parse(text) for text art, or Bitmap(rows) for shades"
    )
