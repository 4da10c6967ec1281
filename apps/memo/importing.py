"""Makes memos of a text file, or of a ZIP file full of them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import partial

from device import App, Text, _, decode_text, plural

from . import archive
from .archive import File
from .saved import LONGEST_MEMO, Saved

SUFFIXES = ".txt", archive.SUFFIX

_MOST_NAMED = 5
_TAB_WIDTH = 4
_OTHER_LINE_BREAK = re.compile(r"[\v\f\x85\u2028\u2029]")
# A terminal's color codes, and control characters.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x01-\x08\x0e-\x1f\x7f\ufeff]")


def import_file(app: App[Saved], show: Callable[[str], None], name: str, data: bytes) -> None:
    """`show` opens the memo with that key."""
    if name.lower().endswith(archive.SUFFIX):
        _import_archive(app, name, data)
    else:
        app.files.find_encoding(name, data, partial(_add_one, app, show, File(name, data)))


def _add_one(
    app: App[Saved], show: Callable[[str], None], file: File, encoding: str | None
) -> None:
    memos, text = app.saved.memos, _text_of(file, encoding)
    if not isinstance(text, str):
        app.alert(text, _("A memo holds {most}. Split the file.", most=LONGEST_MEMO))
    elif not text.strip():
        app.alert(_("{name} is empty.", name=file.name))
    else:
        same = text, decode_text(file.data, encoding)  # Export leaves a memo untidied.
        show(next((key for key, memo in memos.items() if memo in same), None) or memos.add(text))


def _import_archive(app: App[Saved], name: str, data: bytes) -> None:
    try:
        files = archive.unpack(data)
    except archive.UnreadableError as error:
        _refuse(app, name, [error.reason])
        return
    if others := [file for file in files if not _is_text(file)]:
        _refuse(app, name, [_("{name} is not plain text.", name=file.name) for file in others])
        return
    older = b"\n".join(file.data for file in files if decode_text(file.data) is None)
    app.files.find_encoding(name, older, partial(_add_all, app, name, files))


def _add_all(app: App[Saved], name: str, files: list[File], encoding: str | None) -> None:
    read = [_text_of(file, encoding) for file in files]
    if problems := [text for text in read if not isinstance(text, str)]:
        _refuse(app, name, problems)
        return
    texts = [text for text in read if isinstance(text, str) and text.strip()]
    saved, before = app.saved, len(app.saved.memos)
    unmatched = Counter(saved.memos.values())  # Two equal memos in a file stay two.
    for text in texts:
        if unmatched[text]:
            unmatched[text] -= 1
        else:
            saved.memos.add(text)
    saved.query, saved.place = "", before
    added = len(saved.memos) - before
    report = [plural("{n} memo was added.", "{n} memos were added.", n=added)]
    if known := len(texts) - added:
        report.append(plural("{n} was here already.", "{n} were here already.", n=known))
    app.alert(*report)


def _is_text(file: File) -> bool:
    is_binary = b"\0" in file.data and decode_text(file.data) is None
    return file.is_as_exported or (file.name.lower().endswith(".txt") and not is_binary)


def _text_of(file: File, encoding: str | None) -> str | Text:
    """The memo, or else why there is none."""
    if file.is_as_exported:
        text = file.data.decode(errors="replace")
    else:
        text = decode_text(file.data) or decode_text(file.data, encoding) or ""
        if len(text) <= 2 * LONGEST_MEMO:
            text = _INVISIBLE.sub("", _OTHER_LINE_BREAK.sub("\n", text))
            text = unicodedata.normalize("NFC", text).expandtabs(_TAB_WIDTH)
    if len(text) > LONGEST_MEMO:
        return _("{name} is too long: it has {n} characters.", name=file.name, n=len(text))
    return text


def _refuse(app: App[Saved], name: str, problems: list[Text]) -> None:
    more = ["..."] if problems[_MOST_NAMED:] else []
    app.alert(_("Nothing was imported from {name}.", name=name), *problems[:_MOST_NAMED], *more)
