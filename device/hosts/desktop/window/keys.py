"""Which key of the device each key of the computer is, and what it types."""

import codecs
from string import digits

from pyglet.window import key

from ....core.events import CASE_KEYS, KEY_NAMES
from ....runtime.case.controls import Controls

_MAIN_KEYS = {
    **{name.upper(): name for name in KEY_NAMES.difference(CASE_KEYS, digits)},
    **{f"_{digit}": digit for digit in digits},
    "RETURN": "enter",
    "HOME": "line_start",
    "F10": "menu",
    "PAGEUP": "scroll_up",
    "PAGEDOWN": "scroll_down",
}
_KEYPAD = {
    **{f"NUM_{symbol.lstrip('_')}": name for symbol, name in _MAIN_KEYS.items()},
    "NUM_PAGE_UP": "scroll_up",
    "NUM_PAGE_DOWN": "scroll_down",
}
_DEVICE_KEYS: dict[int, str] = {
    getattr(key, symbol): name
    for symbol, name in (_MAIN_KEYS | _KEYPAD).items()
    if hasattr(key, symbol)
}
# Windows gives Latin letters on every layout, but for these two only its own codes.
_DEVICE_KEYS |= {key.user_key(0xBC): "comma", key.user_key(0xBE): "period"}

# With one of these held, a key belongs to the desktop, or types a special character.
_DESKTOP_MODIFIERS = key.MOD_ALT | key.MOD_COMMAND | key.MOD_WINDOWS


def device_key(symbol: int | None) -> str | None:
    """`symbol` is one of `pyglet.window.key`."""
    return _DEVICE_KEYS.get(symbol or 0)


def us_places(rows: dict[int, str]) -> dict[int, int]:
    """The symbols of a US keyboard by key code, from runs of keys and the first code of each."""
    return {
        code: ord(character)
        for first, row in rows.items()
        for code, character in enumerate(row, first)
    }


class Keyboard:
    """Passes pyglet's keys and text on to the device's controls."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._alt_gr = False
        # Windows sends an emoji as two halves, each in an event of its own.
        self._halves = codecs.getincrementaldecoder("utf-16-le")("ignore")

    def press(self, symbol: int | None, modifiers: int) -> None:
        # Windows reports AltGr as Ctrl and then the right Alt, but AltGr+Z is no shortcut.
        if symbol == key.RALT:
            self._alt_gr = True
            self.release(key.LCTRL)
        if (name := device_key(symbol)) and not (self._alt_gr or modifiers & _DESKTOP_MODIFIERS):
            self._controls.key_down(str(symbol), name, ctrl=bool(modifiers & key.MOD_CTRL))

    def release(self, symbol: int | None) -> None:
        if symbol == key.RALT:
            self._alt_gr = False
        self._controls.key_up(str(symbol))

    def type(self, text: str) -> None:
        self._controls.type(self._halves.decode(text.encode("utf-16-le", "surrogatepass")))

    def blur(self) -> None:
        self._alt_gr = False
        self._controls.blur()
