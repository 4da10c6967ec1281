"""The fonts show the European languages that are written in Latin, Greek or Cyrillic."""

# ruff: noqa: RUF001

import string
from collections import defaultdict
from itertools import groupby
from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.graphics.font import BOLD, LARGE, SMALL, STANDARD
from tests.soaking import scaled, soak

LATIN = {
    "Albanian": "çë",
    "Azerbaijani": "çəğıİöşü",
    "Catalan": "àçèéíïŀòóúü",
    "Croatian": "čćđšžǆǉǌǅǈǋ",
    "Czech": "áčďéěíňóřšťúůýž",
    "Danish": "æøåéǽǿ",
    "Dutch": "ĳéëï",
    "Esperanto": "ĉĝĥĵŝŭ",
    "Estonian": "äõöüšž",
    "French": "àâæçéèêëîïôœùûüÿ",
    "Gagauz": "äçêıİöşţü",
    "Hungarian": "áéíóöőúüű",
    "Icelandic": "áðéíóúýþæö",
    "Irish": "áéíóúḃċḋḟġṁṗṡṫ",
    "Kashubian": "ąãéëłńòóôùż",
    "Latvian": "āčēģīķļņōŗšūž",
    "Lithuanian": "ąčęėįšųūž",
    "Livonian": "āäǟḑēīļņōȯȱõȭöȫŗšțūȳž",
    "Maltese": "àċèġħìòùż",
    "Northern Sámi": "áčđŋšŧž",
    "Polish": "ąćęłńóśźż",
    "Romanian": "ăâîșț",
    "Romanian, with cedillas": "ăâîşţ",
    "Skolt Sámi": "âčʒǯđǧǥǩŋõšžåäʹʼ",
    "Slovak": "áäčďéíĺľňóôŕšťúýž",
    "Sorbian": "čćěłńóŕřśšźž",
    "Turkish": "âçğıİîöşûü",
    "Welsh": "âêîôûŵŷáéíóúẃýàèìòùẁỳäëïöüẅÿ",
}
RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
CYRILLIC = {
    "Bashkir": "ғҙҡңөҫүһә",
    "Belarusian": "іў",
    "Bulgarian": "ѝ",
    "Chechen": "ӏ",
    "Chuvash": "ӑӗҫӳ",
    "Kazakh": "әғқңөұүһі",
    "Kildin Sámi": "ӓҋһјӆӎӊӈҏҍӭӣӯ",
    "Macedonian": "ѓѕјљњќџѐѝ",
    "Mari": "ӓҥӧӱӹ",
    "Ossetian": "ӕ",
    "Serbian": "ђјљњћџ",
    "Tatar": "әөүҗңһ",
    "Udmurt": "ӝӟӥӧӵ",
    "Ukrainian": "ґєії",
}
ALPHABETS = {
    **{language: string.ascii_lowercase + more for language, more in LATIN.items()},
    **{language: RUSSIAN + more for language, more in CYRILLIC.items()},
    "Greek": "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐΰ",
}
PUNCTUATION = "«»‹›„“”‚‘’ʼ№\u037e\u0387\u0374‐‑–—―−…\u202f"
TEXT_FONTS = [STANDARD, BOLD, LARGE]

every_font = pytest.mark.parametrize("font", [*TEXT_FONTS, SMALL], ids=repr)
text_fonts = pytest.mark.parametrize("font", TEXT_FONTS, ids=repr)


def capitals(letters):
    return {letter.upper() for letter in letters if len(letter.upper()) == 1}


def both_cases(letters):
    return {*letters, *capitals(letters)}


LETTERS = sorted(both_cases("".join(ALPHABETS.values()) + "ßẞ"))


def shape(font, text):
    mask = font.mask(text)
    return mask.shape, mask.tobytes()


def look_alikes(font, characters):
    groups = defaultdict(set)
    for character in characters:
        groups[shape(font, character)].add(character)
    return [group for group in groups.values() if len(group) > 1]


def ink_bands(mask):
    """The runs of rows that hold ink, from the top."""
    rows = np.flatnonzero(mask.any(axis=1))
    return [mask[run] for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)]


@every_font
def test_every_alphabet_and_code_page_is_covered(font):
    pages = [bytes(range(256)).decode(f"cp125{last}", "ignore") for last in "012347"]
    for character in {*LETTERS, *PUNCTUATION, *filter(str.isprintable, "".join(pages))}:
        assert font.covers(character), character
        assert shape(font, character) != shape(font, "中"), character
        assert font.mask(character).any() != character.isspace(), character


@every_font
def test_the_letters_of_one_alphabet_all_look_different(font):
    for language, letters in ALPHABETS.items():
        shown = capitals(letters) if font is SMALL else both_cases(letters)
        # Chechen writes its palochka alike in both cases.
        assert not look_alikes(font, {*shown, *string.digits} - {"ӏ"}), language


@text_fonts
def test_marks_that_resemble_each_other_are_told_apart(font):
    assert not look_alikes(font, both_cases("ăâǎãāäőöõóşșţțėēĕě"))


@text_fonts
@pytest.mark.parametrize("letters", ["ćĆĺŚŹѓЌ", "čČĎĚŘŠŤǩ", "ĉĈĥĤŜ", "ăĂğĞЎ", "ėĖİŻḃ", "őŐűŰ"])
def test_a_mark_is_whole_and_clear_of_its_letter_however_tall_that_is(font, letters):
    marks = [ink_bands(font.mask(letter))[0] for letter in letters]
    # A mark may repeat a column to sit in the middle of its letter.
    outlines = {str([run for run, _ in groupby(mark.T.tolist()) if any(run)]) for mark in marks}
    assert len(outlines) == 1
    for letter in letters:
        _mark, body = ink_bands(font.mask(letter))
        (plain,) = ink_bands(font.mask(normalize("NFD", letter)[0]))
        assert len(plain) - len(body) in (0, 1)


@text_fonts
def test_a_mark_below_leaves_the_letter_as_it_is(font):
    for letter in "ąęĄĘĮşŞșȘțȚķĶņŅ":
        marked, plain = font.mask(letter), font.mask(normalize("NFD", letter)[0])
        assert np.array_equal(marked[: font.ascent], plain[: font.ascent]), letter
        assert marked[font.ascent :].sum() >= 2, letter


def test_the_small_font_writes_in_capitals_and_greek_ones_have_no_tonos():
    assert shape(SMALL, "Zażółć, Юля, Νίκος") == shape(SMALL, "ZAŻÓŁĆ, ЮЛЯ, ΝΙΚΟΣ")


@every_font
def test_combining_accents_show_as_the_composed_letter(font):
    for letter in LETTERS:
        apart = normalize("NFD", letter)
        assert shape(font, f"a{apart}b") == shape(font, f"a{letter}b"), letter
        assert font.advance(apart) == font.advance(letter), letter
        assert font.covers(apart), letter


@soak(60)
@given(st.text(st.sampled_from("aïľȭйΐΆ -\u00a0"), max_size=30), st.integers(0, 50))
def test_combining_accents_wrap_and_shorten_like_composed_letters(text, width):
    apart = normalize("NFD", text)
    lines = tuple(normalize("NFC", line) for line in STANDARD.wrap(apart, width))
    assert lines == STANDARD.wrap(text, width)
    assert normalize("NFC", STANDARD.shorten(apart, width)) == STANDARD.shorten(text, width)


@every_font
def test_an_accent_with_no_composed_form_stands_on_its_letter(font):
    assert shape(font, "с\u0301") == shape(font, "ć")  # Montenegrin, in Cyrillic


@every_font
@pytest.mark.parametrize("extra", ["\u200d", "\u200b", "\ufe0f", "\u20e3", "\u0363" * 500])
def test_joiners_and_unknown_marks_take_no_room(font, extra):
    assert shape(font, f"{extra}é{extra}中{extra}") == shape(font, "é中")
    assert font.width(extra) == font.mask(extra).shape[1] == 0
    assert not font.covers(extra)


@every_font
def test_any_letter_with_a_pile_of_marks_is_drawn_as_wide_as_it_measures(font):
    bases = [c for c in map(chr, range(0x530)) if font.covers(c)]
    marks = "\u0301\u030a\u0344\u0315\u0322\u0328\u0312"
    for index, base in enumerate(bases[:: 4 // scaled(1)]):
        text = base + (marks * 2)[index % 7 :]
        assert font.mask(text).shape == (font.height, font.width(text)), base
