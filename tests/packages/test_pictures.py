"""An app's pictures, in every kind of PNG."""

import io
import struct
import zlib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from device.core.errors import PalmtopError
from device.packages import pictures
from device.testing import Driver
from tests.samples import BLANK, write_app


def png(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"])
def test_a_png_in_any_mode_is_dithered_to_the_display(mode):
    grey = np.full((16, 48), 100, np.uint8)
    grey[:, :16], grey[:, 32:] = 255, 0
    deep = Image.fromarray(grey.astype(np.uint16) * 257)
    picture = deep if mode == "I;16" else Image.fromarray(grey).convert(mode)
    bitmap = pictures.parse(png(picture), "a.png")
    thirds = [part.mean() for part in np.hsplit(bitmap.pixels, 3)]
    assert thirds == pytest.approx([0, 155 * 15 / 255, 15], abs=0.4)
    assert bitmap.mask.all()


def test_clear_pixels_stay_clear_and_a_large_icon_is_scaled_down():
    picture = Image.new("RGBA", (96, 96))
    picture.paste("black", (0, 0, 48, 96))
    icon = pictures.parse(png(picture), "icon.png", fit=24)
    assert icon.size == (24, 24)
    assert icon.mask[:, :10].all()
    assert not icon.mask[:, 14:].any()


@given(st.integers(0, 80), st.binary(max_size=4))
def test_a_damaged_png_is_read_or_refused(place, scrap):
    whole = png(Image.new("L", (8, 8), 128))
    with suppress(PalmtopError):
        assert pictures.parse(whole[:place] + scrap + whole[place + 4 :], "a.png").size == (8, 8)


def test_an_app_imports_its_own_modules_and_shows_its_own_pictures(tmp_path):
    code = "from .art.names import NAME\nfrom device import Picture" + BLANK.replace(
        'Label(_("Hello"))', "Picture(self.picture(NAME))"
    )
    files = {"art/names.py": "NAME = 'art/dot.png'", "art/dot.png": png(Image.new("L", (4, 4)))}
    with Driver(write_app(tmp_path, code, files=files)) as pda:
        pda.launch("tiny")
        assert pda.frame()[16:].sum() == 16 * 15


def raw_png(depth, color_type, samples, **chunks):
    """One row of two pixels. Pillow cannot write most of these kinds."""
    bits = "".join(f"{sample:0{depth}b}" for sample in samples)
    row = int(bits + "0" * (-len(bits) % 8), 2).to_bytes(-(-len(bits) // 8))
    header = struct.pack(">IIBBBBB", 2, 1, depth, color_type, 0, 0, 0)
    chunks = {"IHDR": header, **chunks, "IDAT": zlib.compress(b"\0" + row), "IEND": b""}
    bodies = [name.encode() + data for name, data in chunks.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4) for body in bodies
    )


def pngs_whose_first_pixel_is_clear():
    for depth in 1, 2, 4, 8, 16:
        white = 2**depth - 1
        for clear in {0, white // 3, white}:
            other = white - clear
            yield raw_png(depth, 0, [clear, other], tRNS=clear.to_bytes(2))
            if depth >= 8:
                rgb = [clear, other, white // 2]
                yield raw_png(depth, 2, rgb + [other] * 3, tRNS=struct.pack(">3H", *rgb))
                yield raw_png(depth, 4, [clear, 0, other, white])
                yield raw_png(depth, 6, [*rgb, 0, *rgb, white])
        if depth <= 8:
            yield raw_png(depth, 3, [1, 0], PLTE=bytes(6), tRNS=b"\xff\0")


def test_transparency_is_kept_in_every_kind_of_png():
    for data in pngs_whose_first_pixel_is_clear():
        assert pictures.parse(data, "a.png").mask.tolist() == [[False, True]], tuple(data[24:26])
