"""Bytes become the text that was saved, or are refused with a remedy."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device import decode_text
from device.core.errors import PalmtopError
from device.packages.textfiles import decode_file, decode_source
from tests.tours import ROOT

WESTERN = ["Zoë", "5 €", "Crème brûlée à l'été", "„Gruß“ aus Köln", "«\xa0café\xa0»", "SÃO JOÃO"]


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_any_utf_8_is_read_as_it_is(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", [*WESTERN, "#.#.\n.##.\n"])
def test_what_windows_editors_save_is_read(text, encoding):
    assert decode_text(f"{text}\n".replace("\n", "\r\n").encode(encoding)) == f"{text}\n"


@pytest.mark.parametrize("text", [*WESTERN, "It’s here", "Party 🎉", "\ufeffplain", "Привет, мир"])
def test_one_stray_byte_never_garbles_the_rest(text):
    assert decode_text(text.encode() + b" and a long ordinary line about a caf\xe9.\n") is None


@pytest.mark.parametrize(
    "data", ["Привет, мир".encode("cp1251"), "Zoë".encode("utf-16-le"), bytes(range(256)), b"a\0"]
)
def test_what_cannot_be_told_gets_no_answer(data):
    assert decode_text(data) is None


def test_an_apps_unreadable_file_is_refused_by_name_and_line():
    with pytest.raises(PalmtopError, match=r"a\.py, line 3: .*Save it as UTF-8"):
        decode_source("# é\nA = 'Grüße'\n".encode() + b"B = '# caf\xe9'\n", "a.py")


@pytest.mark.parametrize("comment", [b"Ren\xe9", "メモ、です".encode("shift_jis")])
def test_unreadable_bytes_in_comments_are_harmless(comment):
    names = {}
    exec(decode_source(b"# %s\nA = 'Gr\xc3\xbc\xc3\x9fe'  # %s\n" % (comment, comment), "a"), names)
    assert names["A"] == "Grüße"


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("iso-8859-15", "iso-8859-15", "cœur à 5 €"),
        ("cp1251", "cp1251", "Привет"),
        ("shift_jis", "shift_jis", "メモ"),
        ("latin-1", "utf-8", "Grüße"),
        ("latin-1", "cp1252", "„Grüße“"),
        ("utf-8", "cp1252", "Grüße"),
        ("utf-8", "utf-16", "Grüße"),
        ("no-such", "cp1252", "Grüße"),
    ],
)
def test_a_declared_encoding_is_used_unless_the_file_was_saved_otherwise(declared, saved, text):
    source = f"# coding: {declared}\nTEXT = '{text}'\n"
    assert decode_source(source.encode(saved), "a.py") == source
    assert decode_file(source.encode(saved), "a.po", declared) == source


def test_the_bundled_apps_start_without_the_detection_library():
    code = (
        "import sys; from tests.tours import *\n"
        "for app in APP_IDS: next(walk(app, 'Deutsch'))\n"
        "sys.exit('charset_normalizer' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
