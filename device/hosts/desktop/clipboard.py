"""The computer's clipboard, which is reached through the window."""

import os
from typing import Protocol


class ClipboardWindow(Protocol):
    def set_clipboard_text(self, text: str) -> None: ...
    def get_clipboard_text(self) -> str: ...


class WindowClipboard:
    """The device boots before its window opens. Text copied until then waits for `attach`."""

    def __init__(self) -> None:
        self._window: ClipboardWindow | None = None
        self._waiting = ""

    def attach(self, window: ClipboardWindow) -> None:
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
