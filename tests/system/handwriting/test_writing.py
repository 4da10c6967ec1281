import json
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

GALLERY = Path(__file__).parents[2] / "samples" / "gallery"
# What Driver.write drew for each character at commit 1787a4d. Never make it again.
RELEASED = json.loads(Path(__file__).with_name("released_strokes.json").read_text("utf-8"))
ACUTE, GRAVE = ((100, 200), (122, 172)), ((100, 172), (122, 200))  # on the right side
SMALL_ACUTE, SMALL_GRAVE = ((55, 185), (67, 171)), ((55, 171), (67, 185))  # on the left
SHIFT = (50, 205), (50, 175)
DOT = ((50, 190),)
HELP = (60, 200), (66, 90), (70, 10)
ABC, ONE_TWO_THREE = (39, 210), (122, 210)  # where the case prints them
SCRIBBLE = [(35 + 4 * step, 170 + step % 2 * 35) for step in range(12)]


@pytest.fixture
def pda(gallery):
    return gallery


@pytest.fixture
def note(pda):
    pda.menu("Note")
    return lambda: pda.node("Text").value


def draw(pda, *strokes):
    for start, *rest in strokes:
        with pda.hold(start):
            for point in rest:
                pda.pen_move(*point)


def title(pda):
    return pda.nodes("title")[0].label


@pytest.mark.parametrize(
    "text",
    [
        ascii_lowercase,
        ascii_uppercase,
        digits,
        ".,?!'\"-:/()@+=$",
        ";#%&*<>[]\\^_|~",
        "äöüßé ÄÖÜÉ\nok",
        "áàâãåçèêëíìîïñóòôõúùûýÿ ÀÇÑ",
    ],
)
def test_what_is_written_arrives_in_the_field(pda, note, text):
    pda.write(text)
    assert note() == text


def test_text_that_no_stroke_writes_is_refused_whole(pda, note):
    with pytest.raises(ValueError, match="no stroke writes '漢'"):
        pda.write("a漢")
    assert note() == ""


def draw_as_released(pda, text):
    draw(pda, *(map(tuple, stroke) for character in text for stroke in RELEASED[character]))


def test_the_first_releases_strokes_keep_their_meaning(pda, note):
    text = "".join(character for character in RELEASED if character not in "\b⟋")
    draw_as_released(pda, text + "x\b")
    assert note() == text


@pytest.mark.parametrize("letter", "acn")  # Between them they take every accent.
def test_none_of_the_first_releases_strokes_becomes_an_accent(pda, note, letter):
    text = "".join(letter + following for following in digits + "ßé,A \n")
    draw_as_released(pda, text)
    assert note() == text


def test_the_first_releases_command_stroke_still_follows_a_vowel(pda):
    pda.menu("Note")
    draw_as_released(pda, "cafe⟋")
    pda.write("\b")  # It takes back the command stroke, and would have taken an é.
    assert pda.node("Text").value == "cafe"


@pytest.mark.parametrize(("acute", "grave"), [(ACUTE, GRAVE), (SMALL_ACUTE, SMALL_GRAVE)])
def test_an_accent_follows_its_letter_on_the_right_or_small(pda, note, acute, grave):
    for text, accent in ("cafe", acute), ("n tre", grave), ("s E", acute):
        pda.write(text)
        draw(pda, accent)
    assert note() == "cafén très É"


def test_an_accent_works_within_text_and_after_a_refused_stroke(pda, note):
    pda.write("trs←e")
    draw(pda, SCRIBBLE, GRAVE)
    pda.write("→!")
    assert note() == "très!"


def test_after_a_letter_that_takes_no_accent_the_stroke_is_a_prefix(pda, note):
    pda.write("gr")
    draw(pda, GRAVE)
    pda.write("un")
    assert note() == "grün"


@pytest.mark.parametrize(
    "move",
    [lambda pda: pda.press("left"), lambda pda: pda.write("←"), lambda pda: pda.tap((3, 22))],
)
def test_an_accent_replaces_nothing_once_the_cursor_has_moved(pda, note, move):
    pda.write("the")
    move(pda)
    draw(pda, GRAVE)
    assert note() == "the"


def test_an_accent_fits_a_full_field_but_replaces_nothing_if_its_letter_did_not(pda):
    pda.press("prefs")
    pda.tap("Handwriting")
    pda.type("x" * 300)
    pda.write("\bè")
    full = pda.node("Try").value
    assert full.endswith("xè")
    pda.write("à")
    assert pda.node("Try").value == full


def test_cursor_strokes_work_on_either_side(pda, note):
    pda.write("bd←←h→")
    draw(pda, [(100, 190), (125, 191), (102, 190)], [(125, 190), (100, 189), (122, 191)])
    pda.write("g")
    assert note() == "hbgd"


def test_the_side_decides_between_letter_and_digit(pda, note):
    draw(pda, [(60, 170), (60, 200)], [(110, 170), (110, 200)])
    draw(pda, [(95, 170), (70, 170), (70, 200)])
    assert note() == "i1f"


def test_an_x_may_be_two_strokes_and_a_stroke_may_leave_the_area(pda, note):
    draw(pda, [(40, 170), (65, 200)], [(65, 170), (40, 200)], [(40, 200), (55, 140), (70, 230)])
    assert note() == "xa"


def test_shift_lasts_one_letter_and_twice_locks(pda, note):
    for shifts in (1, 2, 1):
        draw(pda, *[SHIFT] * shifts)
        pda.write("aß" if shifts == 2 else "")
        pda.write("ab ")
    assert note() == "Ab AßAB ab "


@pytest.mark.parametrize("prefix", [SHIFT, DOT, ((40, 170), (65, 200)), ((40, 200), (65, 170))])
def test_a_prefix_shows_a_mark_and_backspace_takes_back_only_that(pda, note, prefix):
    pda.write("ab\b")
    before = pda.frame()
    draw(pda, prefix)
    assert 0 < (pda.frame() != before).sum() < 13 * 13
    pda.write("\b")
    assert (pda.frame() == before).all()
    pda.write("e")
    assert note() == "ae"


def test_return_confirms_a_dialog_and_caps_lock_ends_with_the_field(pda):
    pda.write("⟋r")
    draw(pda, SHIFT, SHIFT)
    pda.write("zoe\n")
    assert pda.node("Called").value == "ZOE"
    pda.write("⟋rmax\n")
    assert pda.node("Called").value == "max"


def test_a_scribble_and_an_endless_stroke_write_nothing(pda, note):
    pda.tones()
    draw(pda, SCRIBBLE, [(50, 170 + step % 30) for step in range(2500)])
    assert note() == ""
    assert len(pda.tones()) == 2


def test_with_no_field_strokes_press_nothing(pda):
    pda.write("⟋a")
    pda.press("tab")
    before = pda.frame()
    pda.write("g a\n\bG←→.")
    assert (pda.frame() == before).all()
    assert pda.node("Pad").value == []
    pda.tap("Clear")
    pda.write("\n ")
    pda.press("escape")
    assert pda.node("Count").value == 1


def test_a_command_runs_once_from_either_side_and_in_an_open_menu(pda):
    pda.write("⟋aa")
    draw(pda, [(100, 200), (125, 170)], [(100, 200), (112, 170), (124, 200)])
    pda.press("menu")
    pda.write("⟋a")
    assert pda.node("Count").value == 3


def test_a_command_lapses_but_not_under_the_pen(pda):
    before = pda.frame()
    pda.write("⟋")
    pda.wait(2.9)
    assert (pda.frame() != before).any()
    pda.wait(0.2)
    assert (pda.frame() == before).all()
    pda.write("a⟋")
    with pda.hold((40, 200)):
        pda.pen_move(52, 170)
        pda.wait(5)
        pda.pen_move(64, 200)
    assert pda.node("Count").value == 1


def test_nothing_is_written_while_asleep_or_across_a_blur(pda, note):
    pda.press("power")
    pda.write("a")
    pda.press("power")
    with pda.hold((60, 170)):
        pda.pen_move(60, 200)
        pda.blur()
    assert note() == ""


def test_a_long_upward_stroke_opens_one_chart(pda):
    draw(pda, HELP, HELP)
    assert "".join(node.label for node in pda.nodes("stroke")) == ascii_lowercase
    pda.press("escape")
    assert title(pda) == "Gallery"


def test_the_keyboard_leads_to_the_chart_whose_trial_line_is_its_own(pda, note):
    pda.tap("Keyboard")
    pda.tap("Strokes")
    pda.write("hi")
    assert pda.node("Try").value == "hi"
    pda.tap("123")
    assert "".join(node.label for node in pda.nodes("stroke")) == digits
    pda.tap("Done")
    assert (title(pda), note()) == ("Keyboard", "")


def test_keys_alone_reach_the_chart_and_turn_its_pages(pda, note):
    for key in ("keyboard", "tab", "tab", "enter", "scroll_up"):
        pda.press(key)
    assert pda.node("Command").role == "stroke"
    pda.press("prefs")
    for key in (*["tab"] * 5, "enter"):
        pda.press(key)
    assert title(pda) == "Strokes"


def first_key(pda):
    return next((key.label for key in pda.nodes("key")), None)


@pytest.mark.parametrize(("mark", "key"), [(ABC, "q"), (ONE_TWO_THREE, "1")])
def test_a_shaky_tap_on_abc_or_123_opens_that_page_of_the_keyboard(pda, note, mark, key):
    draw(pda, (mark, (mark[0] + 2, mark[1] - 1)))
    assert first_key(pda) == key
    pda.tap(key)
    pda.tap("Done")
    assert note() == key


def test_abc_and_123_turn_the_pages_of_an_open_keyboard(pda, note):
    for mark, key in (ABC, "q"), (ONE_TWO_THREE, "1"), (ONE_TWO_THREE, "1"), (ABC, "q"):
        pda.tap(mark)
        assert first_key(pda) == key
    pda.tap("Done")
    assert first_key(pda) is None


def test_a_stroke_from_a_mark_and_a_dot_beside_it_are_still_writing(pda, note):
    draw(pda, (ABC, (39, 175)))
    pda.write("a")
    draw(pda, (ONE_TWO_THREE, (122, 175)))
    pda.write("b")
    draw(pda, [(52, 210)], [(108, 210)])
    assert (note(), first_key(pda)) == ("AB.", None)


def test_abc_opens_nothing_without_a_field_or_while_the_device_sleeps(pda):
    pda.launch("launcher")
    pda.tap(ABC)
    assert first_key(pda) is None
    pda.launch("gallery")
    pda.menu("Note")
    pda.press("power")
    pda.tap(ABC)
    pda.press("power")
    assert (pda.node("Text").value, first_key(pda)) == ("", None)
