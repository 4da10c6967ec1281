"""Which key of the device a browser's key event means."""

from string import ascii_lowercase

from ....core.events import CASE_KEYS, KEY_NAMES

_BY_KEY = {
    **{name.capitalize(): name for name in KEY_NAMES.difference(CASE_KEYS) if len(name) > 1},
    **{f"Arrow{name.capitalize()}": name for name in ("left", "right", "up", "down")},
    **{letter: name for name in ascii_lowercase for letter in (name, name.upper())},
    " ": "space",
    ",": "comma",
    ".": "period",
    "Home": "line_start",
    "F10": "menu",
    "PageUp": "scroll_up",
    "PageDown": "scroll_down",
}
# By place, for the keys that a layout or Shift has given another character.
_BY_CODE = {
    **{f"Key{name.upper()}": name for name in ascii_lowercase},
    **{f"{row}{digit}": str(digit) for digit in range(10) for row in ("Digit", "Numpad")},
    "ShiftLeft": "lshift",
    "ShiftRight": "rshift",
    "Comma": "comma",
    "Period": "period",
    "ControlLeft": "lctrl",
    "ControlRight": "rctrl",
}


def device_key(code: str, key: str) -> str | None:
    """`code` is the key's place on the keyboard, and `key` what the layout makes of it."""
    is_keypad_command = code.startswith("Numpad") and len(key) > 1  # Num Lock is off.
    return _BY_KEY.get(key) or (None if is_keypad_command else _BY_CODE.get(code))
