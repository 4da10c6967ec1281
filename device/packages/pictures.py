"""Reads an app's pictures: text art, or an image file that is dithered to 16 shades."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any

import numpy as np

from ..core.errors import PalmtopError
from ..graphics.bitmap import Bitmap
from ..graphics.shades import BLACK, thresholds
from . import textfiles

SUFFIXES = ".png", ".gif", ".bmp", ".jpg", ".jpeg"

Decoded = tuple[int, bytes]  # A picture's width, and each pixel's lightness and opacity.

_PROVIDED: dict[str, Decoded] = {}
_MOST_PIXELS = 4096 * 4096
_PNG_DEPTH_AT = 24  # the byte of the header that gives the bits per sample


def parse(data: bytes, where: str, *, fit: int | None = None) -> Bitmap:
    """With `fit`, an image file that is wider or taller than this is scaled down."""
    if not where.lower().endswith(".txt"):
        return _from_picture(data, where, fit)
    try:
        bitmap = Bitmap.parse(textfiles.decode_file(data, where))
    except ValueError as error:
        raise PalmtopError(f"{where}: {error}.") from None
    if fit and max(bitmap.size) > fit:
        raise PalmtopError(f"{where} is too large. Keep it within {fit}x{fit} pixels.")
    return bitmap


def key_of(data: bytes, fit: int | None) -> str:
    return f"{sha256(data).hexdigest()} {fit}"


def provide(key: str, width: int, pixels: bytes) -> None:
    """Supplies a decoded picture, where there is no Pillow to decode it."""
    _PROVIDED[key] = width, pixels


def is_provided(key: str) -> bool:
    return key in _PROVIDED


def decode_all(files: Iterable[tuple[bytes, int | None]]) -> Iterator[tuple[str, Decoded]]:
    """One that cannot be read is left out. An app that uses it is told so."""
    for data, fit in files:
        with suppress(PalmtopError):
            yield key_of(data, fit), _decode(data, "", fit)


def _from_picture(data: bytes, where: str, fit: int | None) -> Bitmap:
    width, pixels = _decode(data, where, fit)
    light, alpha = np.moveaxis(np.frombuffer(pixels, np.uint8).reshape(-1, width, 2), -1, 0)
    darkness = (255 - light.astype(float)) * BLACK / 255
    limits = thresholds(*darkness.shape)
    return Bitmap(np.floor(darkness + limits), alpha / 255 > limits)


def _decode(data: bytes, where: str, fit: int | None) -> Decoded:
    if provided := _PROVIDED.get(key_of(data, fit)):
        return provided
    try:
        from PIL import Image, ImageOps, UnidentifiedImageError
    except ImportError:  # In a browser, every picture that can be read has been provided.
        raise PalmtopError(f"{where} cannot be read. Save it again as a PNG.") from None
    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Image.Image = Image.open(
                io.BytesIO(data), formats=("PNG", "GIF", "BMP", "JPEG")
            )
            if picture.width * picture.height > _MOST_PIXELS:
                raise ValueError("it is larger than 4096x4096 pixels")
            clear = picture.info.get("transparency")
            if picture.format == "PNG" and clear is not None:
                depth = data[_PNG_DEPTH_AT]
                picture.info["transparency"] = _scale_transparent_color(clear, picture.mode, depth)
            if picture.mode.startswith("I"):
                # Pillow would clip 16-bit grey to white rather than scale it.
                deep = np.asarray(picture)
                layers = deep >> 8, np.where(deep == clear, 0, 255)
                picture = Image.fromarray(np.dstack(layers).astype(np.uint8))
            picture = ImageOps.exif_transpose(picture).convert("RGBA").convert("LA")
    except Exception as error:  # Pillow's decoders raise many kinds for a damaged file.
        cause = "it is no PNG" if isinstance(error, UnidentifiedImageError) else error
        raise PalmtopError(f"{where} cannot be read: {cause}. Save it again as a PNG.") from None
    if fit:
        picture.thumbnail((fit, fit), Image.Resampling.LANCZOS)
    return picture.width, picture.tobytes()


def _scale_transparent_color(color: Any, mode: str, depth: int) -> Any:
    """Pillow scales a PNG's pixels to 8 bits, but leaves this color at the file's own depth."""
    if mode in ("1", "L"):
        white = 2**depth - 1
        return (color & white) * 255 // white
    if mode == "RGB" and depth == 16:
        return tuple(channel >> 8 for channel in color)
    return color
