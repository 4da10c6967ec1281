"""The computer's clipboard, which is reached through the window."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyglet.window import BaseWindow


class WindowClipboard:
    """The device boots before its window opens. Text copied until then waits for `attach`."""

    def __init__(self) -> None:
        self._window: BaseWindow | None = None
        self._waiting = ""

    def attach(self, window: "BaseWindow") -> None:
        self._window = window
        if self._waiting:
            self.copy(self._waiting)

    def copy(self, text: str) -> None:
        if self._window is None:
            self._waiting = text
        else:
            self._window.set_clipboard_text(text.replace("\n", os.linesep))

    def paste(self) -> str:
        if self._window is None:
            return self._waiting
        return self._window.get_clipboard_text().replace(os.linesep, "\n")
