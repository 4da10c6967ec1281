"""Regenerates the README's picture and GIF, by playing the real apps.

python -m tests.tours.showcase
"""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from device.cli.replay import write_gif
from device.core.geometry import Size
from device.graphics.shades import Pixels
from device.hosts.desktop.capture.png import to_image
from device.hosts.desktop.window.toolbar import Layout
from device.hosts.desktop.window.toolbar_art import ToolbarState, paint_toolbar
from device.runtime.case import art
from device.runtime.case.geometry import CASE
from device.runtime.case.viewport import Viewport
from device.testing import Driver
from tests import tours
from tests.apps.grouper import ui_helpers as grouper
from tests.apps.tetris import ui_helpers as tetris
from tests.devices import replaying

_IMAGES = tours.ROOT / "docs" / "images"
_SCALE = 2
_STONES = 26
_HURRIED_STONES = 10


def play_demo(pda: Driver) -> list[Pixels]:
    """Plays the demonstration, and returns a frame of Grouper, the launcher and Tetris."""

    def tap(target: str | tuple[int, int], pause: float) -> None:
        with pda.hold(target):
            pda.wait(0.15)
        pda.wait(pause)

    launcher = pda.frame()
    pda.wait(1)
    tap("Grouper", 0.1)
    pda.menu("Preferences")
    pda.choose("Difficulty", "Analytical Genius")
    pda.tap("OK")
    tap("Deal!", 1.2)
    for _group in range(2):
        for card in grouper.groups(pda)[0]:
            cards = pda.frame()
            tap(card.rect.center, 0.35)
        pda.wait(0.7)
    pda.press("home")
    pda.wait(0.6)
    tap("Tetris", 1.2)
    tap("Jobs", 0)
    for stone in range(_STONES):
        _place_stone(pda, pda.wait if stone >= _HURRIED_STONES else lambda seconds: None)
    pda.wait(2.2)
    return [cards, launcher, pda.frame()]


def _place_stone(pda: Driver, wait: Callable[[float], None]) -> None:
    turns, left = tetris.plan(tetris.well(pda))
    for _turn in range(turns):
        pda.press("up")
        wait(0.06)
    distance = left - tetris.corner(pda)[0]
    for _step in range(abs(distance)):
        pda.press("right" if distance > 0 else "left")
        wait(0.06)
    wait(0.1)
    pda.press("space")
    wait(0.15)


def in_case(frame: Pixels) -> Image.Image:
    """The device as the window draws it."""
    picture = Image.fromarray(art.paint(CASE, _SCALE, art.CaseState())).convert("RGB")
    picture.paste(to_image(frame, _SCALE), (-CASE.x * _SCALE, -CASE.y * _SCALE))
    viewport = Viewport.fit(CASE, Size(*picture.size))
    layout = Layout.beside(viewport, bare=False)
    bar = paint_toolbar(ToolbarState(layout, frozenset({"case"}), None, None, backlight=False))
    picture.paste(Image.fromarray(bar), viewport.place(layout.area)[:2])
    return picture


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "showcase.rec")
        with Driver(*tours.APP_FOLDERS, seed=7, record=path) as pda:
            frames = play_demo(pda)
        with replaying(path) as player:
            write_gif(player, _IMAGES / "palmtop.gif", _SCALE)
    devices = np.hstack([np.asarray(in_case(frame)) for frame in frames])
    Image.fromarray(devices).save(_IMAGES / "palmtop.png", optimize=True)


if __name__ == "__main__":
    main()
