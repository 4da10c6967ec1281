"""pyglet's window on macOS, made to behave as it does elsewhere."""

import re
from typing import Any

import pyglet
from pyglet.window import Window, key

from . import cocoa
from .keys import device_key, us_places
from .loop import Loop

_PLACES = us_places(
    {0: "asdfhgzxcv", 11: "bqweryt123465", 25: "97", 28: "80", 31: "ou", 34: "ip", 37: "lj"}
    | {40: "k", 43: ",", 45: "nm."}
)
_COMMAND_KEYS = {key.LCOMMAND: key.LCTRL, key.RCOMMAND: key.RCTRL}
# macOS gives each function key a character of its own.
_FUNCTION_KEY = re.compile("[\uf700-\uf8fe]")


class MacWindow(Window):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._held_keys: dict[int, int] = {}  # Each key's symbol when it went down, by key code.
        self._early_text = ""
        self._size_in_points: dict[str, int] = {}
        super().__init__(*arguments, **options)
        cocoa.replace_quit(lambda: self.dispatch_event("on_close"))

    def dispatch_event(self, name: str, *arguments: Any) -> None:
        if name == "on_key_press":
            self._press(*arguments)
        elif name == "on_text":
            self._type(*arguments)
        elif name == "on_key_release":
            self._release(*arguments)
        elif name == "on_mouse_scroll":
            *rest, downwards = arguments
            super().dispatch_event(name, *rest, -downwards)
        else:
            super().dispatch_event(name, *arguments)
        if isinstance(loop := pyglet.app.event_loop, Loop):
            loop.wake()

    def set_fullscreen(self, fullscreen: bool) -> None:
        """pyglet would note the size in pixels, and restore it as points."""
        if fullscreen:
            width, height = self._to_points(*self.get_size())
            self._size_in_points = {"width": width, "height": height}
        super().set_fullscreen(fullscreen, **({} if fullscreen else self._size_in_points))

    def set_size(self, width: int, height: int) -> None:
        """Takes pixels, as `get_size` gives them."""
        super().set_size(*self._to_points(width, height))

    def _to_points(self, width: int, height: int) -> tuple[int, int]:
        return round(width / self.scale), round(height / self.scale)

    def _press(self, symbol: int | None, modifiers: int) -> None:
        with_command = modifiers & key.MOD_COMMAND
        if with_command:
            modifiers = modifiers & ~key.MOD_COMMAND | key.MOD_CTRL
        if event := cocoa.current_key_event():
            # Shift or the alphabet may hide a key, but Cmd with a mark is no letter's shortcut.
            if not device_key(symbol) and not (symbol and modifiers & key.MOD_CTRL):
                symbol = _PLACES.get(event.code, symbol)
            if symbol:
                self._held_keys[event.code] = symbol
        if symbol:
            super().dispatch_event("on_key_press", _COMMAND_KEYS.get(symbol, symbol), modifiers)
        self._deliver_text()
        if event and with_command:  # No release is sent while Cmd is held.
            self._release_code(event.code)

    def _release(self, symbol: int | None, modifiers: int) -> None:
        self._deliver_text()
        if event := cocoa.current_key_event():
            self._release_code(event.code)
        elif symbol in _COMMAND_KEYS:
            for code in list(self._held_keys):
                self._release_code(code)
            super().dispatch_event("on_key_release", _COMMAND_KEYS[symbol], modifiers)
        else:
            super().dispatch_event("on_key_release", symbol, modifiers)

    def _release_code(self, code: int) -> None:
        if symbol := self._held_keys.pop(code, None):
            super().dispatch_event("on_key_release", symbol, 0)

    def _type(self, text: str) -> None:
        """A key's text comes before its press, and must wait for that."""
        self._early_text += _FUNCTION_KEY.sub("", text)
        if not ((event := cocoa.current_key_event()) and event.is_new_press):
            self._deliver_text()

    def _deliver_text(self) -> None:
        if text := self._early_text:
            self._early_text = ""
            super().dispatch_event("on_text", text)
