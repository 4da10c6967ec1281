import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence

from device.core.errors import PalmtopError
from device.hosts.desktop.capture.gif import writing_gif
from device.hosts.desktop.capture.png import save_png, to_image
from device.hosts.desktop.window.captures import Captures
from device.runtime.case.lcd import palette

FRAME = (np.arange(160 * 160).reshape(160, 160) * 7 % 17 % 16).astype(np.uint8)


@pytest.mark.parametrize("backlight", [False, True])
def test_every_shade_is_darker_than_the_last(backlight):
    brightness = palette(backlight).sum(axis=1, dtype=int)
    assert len(brightness) == 16
    assert (np.diff(brightness) < 0).all()


def test_enlarging_keeps_pixels_square_and_sharp():
    pixels = np.asarray(to_image(FRAME, scale=3))
    assert pixels.shape == (480, 480, 3)
    for row in range(3):
        for column in range(3):
            assert (pixels[row::3, column::3] == palette()[FRAME]).all()


def test_a_png_holds_the_frame(tmp_path):
    save_png(FRAME, tmp_path / "frame.png", backlight=True)
    with Image.open(tmp_path / "frame.png") as image:
        assert (np.asarray(image) == palette(backlight=True)[FRAME]).all()


def test_screenshots_make_their_folder_and_never_overwrite(tmp_path):
    folder, notices = tmp_path / "new" / "größer", []
    for shade in range(4):
        Captures(folder, notices.append).take_picture(np.full_like(FRAME, shade), backlight=False)
    assert len(list(folder.iterdir())) == 4
    for shade, notice in enumerate(notices):
        with Image.open(folder.parent / str(notice).removeprefix("Saved ")) as image:
            assert image.getpixel((0, 0)) == tuple(palette()[shade])


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PalmtopError, match="inside"):
        save_png(FRAME, tmp_path / "file" / "inside")


def test_a_gif_holds_each_frame_for_its_time_and_skips_those_too_brief_to_show(tmp_path):
    spotted, blank = FRAME.copy(), np.zeros_like(FRAME)
    spotted[10:20, 30:50] = 15
    with writing_gif(tmp_path / "all.gif", scale=2) as writer:
        for frame, seconds in [(blank, 0), (FRAME, 0.01), (FRAME, 0.3), (spotted, 0.5), (blank, 2)]:
            writer.add(frame, seconds)
    with Image.open(tmp_path / "all.gif") as gif:
        shown = [
            (g.convert("RGB").tobytes(), g.info["duration"]) for g in ImageSequence.Iterator(gif)
        ]
    expected = [(FRAME, 500), (spotted, 1500), (blank, 1000)]
    assert shown == [(to_image(frame, 2).tobytes(), duration) for frame, duration in expected]


def test_importing_loads_neither_pillow_nor_pyglet():
    script = (
        "import sys, device.hosts.desktop.sound.speaker, device.hosts.desktop.capture.png;"
        "print(*{'PIL', 'pyglet'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == ""
