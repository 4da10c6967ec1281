import string
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device.graphics.font import BOLD, LARGE, SMALL, STANDARD, Font

LATIN_1 = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100)]))
REPERTOIRE = LATIN_1 + "…‘’“”„–—•€←↑→↓✓✗⟋"
LETTERS_AND_DIGITS = [character for character in LATIN_1 if character.isalnum()]

every_font = pytest.mark.parametrize("font", [STANDARD, BOLD, LARGE, SMALL], ids=repr)
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
paragraphs = st.text(st.sampled_from("iamW  -\u00a0中"), max_size=40)
widths = st.integers(-2, 60)


def shape(font, text):
    return str(font.mask(text).tolist())


def ink_rows(font, text):
    rows = np.flatnonzero(font.mask(text).any(axis=1))
    return rows[0], rows[-1]


@every_font
def test_every_promised_character_has_a_glyph(font):
    assert font.covers(REPERTOIRE)
    for character in REPERTOIRE:
        mask = font.mask(character)
        assert mask.shape == (font.height, font.width(character))
        assert mask.any() != character.isspace(), character


@every_font
def test_other_characters_show_a_hollow_box(font):
    assert not font.covers("a中")
    assert shape(font, "中") == shape(font, "\x00") == shape(font, "\ud800")
    top, bottom = ink_rows(font, "中")
    box = font.mask("中")[top : bottom + 1]
    assert box[[0, -1]].all()
    assert box[:, [0, -1]].all()
    assert not box[1:-1, 1:-1].any()


@every_font
def test_no_two_letters_or_digits_look_alike(font):
    texts = [*LETTERS_AND_DIGITS, "rn", "中"]
    if font is SMALL:
        texts = [text for text in texts if text == "ß" or not text.islower()]
    assert len({shape(font, text) for text in texts}) == len(texts)


@every_font
def test_letters_and_digits_stand_on_the_baseline(font):
    for character in set(string.ascii_letters + string.digits + "ÄÖÜäöüß") - set("Qgjpqy"):
        assert ink_rows(font, character)[1] == font.ascent - 1, character


@pytest.mark.parametrize(("font", "advance"), [(STANDARD, 5), (BOLD, 6), (LARGE, 7), (SMALL, 4)])
def test_digits_line_up_in_columns(font, advance):
    assert {font.advance(digit) for digit in string.digits} == {advance}


def test_standard_lower_case_is_compact():
    assert STANDARD.advance(string.ascii_lowercase) / 26 < 4.8


def test_a_mask_is_its_glyphs_one_pixel_apart():
    gap = np.zeros((BOLD.height, 1), dtype=bool)
    assert np.array_equal(BOLD.mask("Hä"), np.hstack([BOLD.mask("H"), gap, BOLD.mask("ä")]))
    assert BOLD.advance("Hä") == BOLD.width("Hä") + 1


def test_empty_text_takes_no_room():
    assert STANDARD.width("") == STANDARD.advance("") == 0
    assert STANDARD.mask("").shape == (STANDARD.height, 0)
    assert STANDARD.line_spans("", 50) == ((0, 0),)


def test_a_shared_mask_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        STANDARD.mask("a")[0, 0] = True


@pytest.mark.parametrize(
    ("text", "room_for", "lines"),
    [
        ("", "a", ("",)),
        ("one two", "one two", ("one two",)),
        ("one two six", "one two s", ("one two", "six")),
        ("one   two ", "one", ("one", "two")),
        ("a\n\n b\n", "aaaa", ("a", "", " b", "")),
        ("well-known", "well-kno", ("well-", "known")),
        ("a well-off", "a well", ("a", "well-", "off")),
        ("at -50", "at -5", ("at", "-50")),
        ("a 10\u00a0kg", "a 10 k", ("a", "10\u00a0kg")),
        ("aaa\u00a0bb", "aaa ", ("aa", "a\u00a0bb")),
        ("a ooooooo", "ooo", ("a", "ooo", "ooo", "o")),
        ("ab", "", ("a", "b")),
    ],
)
def test_wrap(text, room_for, lines):
    assert STANDARD.wrap(text, STANDARD.width(room_for)) == lines


@seeded
@given(paragraphs, widths)
def test_spans_tile_the_paragraph_with_lines_that_fit(paragraph, width):
    spans = STANDARD.line_spans(paragraph, width)
    assert (spans[0][0], spans[-1][1]) == (0, len(paragraph))
    for (start, end), (next_start, _) in pairwise(spans):
        assert start < end == next_start
        assert paragraph[next_start] != " "
    lines = STANDARD.wrap(paragraph, width)
    assert lines == tuple(paragraph[start:end].rstrip(" ") for start, end in spans)
    assert all(len(line) <= 1 or STANDARD.width(line) <= width for line in lines)


@pytest.mark.parametrize(
    ("room_for", "shown"),
    [("New game", "New game"), ("New g…", "New g…"), ("New …", "New…"), ("…", "…"), (".", "")],
)
def test_shorten(room_for, shown):
    assert STANDARD.shorten("New game", STANDARD.width(room_for)) == shown


def test_a_few_long_texts_fill_the_cache():
    font = Font("small", height=SMALL.height, ascent=SMALL.ascent)
    first = font.mask("first")
    for number in range(12):
        font.mask(f"{number}")
    assert font.mask("first") is first
    for number in range(12):
        font.mask(f"{number:1000}")
    assert font.mask("first") is not first
