"""Finds out from the user how a text file that is not Unicode is encoded."""

import codecs
import re
from collections.abc import Callable
from functools import partial
from itertools import islice

from ...core.decoding import decode_text
from ...core.text import _
from ...graphics.font import BOLD
from ...ui.command import Action, Command, closing
from ...ui.forms import Form
from ...ui.widgets.choosers import PopUp
from ...ui.widgets.containers import Column
from ...ui.widgets.labels import Label
from ...ui.widgets.scrolling import Scroller

_ENCODINGS = {
    "cp1252": _("Western"),
    "cp1250": _("Central European"),
    "cp1254": _("Turkish"),
    "cp1257": _("Baltic"),
    "cp1253": _("Greek"),
    "cp1251": _("Cyrillic"),
}
# The control codes that no plain text has, in any of these encodings.
_NO_TEXT = bytes([*range(0x07), *range(0x0E, 0x1A), *range(0x1C, 0x20)])
_MOST_STRAY_CODES = 0.25  # Of a Unicode file. With more, it reads as UTF-8 only by chance.
_OTHER_LETTERS = re.compile(r"[^\0-\x7f].{0,100}")
_LAST_WORDS = re.compile(r"(?<!\S)[ -~]{0,30}\Z")
_PREVIEWED = 20


def is_unicode(data: bytes) -> bool:
    text = decode_text(data)
    return text is not None and _stray_codes(text.encode()) <= _MOST_STRAY_CODES * len(text)


def first_fitting(data: bytes) -> str | None:
    """An encoding in which this is plain text, if there is one."""
    if data.startswith(codecs.BOM_UTF8) or _stray_codes(data):
        return None
    return next((encoding for encoding in _ENCODINGS if decode_text(data, encoding)), None)


class EncodingChooser:
    def __init__(self, data: bytes, encoding: str, on_ok: Callable[[str], object]) -> None:
        self._data, self._on_ok = data, on_ok
        self._choose(encoding)

    def form(self, close: Action) -> Form:
        preview = [Label(_("The file is not in this encoding."), font=BOLD)]
        if self._preview is not None:
            preview = [Label(line) for line in self._preview]
        body = Column(
            Label(_("Choose the encoding that shows the letters right.")),
            PopUp(_("Encoding:"), _ENCODINGS, self._encoding, self._choose),
            Scroller(*preview),
            gap=5,
        )
        accept = closing(close, partial(self._on_ok, self._encoding))
        ok = Command(_("OK"), accept, enabled=self._preview is not None)
        cancel = Command(_("Cancel"), close)
        return Form(_("Import"), body, buttons=[ok, cancel], default=ok, cancel=cancel)

    def _choose(self, encoding: str) -> None:
        text = decode_text(self._data, encoding)
        self._encoding, self._preview = encoding, None if text is None else _telling_parts(text)


def _stray_codes(data: bytes) -> int:
    return len(data) - len(data.translate(None, _NO_TEXT))


def _telling_parts(text: str) -> list[str]:
    """The encodings agree on ASCII, so the preview shows the other letters and what is near."""
    parts = []
    for found in islice(_OTHER_LETTERS.finditer(text), _PREVIEWED):
        before = _LAST_WORDS.search(text, max(found.start() - 30, 0), found.start())
        parts.append(" ".join(((before[0] if before else "") + found[0]).split()))
    return parts
