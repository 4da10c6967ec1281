"""A stand-in device that logs what reaches it, so that tests see the window's side alone.

Run it as `python -m tests.hosts.desktop.window.probe FOLDER [--bare] [--scale N]`.
"""

import argparse
import sys
from pathlib import Path

import msgspec
import numpy as np

from device.core.errors import PalmtopError
from device.core.events import Event, KeyDown, KeyUp, PenDown, PenMove, PenUp
from device.core.silk import WRITING
from device.hosts.desktop.sound.speaker import ThreadSpeaker
from device.hosts.desktop.storage.folder import DataFolder
from device.hosts.desktop.window import WindowOptions, show

PATTERN = np.random.default_rng(1).integers(0, 16, (160, 160), dtype=np.uint8)


class Probe:
    """A pen-down blackens a pixel, B switches the backlight, and power switches it off and on."""

    wake_in, say = None, str

    def __init__(self, log):
        self._log = log
        self._frame = PATTERN.copy()
        self.awake, self.backlight, self.ink = True, False, []

    def post(self, event):
        match event:
            case PenDown(x, y) if y < len(PATTERN):
                self._frame[y, x] = 15
            case PenDown(x, y) | PenMove(x, y) if WRITING.contains(x, y):
                self.ink.append((x, y))
            case PenUp():
                self.ink.clear()
            case KeyDown("power"):
                self.awake = not self.awake
            case KeyDown("b"):
                self.backlight = not self.backlight
        self._log.write(msgspec.json.encode(event) + b"\n")

    def advance(self, ticks):
        pass

    def scene(self):
        pass

    def keep_current(self):
        pass

    def frame(self):
        return self._frame

    def show_toast(self, words):
        Path(self._log.name).with_name("notice").write_text(str(words))


def tap_of(name):
    return [KeyDown(name), KeyUp(name)]


def logged_events(folder):
    whole_lines = (folder / "events").read_bytes().split(b"\n")[:-1]
    return [msgspec.json.decode(line, type=Event) for line in whole_lines]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--bare", action="store_true")
    parser.add_argument("--scale", type=int)
    options = parser.parse_args()
    with (options.folder / "events").open("wb", buffering=0) as log:
        try:
            window = WindowOptions(
                folder=DataFolder(options.folder),
                scale=options.scale,
                bare=options.bare,
                speaker=ThreadSpeaker(print),
            )
            show(Probe(log), window)
        except PalmtopError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
