"""Reads and validates app.toml, which gives an app's id, name, version, entry and so on."""

import re
import tomllib
import unicodedata
from typing import Any, NamedTuple

from ..core.errors import PalmtopError
from ..system.app_set import LAUNCHER, PREFS
from . import textfiles

FILE_NAME = "app.toml"
ID_RULE = "up to 40 letters, digits, - and _, starting with a letter or digit"

_ENTRY = re.compile(r"(\w+(?:\.\w+)*?)(?:\.py)?\s*:\s*(\w+)\Z")


class Descriptor(NamedTuple):
    id: str
    name: str
    version: str
    entry: str
    icon: str | None = None
    sync: tuple[str, ...] = ()

    @property
    def module(self) -> str:
        return _ENTRY.sub(r"\1", self.entry)

    @property
    def class_name(self) -> str:
        return _ENTRY.sub(r"\2", self.entry)


def is_valid_id(app_id: str) -> bool:
    is_word = re.fullmatch(r"[^\W_][\w-]{0,39}", app_id) is not None
    return is_word and app_id.lower() not in (LAUNCHER, PREFS)


def is_short_line(text: str) -> bool:
    return re.fullmatch(r"[^\x00-\x1f\x7f-\x9f]{1,40}", text) is not None


def parse(data: bytes, where: str) -> Descriptor:
    table = _read_table(data, where)
    for key in *table, "id", "name", "version", "entry":
        if mistake := _mistake_in(key, table.get(key, "")):
            raise PalmtopError(f"{where}: {mistake}.")
    return Descriptor(sync=tuple(table.pop("sync", ())), **table)


def _read_table(data: bytes, where: str) -> dict[str, Any]:
    """The keys in lower case, and the values trimmed, with numbers as text."""
    text = unicodedata.normalize("NFC", textfiles.decode_file(data, where))
    try:
        # Text pasted from a web page brings no-break spaces, which TOML does not take for spaces.
        # As text, a version written 1.10 without quotes does not turn into 1.1.
        written = tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "), parse_float=str)
    except (ValueError, RecursionError) as error:
        remedy = 'Write each line as key = "value", in straight quotes'
        raise PalmtopError(f"{where}: this is not valid TOML: {error}. {remedy}.") from None
    table: dict[str, Any] = {}
    for spelled, value in written.items():
        if (key := spelled.strip().lower()) in table:
            raise PalmtopError(f"{where}: the key {key!r} is given twice.")
        table[key] = str(value).strip() if type(value) in (str, int) else value
    return table


def _mistake_in(key: str, value: object) -> str | None:
    if key not in Descriptor._fields:
        if isinstance(value, dict):
            return f"the keys stand under no heading. Take out [{key}]"
        return f"the key {key!r} is unknown. The keys are {', '.join(Descriptor._fields)}"
    if key == "sync":
        names = value if isinstance(value, list) else [None]
        if all(isinstance(name, str) and re.fullmatch(r"\w+", name) for name in names):
            return None
        return "'sync' must be a list of the names of collections, such as [\"memos\"]"
    if not isinstance(value, str):
        return f"the value of {key!r} must be text in quotes"
    if not value and key != "icon":
        return f'the key {key!r} is missing or empty. Add a line {key} = "..."'
    if key == "id" and not is_valid_id(value):
        return f"'id' must be {ID_RULE}, and neither {LAUNCHER} nor {PREFS}"
    if key in ("name", "version") and not is_short_line(value):
        return f"{key!r} must be one line of at most 40 characters"
    if key == "entry" and not _ENTRY.match(value):
        return "'entry' must name a module and a class, such as \"app:Tally\""
    return None
