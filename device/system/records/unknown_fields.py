"""Keeps the nested fields of a record that this version of an app does not declare."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from ...graphics.bitmap import to_art


class UnknownFields:
    """Each unknown field stays with the object that it was read for, wherever that moves."""

    def __init__(self, stored: bytes = b"null", value: Any = None) -> None:
        """`value` is what the app's type made of the JSON in `stored`."""
        # By id, with the object itself, which keeps that id from being used again.
        self._by_object: dict[int, tuple[object, dict[str, Any]]] = {}
        self._has_strays = False  # Unknown data that belongs to no object.
        self._is_rearranged = False
        self._find(msgspec.json.decode(stored), _plain(value), value)
        if self._is_rearranged and self._by_object:
            # A set or a `__post_init__` moved things, so a field might go to the wrong object.
            self._by_object, self._has_strays = {}, True

    def __bool__(self) -> bool:
        return self._has_strays or bool(self._by_object)

    def merge(self, other: "UnknownFields") -> None:
        """From now on, `encode` also puts back the fields that `other` found."""
        self._by_object |= other._by_object

    def encode(self, value: Any) -> tuple[bytes, set[int]]:
        """The value's JSON with the unknown fields, and the ids of the objects that took some."""
        plain = _plain(value)
        placed = set(self._put_back(plain, value))
        return msgspec.json.encode(plain), placed

    def are_all_in(self, placed: set[int]) -> bool:
        return self._by_object.keys() <= placed and not self._has_strays

    def _find(self, stored: Any, plain: Any, value: Any) -> None:
        if stored == plain or (isinstance(value, set | frozenset) and _same_items(stored, plain)):
            return
        if isinstance(stored, dict) and isinstance(plain, dict):
            known = {*plain, *getattr(value, "__struct_encode_fields__", ())}
            if unknown := {key: item for key, item in stored.items() if key not in known}:
                self._by_object[id(value)] = value, unknown
            places: Any = stored
        elif isinstance(stored, list) and isinstance(plain, list):
            self._has_strays |= len(stored) > len(plain)
            places = range(len(stored))
        else:
            self._is_rearranged = True
            return
        for key, child in _children(value, plain):
            if key in places:
                self._find(stored[key], plain[key], child)

    def _put_back(self, plain: Any, value: Any) -> Iterator[int]:
        for key, child in _children(value, plain):
            if isinstance(plain[key], dict | list):
                yield from self._put_back(plain[key], child)
        if found := self._by_object.get(id(value)):
            plain |= found[1] | plain
            yield id(value)


def _plain(value: Any) -> Any:
    """The codec has already refused whatever else JSON lacks, so only bitmaps need the hook."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=to_art))


def _same_items(one: list[Any], other: list[Any]) -> bool:
    return Counter(map(msgspec.json.encode, one)) == Counter(map(msgspec.json.encode, other))


def _children(value: Any, plain: Any) -> list[tuple[Any, Any]]:
    """The objects inside a value, each with its key or index in the value's plain form."""
    if isinstance(value, msgspec.Struct):
        items = msgspec.structs.astuple(value)
        if isinstance(plain, dict):
            named = zip(value.__struct_encode_fields__, items, strict=True)
            return [(name, item) for name, item in named if name in plain]
        first = int(value.__struct_config__.tag is not None)
        return list(zip(range(first, len(plain)), items, strict=False))
    if isinstance(value, dict):
        return list(zip(plain, value.values(), strict=False))
    if isinstance(value, list | tuple | set | frozenset):
        return list(enumerate(value))
    if isinstance(plain, dict):  # A dataclass, or the like.
        return [(name, getattr(value, name)) for name in plain if hasattr(value, name)]
    return []
