"""Writes a greyscale PNG. The browser has no Pillow to do it."""

import struct
import zlib

import numpy as np

from .shades import BLACK, Mask, Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_GREY, _GREY_WITH_ALPHA = 0, 4


def encode(pixels: Pixels, mask: Mask | None) -> bytes:
    height, width = pixels.shape
    if not pixels.size:
        raise ValueError(f"a PNG needs at least one pixel, and this bitmap is {width}x{height}")
    samples, kind = (BLACK - pixels) * (255 // BLACK), _GREY
    if mask is not None:
        samples, kind = np.dstack([samples, mask * 255]).reshape(height, -1), _GREY_WITH_ALPHA
    rows = np.pad(samples.astype(np.uint8), ((0, 0), (1, 0)))  # A 0 before each: it has no filter.
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, kind, 0, 0, 0))
        + _chunk(b"IDAT", zlib.compress(rows.tobytes()))
        + _chunk(b"IEND", b"")
    )


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
