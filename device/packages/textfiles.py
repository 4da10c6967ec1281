"""Turns the bytes of a text file into text. Nothing else in Palmtop chooses an encoding."""

import codecs
import io
import re
import tokenize
from contextlib import suppress

from ..core.errors import PalmtopError

# With more to choose from, the library guesses short texts wrongly.
_ENCODINGS = ["utf_16", "utf_32", "cp1252"]
# The library's default of 0.2 refuses ordinary French, such as "Crème brûlée à l'été".
_MOST_NOISE = 0.8
# One stray byte makes the library take UTF-8 for Windows-1252, and garble every other accent.
# These are UTF-8's Western letters, its symbols, and two letters in a row of any other script.
_UTF_8 = re.compile(
    rb"[\xc2\xc3][\x80-\xbf]|[\xe2\xef\xf0][\x80-\xbf]{2}|([\xc4-\xed][\x80-\xbf]+){2}"
)
_LINE_END = re.compile(r"\r(?:\r?\n)?")
_COMMENT = re.compile(r"""(?m)^[ \t]*#.*|#[^#"'\n]*$""")


def decode_text(data: bytes) -> str | None:
    """A file's text with `\\n` for every line ending; None if it is no text that can be read."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MOST_NOISE).best()
        if match is None or (match.encoding == "cp1252" and _UTF_8.search(data)):
            return None
        text = str(match)
    return None if "\0" in text else _LINE_END.sub("\n", text)


def decode_file(data: bytes, where: str, declared: str = "utf-8") -> str:
    """The text of one of an app's files, which may have declared an encoding.

    Valid UTF-8 outranks the declaration, since editors convert a file and leave that as it was.
    """
    try:
        return _LINE_END.sub("\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        with suppress(UnicodeError, LookupError):
            # Windows editors write their curly quotes into files that say Latin-1.
            is_latin_1 = codecs.lookup(declared).name == "iso8859-1"
            return _LINE_END.sub("\n", data.decode("cp1252" if is_latin_1 else declared))
    if (text := decode_text(data)) is not None:
        return text
    # Unreadable bytes do no harm in a comment.
    text = _LINE_END.sub("\n", data.decode("utf-8-sig", errors="replace"))
    before, damage, _after = _COMMENT.sub("", text).partition("\N{REPLACEMENT CHARACTER}")
    if damage:
        line = before.count("\n") + 1
        raise PalmtopError(f"{where}, line {line}: this text cannot be read. Save it as UTF-8.")
    return text


def decode_source(data: bytes, where: str) -> str:
    """Python source, which declares its encoding in a `coding` comment."""
    declared = "utf-8"
    with suppress(SyntaxError):
        declared, _lines = tokenize.detect_encoding(io.BytesIO(data).readline)
    return decode_file(data, where, declared)
