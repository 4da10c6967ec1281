"""The window's screenshots and GIFs, each named after the moment it was taken."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path

from ....core.errors import PalmtopError
from ....core.text import Words, _
from ....graphics.shades import Pixels
from ..capture.gif import GifWriter, writing_gif
from ..capture.png import save_png
from ..numbered_files import unused

_SCREENSHOT_SCALE = 4


class Captures:
    def __init__(self, folder: Path, notify: Callable[[Words], None]) -> None:
        self._folder = folder
        self._notify = notify
        self._gif_file = ExitStack()
        self._gif: tuple[GifWriter, Path] | None = None

    def take_picture(self, frame: Pixels, backlight: bool) -> None:
        path = self._new_name(".png")
        with self._reporting():
            save_png(frame, path, _SCREENSHOT_SCALE, backlight)
            self._saved(path)

    def toggle_gif(self) -> None:
        if self._gif:
            self.stop_gif()
            return
        path = self._new_name(".gif")
        with self._reporting():
            self._gif = self._gif_file.enter_context(writing_gif(path)), path

    @property
    def is_recording_gif(self) -> bool:
        return self._gif is not None

    def add_frame(self, frame: Pixels) -> None:
        try:
            if self._gif:
                self._gif[0].add(frame, time.monotonic())
        except OSError:
            self.stop_gif()  # Finishing the file meets the same trouble, and reports it.

    def stop_gif(self) -> None:
        if self._gif:
            (_writer, path), self._gif = self._gif, None
            with self._reporting():
                self._gif_file.close()
                self._saved(path)

    def close(self) -> None:
        """Finishes a GIF with no notice, which nobody would see but a recording would keep."""
        self._notify = lambda words: None
        self.stop_gif()

    def _new_name(self, suffix: str) -> Path:
        return unused(self._folder, f"{datetime.now():%Y%m%d-%H%M%S}", suffix)

    def _saved(self, path: Path) -> None:
        self._notify(_("Saved {name}", name=f"{path.parent.name}/{path.name}"))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except PalmtopError as error:
            print(error, file=sys.stderr)
            self._notify(_("Cannot save the picture"))
