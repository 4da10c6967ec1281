"""The real window with real keyboard layouts. Keys are pressed by their place on the keyboard."""

import pytest
from Xlib import X, display
from Xlib.ext import xtest

from device.core.events import KeyDown, KeyUp, Typed
from tests.desktop import wait_for
from tests.hosts.desktop.window.probe import tap_of

# X's key codes, named as on a US keyboard.
ONE, EQUALS, Q, E, Y, A, SEMICOLON, Z, B, N, COMMA = 10, 21, 24, 26, 29, 38, 47, 52, 56, 57, 59
CTRL, SHIFT, ALT_GR, CAPS_LOCK, NUM_LOCK, SPACE = 37, 50, 108, 66, 77, 65
PAD = dict(zip("7894561230.", [79, 80, 81, 83, 84, 85, 87, 88, 89, 90, 91], strict=True))


@pytest.fixture
def keyboard(desktop, open_probe):
    """Opens the window, and gives a function that presses keys in a layout. A tuple is a chord."""
    window, log = open_probe("--bare", "--scale", "1")
    server = display.Display(desktop.env["DISPLAY"])  # xdotool would undo a switch of layouts.

    def press(layout, *chords):
        if layout:
            desktop.run("setxkbmap", "-option", "", *layout.split())
        for chord in chords:
            codes = chord if isinstance(chord, tuple) else (chord,)
            for code in codes:
                xtest.fake_input(server, X.KeyPress, code)
            for code in reversed(codes):
                xtest.fake_input(server, X.KeyRelease, code)
        server.sync()
        return log.take()

    press.window = window
    yield press
    server.close()
    desktop.run("setxkbmap", "-option", "", "us")


def text(events):
    return "".join(event.text for event in events if isinstance(event, Typed))


def names(events):
    """The keys that went down, all of which must have come up again."""
    downs = [event.name for event in events if isinstance(event, KeyDown)]
    assert sorted(downs) == sorted(event.name for event in events if isinstance(event, KeyUp))
    return downs


def test_text_arrives_whole_wherever_the_pointer_is_and_after_full_screen(keyboard):
    window = keyboard.window
    for place in (80, 80), (-100, 80):
        window.move(*place)
        assert text(keyboard("de", EQUALS, E, (SHIFT, EQUALS), (SHIFT, A), E)) == "éÀe"
    window.press("F9")
    wait_for(lambda: window.rect().width > 160)
    window.wait_until_shown()
    assert text(keyboard("de", EQUALS, E)) == "é"
    assert text(keyboard("ara", B, A)) == "\u0644\u0627\u0634"
    assert text(keyboard("ru", N, (SHIFT, Q))) == "тЙ"
    assert text(keyboard("de", (ALT_GR, Q), (ALT_GR, E), SEMICOLON)) == "@€ö"
    assert text(keyboard("ir", (SHIFT, SPACE))) == "\u200c"
    assert text(keyboard("us -option nbsp:level2", (SHIFT, SPACE))) == "\xa0"
    assert text(keyboard("us -option compose:caps", CAPS_LOCK, A, E)) == "æ"
    window.close()


def test_keys_go_by_their_latin_labels_or_else_by_their_places(keyboard):
    for layout in "ru", "ara", "gr", "il", "th":
        assert keyboard(layout, (CTRL, N)) == [KeyDown("lctrl"), *tap_of("n"), KeyUp("lctrl")]
        assert names(keyboard(None, Q, Z, COMMA, ONE)) == ["q", "z", "comma", "1"], layout
    assert names(keyboard("de", Y, Z, SEMICOLON)) == ["z", "y"]
    assert names(keyboard("fr", Q, ONE, SEMICOLON)) == ["a", "1", "m"]
    assert names(keyboard("lt", ONE)) == ["1"]
    assert names(keyboard("us(dvorak)", Q, Z, N)) == ["b"]
    # With several layouts the active one counts, or else the one that has Latin letters.
    assert names(keyboard("ru,de", Y)) == ["z"]
    both = "us,de -option grp:caps_toggle"
    assert names(keyboard(both, Y, CAPS_LOCK, Y, CAPS_LOCK)) == ["y", "z"]


def test_the_keypad_does_what_its_keys_say(keyboard):
    events = keyboard("us", *(PAD[label] for label in "84627935."))
    assert names(events) == [
        *("up", "left", "right", "down", "line_start", "scroll_up", "scroll_down", "delete")
    ]
    assert text(events) == ""
    events = keyboard("us", NUM_LOCK, PAD["2"], PAD["0"], NUM_LOCK)
    assert (names(events), text(events)) == (["2", "0"], "20")
