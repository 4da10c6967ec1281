import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.core.events import (
    KEY_NAMES,
    Blur,
    KeyDown,
    KeyUp,
    PenDown,
    PenMove,
    PenUp,
    Typed,
    Wheel,
)
from device.core.silk import ICONS
from device.runtime.case.controls import Controls
from device.runtime.case.geometry import BUTTONS, CASE
from tests.soaking import soak


@pytest.fixture
def events():
    return []


@pytest.fixture
def controls(events):
    return Controls(events.append, bare=False)


@pytest.mark.parametrize("name", BUTTONS)
def test_a_button_is_down_for_as_long_as_the_mouse_is(controls, events, name):
    controls.left_down(*BUTTONS[name].center)
    controls.drag(80, 80)
    assert (events, controls.pressed) == ([KeyDown(name)], {name})
    controls.left_up()
    assert (events[1:], controls.pressed) == ([KeyUp(name)], set())


def test_an_icon_looks_pressed_only_while_the_pen_that_touched_it_is_on_it(controls):
    controls.left_down(*ICONS["home"].center)
    assert controls.pressed == {"home"}
    controls.drag(*ICONS["menu"].center)
    assert controls.pressed == set()


def test_the_rim_of_the_glass_is_the_nearest_pixel_and_the_metal_is_nothing(controls, events):
    controls.left_down(-15, 80)
    controls.drag(80, 80)
    controls.left_up()
    assert events == []
    controls.left_down(162, -3)
    assert events == [PenDown(159, 0)]


def test_a_bare_window_has_nothing_beyond_the_display(events):
    controls = Controls(events.append, bare=True)
    for area in BUTTONS["power"], ICONS["home"]:
        controls.left_down(*area.center)
    assert events == []


def test_moves_within_one_pixel_are_not_sent(controls, events):
    controls.left_down(5, 5)
    for x in 5, 6, 6:
        controls.drag(x, 5)
    assert events == [PenDown(5, 5), PenMove(6, 5)]


def test_fractions_of_the_wheel_add_up(controls, events):
    for notches in 0.5, 0.25, 0.25, -3:
        controls.scroll(notches)
    assert events == [Wheel(1), Wheel(-3)]


def test_control_characters_are_not_typed(controls, events):
    for text in "\r", "\t", "ß", " ", "\x7f":
        controls.type(text)
    assert events == [Typed("ß"), Typed(" ")]


@pytest.mark.parametrize("text", ["\xa0", "\u202f", "\u3000", "\u200c", "\u200d", "\xad", "\u200f"])
def test_special_spaces_and_joiners_are_typed(controls, events, text):
    controls.type(f"a{text}b")
    assert events == [Typed(f"a{text}b")]


def test_ctrl_held_since_before_the_focus_still_makes_a_shortcut(controls, events):
    controls.key_down("N", "n", ctrl=True)
    controls.key_up("N")
    assert events == [KeyDown("lctrl"), KeyDown("n"), KeyUp("n"), KeyUp("lctrl")]


KEYS = {"A": "a", "_1": "1", "NUM_1": "1", "F10": "menu", "PAGEUP": "scroll_up"}
KEYS |= {"LCTRL": "lctrl", "RCTRL": "rctrl"}
SYMBOLS = st.sampled_from([*KEYS, "CAPSLOCK"])
POINTS = st.sampled_from([(5, 5), (CASE.x, CASE.y), (-900, 900), BUTTONS["scroll_up"].center])
ACTIONS = st.one_of(
    st.tuples(st.sampled_from(["left_down", "drag"]), POINTS, st.just({})),
    st.tuples(
        st.sampled_from(["left_up", "right_down", "right_up", "blur"]), st.just(()), st.just({})
    ),
    st.tuples(
        st.just("key_down"),
        st.sampled_from([*KEYS.items()]),
        st.fixed_dictionaries({"ctrl": st.booleans()}),
    ),
    st.tuples(st.just("key_up"), st.tuples(SYMBOLS), st.just({})),
)


@soak(60)
@given(st.lists(ACTIONS, max_size=30))
def test_downs_and_ups_pair_off_whatever_the_desktop_sends(actions):
    events = []
    controls = Controls(events.append, bare=False)
    for method, arguments, options in actions:
        getattr(controls, method)(*arguments, **options)
    controls.left_up()
    controls.right_up()
    for method, arguments, _ in actions:
        if method == "key_down":
            controls.key_up(arguments[0])

    held = set()
    for event in events:
        name = getattr(event, "name", "pen")
        match event:
            case KeyDown() | PenDown():
                assert name in (KEY_NAMES | {"pen"}) - held
                held.add(name)
            case KeyUp() | PenUp():
                held.remove(name)
            case PenMove():
                assert name in held
            case Blur():
                held.clear()
    assert held == set()
