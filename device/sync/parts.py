"""Cuts an item's record and its alarm into the parts that merge one by one, and joins them again.

An app in the sandbox may store any bytes. What cannot be cut is one part, and is passed on whole.
"""

import zlib
from collections.abc import Container, Mapping
from datetime import datetime

import msgspec
from msgspec import Raw
from msgspec.json import decode, encode

from ..system.alarms.schedule import Alarm

Parts = dict[str, bytes]

PLACE, CONFLICT = "place", "conflict"
WHEN, ANSWERED = "@when", "@answered"
SHOWN = _TEXT, _SCREEN = "@text", "@screen"
MOST_FIELDS = 32  # An item with more is one part.
UNREADABLE = ValueError, msgspec.DecodeError, RecursionError

_FIELD, _ITEM, _RECORD = ".", "item", "record"
_SNOOZED = "@snoozed"
_OWN_KEY = b"\0"  # In an alarm's screen, for the item's key, which another device may spell anew.
_MOST_BRACKETS = 100  # In a screen. A deeper value might overflow the stack.


class _Entry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """`core.collection.Entry`, with the item left as it is stored."""

    place: int
    item: Raw
    rank: str = ""
    conflict: str = ""


_decode_entry = msgspec.json.Decoder(_Entry).decode
_decode_fields = msgspec.json.Decoder(dict[str, Raw]).decode


def split(data: bytes) -> Parts:
    try:
        entry = _decode_entry(data)
        item = bytes(entry.item)
        fields = _decode_fields(item) if item.startswith(b"{") else None
    except UNREADABLE:
        return {_RECORD: data}
    parts = {PLACE: b"%d" % entry.place}
    if entry.conflict:
        parts[CONFLICT] = entry.conflict.encode()
    if fields is None or len(fields) > MOST_FIELDS:
        return parts | {_ITEM: item}
    return parts | {_FIELD + name: bytes(value) for name, value in fields.items()}


def join(parts: Mapping[str, bytes]) -> bytes:
    if _RECORD in parts:
        return parts[_RECORD]
    fields = {name[1:]: Raw(parts[name]) for name in sorted(parts) if name.startswith(_FIELD)}
    item = Raw(parts.get(_ITEM) or encode(fields))
    return encode(_Entry(int(parts.get(PLACE, 0)), item, "", parts.get(CONFLICT, b"").decode()))


def place_of(data: bytes) -> int | None:
    try:
        return _decode_entry(data).place
    except UNREADABLE:
        return None


def with_rank(data: bytes, rank: str) -> bytes:
    """For a record that has a place."""
    entry = _decode_entry(data)
    return data if entry.rank == rank else encode(msgspec.structs.replace(entry, rank=rank))


def is_alarm(name: str) -> bool:
    return name.startswith("@")


def is_content(name: str) -> bool:
    """Whether this part is one of the item itself, as its app knows it."""
    return name.startswith(_FIELD) or name in (_ITEM, _RECORD)


def content(data: bytes) -> list[tuple[str, bytes]]:
    return content_among(split(data))


def content_among(parts: Parts) -> list[tuple[str, bytes]]:
    return sorted(part for part in parts.items() if is_content(part[0]))


def is_text(name: str, value: bytes, choices: Container[str]) -> bool:
    """`choices` names the fields whose strings are no text, or has "" if the item is none."""
    field = name[1:] if name.startswith(_FIELD) else ""
    has_words = b'"' in value and value != b'""' and field not in choices
    return name == _RECORD or (is_content(name) and has_words)


def digest(value: bytes | None) -> int:
    return -1 if value is None else zlib.crc32(value)


def split_alarm(stored: Raw, name: str) -> Parts:
    """An answer or a snooze names the time that it was given for, so it silences no other."""
    try:
        alarm = decode(stored, type=Alarm)
        screen = encode(alarm.screen).replace(encode(name), _OWN_KEY)
    except UNREADABLE:
        return {}
    parts = {WHEN: encode(alarm.when), _TEXT: encode(alarm.text), _SCREEN: screen}
    if alarm.answered:
        parts[ANSWERED] = parts[WHEN]
    elif alarm.snoozed_until:
        parts[_SNOOZED] = encode([alarm.when, alarm.snoozed_until])
    return {} if alarm.cancelled else parts


def join_alarm(parts: Mapping[str, bytes], name: str) -> Raw | None:
    try:
        screen = parts[_SCREEN].replace(_OWN_KEY, encode(name))
        is_shallow = screen.count(b"[") + screen.count(b"{") <= _MOST_BRACKETS
        when, text = decode(parts[WHEN], type=datetime), decode(parts[_TEXT])
        fields = {"when": when, "text": text, "screen": decode(screen) if is_shallow else None}
        times = decode(parts.get(_SNOOZED, b"[]"), type=list[datetime])
        if parts.get(ANSWERED) == parts[WHEN]:
            fields |= {"answered": when, "elsewhere": True}
        elif times[:1] == [when]:
            fields["snoozed_until"] = times[-1]
        return Raw(encode(msgspec.convert(fields, Alarm)))
    except (KeyError, *UNREADABLE):
        return None
