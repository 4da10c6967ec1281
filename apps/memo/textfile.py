"""Prepares an imported file's text for a memo."""

import re
import unicodedata

_TAB_WIDTH = 4
_OTHER_LINE_BREAK = re.compile(r"[\v\f\x85\u2028\u2029]")
# A terminal's color codes, and control characters.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x01-\x08\x0e-\x1f\x7f\ufeff]")


def clean(text: str) -> str:
    text = _INVISIBLE.sub("", _OTHER_LINE_BREAK.sub("\n", text))
    return unicodedata.normalize("NFC", text).expandtabs(_TAB_WIDTH)
