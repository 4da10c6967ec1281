"""The real window under a window manager, worked by a real mouse and keyboard."""

import signal

import numpy as np
from PIL import Image

from device.core.events import Blur, Focus, KeyDown, KeyUp, PenDown, PenMove, PenUp, Typed, Wheel
from device.core.geometry import Rect
from device.core.silk import ICONS, WRITING
from device.runtime.case.geometry import BUTTONS, CASE
from device.runtime.case.lcd import palette
from tests.desktop import RIGHT, TIMEOUT, WHEEL_DOWN, WHEEL_UP, wait_for
from tests.hosts.desktop.window.probe import PATTERN, logged_events, tap_of


def enlarged(frame, scale, backlight=False):
    return palette(backlight)[frame].repeat(scale, axis=0).repeat(scale, axis=1)


def test_the_bare_window_is_sharp_and_taps_land_at_every_size(open_probe):
    window, log = open_probe("--bare", "--scale", "3")
    assert window.rect()[2:] == (480, 480)
    assert (window.pixels() == enlarged(PATTERN, 3)).all()

    expected = PATTERN.copy()
    for size, scale, corner in [((333, 407), 2, (0, 159)), ((700, 645), 4, (159, 0))]:
        window.desktop.xdotool("windowmove", window.id(), 9, 9, "windowsize", window.id(), *size)
        wait_for(lambda scale=scale: np.array_equal(window.pixels(), enlarged(expected, scale)))
        window.tap(*corner)
        expected[corner[::-1]] = 15
        assert log.take() == [PenDown(*corner), PenUp()]
        wait_for(lambda scale=scale: np.array_equal(window.pixels(), enlarged(expected, scale)))
    window.close()


def test_the_mouse_is_the_stylus_and_the_case_shows_presses_light_and_sleep(open_probe):
    window, log = open_probe()
    assert window.rect()[2:] == (CASE.width * 2, CASE.height * 2)

    window.pen_down(10, 20)
    window.move(-60, 30)
    window.pen_up()
    assert log.take() == [PenDown(10, 20), PenMove(-60, 30), PenUp()]

    for button in RIGHT, WHEEL_DOWN, WHEEL_UP:
        window.tap(80, 80, button)
    assert log.take() == [*tap_of("menu"), Wheel(1), Wheel(-1)]

    home, stroke = ICONS["home"], Rect(*WRITING.center, 1, 1)
    for area, events in [
        (BUTTONS["button3"], tap_of("button3")),
        (BUTTONS["scroll_up"], tap_of("scroll_up")),
        (home, [PenDown(*home.center), PenUp()]),
        (stroke, [PenDown(*stroke.center), PenUp()]),
    ]:
        at_rest = window.pixels(area)
        window.pen_down(*area.center)
        wait_for(lambda area=area, at_rest=at_rest: (window.pixels(area) != at_rest).any())
        window.pen_up()
        wait_for(lambda area=area, at_rest=at_rest: (window.pixels(area) == at_rest).all())
        assert log.take() == events

    bezel = Rect(-10, 40, 4, 40)
    unlit, frame = window.pixels(bezel), window.frame()
    window.press("b")
    wait_for(lambda: (window.pixels() == enlarged(frame, 2, backlight=True)).all())
    assert (window.pixels(bezel) != unlit).any()

    window.tap(*BUTTONS["power"].center)
    wait_for(lambda: len(np.unique(window.frame())) == 1)
    assert (window.pixels(bezel) == unlit).all()


def test_keys_arrive_by_name_and_once_while_their_text_repeats(open_probe, tmp_path):
    window, log = open_probe("--bare", "--scale", "1")
    window.press("Escape", "Home", "F10", "Prior", "Next", "Return", "Left", "a")
    names = "escape", "line_start", "menu", "scroll_up", "scroll_down", "enter", "left"
    named = [event for name in names for event in tap_of(name)]
    assert log.take() == [*named, KeyDown("a"), Typed("a"), KeyUp("a")]

    window.press("ctrl+n")
    events = log.take()
    assert events[:2] == [KeyDown("lctrl"), KeyDown("n")]
    assert set(events[2:]) == {KeyUp("lctrl"), KeyUp("n")}

    # Shift makes the release of 1 look like the release of "!".
    for _ in range(2):
        window.desktop.xdotool(
            "keydown", "1", "keydown", "Shift_L", "keyup", "1", "keyup", "Shift_L"
        )
        keys = [event for event in log.take() if not isinstance(event, Typed)]
        assert keys == [KeyDown("1"), KeyDown("lshift"), KeyUp("1"), KeyUp("lshift")]

    window.key_down("x")
    try:
        wait_for(lambda: logged_events(tmp_path).count(Typed("x")) > 2, "the key to repeat")
    finally:
        window.key_up("x")
    assert [event for event in log.take() if event != Typed("x")] == tap_of("x")


def test_losing_focus_lets_go_and_the_key_works_again(open_probe, tmp_path):
    window, log = open_probe("--bare", "--scale", "1")
    number = window.id()
    window.key_down("Shift_R")
    window.desktop.xdotool("windowminimize", number)
    wait_for(lambda: Blur() in logged_events(tmp_path), "the blur")
    window.key_up("Shift_R")
    window.desktop.xdotool("windowactivate", number)
    window.wait_until_shown()
    wait_for(lambda: (window.frame() == PATTERN).all(), "the window to come to rest")
    assert KeyDown("rshift") in log.take()
    events = logged_events(tmp_path)
    assert Focus() in events[events.index(Blur()) :]
    window.press("Shift_R")
    assert KeyDown("rshift") in log.take()


def test_input_keeps_its_order_through_a_stall_and_a_hang_up_ends_it_quietly(open_probe):
    window, log = open_probe("--bare", "--scale", "2")
    window.process.send_signal(signal.SIGSTOP)
    for x in 10, 20, 30:
        window.pen_down(x, 5)
        window.move(x, 50)
        window.pen_up()
    window.process.send_signal(signal.SIGCONT)
    assert log.take() == [e for x in (10, 20, 30) for e in (PenDown(x, 5), PenMove(x, 50), PenUp())]
    window.process.send_signal(signal.SIGHUP)  # test_palmtop.py sends the other signals.
    assert (window.process.wait(TIMEOUT), window.output) == (0, "")


def test_full_screen_and_back(open_probe):
    window, log = open_probe("--bare", "--scale", "2")
    for size, scale in ((1366, 768), 4), ((320, 320), 2):
        window.press("F9")
        wait_for(lambda size=size: window.rect()[2:] == size)
        window.wait_until_shown()
        wait_for(lambda scale=scale: np.array_equal(window.pixels(), enlarged(PATTERN, scale)))
        row, column = np.argwhere(PATTERN == 15)[-1].tolist()
        window.tap(column, row)
        window.press("z")
        events = [event for event in log.take() if event != Blur()]
        assert events == [PenDown(column, row), PenUp(), KeyDown("z"), Typed("z"), KeyUp("z")]
    window.close()


def test_f11_saves_a_picture_or_says_why_not(open_probe, tmp_path):
    window, log = open_probe("--scale", "1")
    (tmp_path / "captures").write_text("in the way")
    window.press("F11")
    assert log.take() == []
    assert (tmp_path / "notice").read_text() == "Cannot save the picture"
    assert str(tmp_path / "captures") in window.output

    (tmp_path / "captures").unlink()
    window.press("F11")
    assert log.take() == []
    (picture,) = (tmp_path / "captures").iterdir()
    assert (tmp_path / "notice").read_text() == f"Saved captures/{picture.name}"
    with Image.open(picture) as image:
        assert (np.asarray(image) == enlarged(PATTERN, 4)).all()
