"""Keys as pyglet reports them on Windows."""

import pytest
from pyglet.window import key

from device.core.events import KeyDown, Typed
from device.hosts.desktop.window.keys import Keyboard
from device.runtime.case.controls import Controls
from tests.hosts.desktop.window.probe import tap_of


@pytest.fixture
def events():
    return []


@pytest.fixture
def keyboard(events):
    return Keyboard(Controls(events.append, bare=True))


def test_an_emoji_that_comes_in_halves_arrives_whole(keyboard, events):
    for text in "\ud83d", "\ude00", "\ud83d", "a":
        keyboard.type(text)
    assert events == [Typed("\U0001f600"), Typed("a")]


def test_alt_gr_types_and_is_no_shortcut(keyboard, events):
    for symbol in key.LCTRL, key.RALT, key.Z:
        keyboard.press(symbol, key.MOD_CTRL)
    keyboard.type("ż")
    for symbol in key.Z, key.LCTRL, key.RALT:
        keyboard.release(symbol)
    keyboard.press(key.Z, 0)
    assert events == [*tap_of("lctrl"), Typed("ż"), KeyDown("z")]


def test_comma_and_period_are_found_under_cyrillic_letters(keyboard, events):
    for code in 0xBC, 0xBE:
        keyboard.press(key.user_key(code), 0)
    assert events == [KeyDown("comma"), KeyDown("period")]
