"""The toolkit by stylus alone."""

import pytest

from device.testing import TargetError


def test_a_button_acts_when_the_pen_lifts_and_is_inverted_until_then(gallery):
    x, y, _width, _height = gallery.node("Add").rect
    with gallery.hold("Add"):
        assert gallery.frame()[y + 4, x + 4] == 15
        assert gallery.node("Count").value == 0
    assert gallery.frame()[y + 4, x + 4] == 0
    assert gallery.node("Count").value == 1


def test_sliding_off_a_button_cancels_it(gallery):
    with gallery.hold("Add"):
        gallery.pen_move(-40, 500)
    assert gallery.node("Count").value == 0


def test_a_disabled_button_takes_no_tap(gallery):
    before = gallery.nodes()
    gallery.tap(gallery.node("Clear").rect.center)
    assert gallery.nodes() == before
    assert gallery.tones() == []


def test_a_held_button_reports_press_and_release(gallery):
    with gallery.hold("Hold"):
        assert gallery.node("Pad").value == ["press"]
        gallery.pen_move(0, 0)
    assert gallery.node("Pad").value == ["press", "release"]


def test_check_boxes_and_choosers(gallery):
    gallery.tap("Checked")
    gallery.choose("Size", "L")
    gallery.choose("Number", "39")
    assert [gallery.node(n).value for n in ("Checked", "Size", "Number")] == [True, "L", "39"]
    gallery.choose("Number", "0")
    assert gallery.node("Number").value == "0"


@pytest.mark.parametrize("opener", ["Number", "Gallery"])
def test_a_tap_beside_a_list_or_menu_only_closes_it(gallery, opener):
    add = gallery.node("Add").rect.center
    gallery.tap(opener)
    gallery.tap(add)
    assert gallery.node("Count").value == 0


def test_one_stroke_can_open_the_menu_and_slide_to_an_item(gallery):
    with gallery.hold("Gallery"):
        gallery.pen_move(*gallery.node("Open").rect.center)
        gallery.pen_move(*gallery.node("Story").rect.center)
    assert gallery.nodes("title")[0].label == "Story"


def test_a_question_acts_only_on_yes(gallery):
    gallery.tap("Add")
    for answer, count in (("No", 1), ("Yes", 0)):
        gallery.tap("Clear")
        gallery.tap(answer)
        assert gallery.node("Count").value == count


def test_the_on_screen_keyboard_writes_in_the_field(gallery):
    gallery.menu("Rename")
    gallery.tap("Name")
    assert not gallery.nodes("key")
    for label in ("Keyboard", "Shift", "Z", "o", "x", "Backspace", "àéü", "ë", "Space", "123", "2"):
        gallery.tap(label)
    gallery.tap("Done")
    gallery.tap("OK")
    assert gallery.node("Called").value == "Zoë 2"


def test_a_tap_in_text_moves_the_cursor(gallery):
    gallery.menu("Note")
    gallery.type("one\ntwo")
    x, y, _width, _height = gallery.node("Text").rect
    gallery.tap((x + 100, y + 2))
    gallery.type("!")
    assert gallery.node("Text").value == "one!\ntwo"


def first_row(pda):
    return pda.nodes("item")[0].label


def test_a_held_scroll_arrow_repeats_until_the_pen_lifts(gallery):
    gallery.menu("Rows")
    with gallery.hold("Scroll Down"):
        assert first_row(gallery) == "Row 1"
        gallery.wait(0.6)
    gallery.wait(1)
    assert first_row(gallery) == "Row 5"


def test_the_thumb_drags_and_the_wheel_and_the_buttons_scroll(gallery):
    gallery.menu("Rows")
    bar = gallery.node("Scroll").rect
    with gallery.hold("Scroll"):
        gallery.pen_move(bar.x, bar.bottom - 12)
    assert gallery.nodes("item")[-1].label == "Row 29"
    gallery.wheel(-100)
    gallery.wheel(2)
    gallery.press("scroll_down")
    assert first_row(gallery) == "Row 11"
    with pytest.raises(TargetError):
        gallery.tap("Row 0")


def test_every_pen_down_gets_exactly_one_up(gallery):
    x, y = gallery.node("Pad").rect.center
    gallery.pen_up()
    gallery.pen_down(x, y)
    gallery.pen_down(x, y)
    gallery.pen_move(900, -900)
    gallery.pen_up()
    gallery.pen_up()
    assert gallery.node("Pad").value == ["down", "up", "down", "move", "up"]


@pytest.mark.parametrize("key", ["menu", "home", "power"])
def test_a_stroke_that_is_cut_short_ends_as_cancelled(gallery, key):
    with gallery.hold("Pad"):
        gallery.press(key)
    gallery.power_cycle()
    gallery.launch("gallery")
    assert gallery.node("Pad").value == ["down", "cancel"]
