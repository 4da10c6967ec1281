"""Turns a typed value into a record's JSON and back, through its migrations, and with no loss."""

import dataclasses
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, NoReturn

import msgspec
import numpy as np

from ...core.collection import Collection
from ...graphics.bitmap import Bitmap, to_art
from .record import Migration, Record
from .unknown_fields import UnknownFields

ENCODING_ERRORS = TypeError, ValueError, msgspec.MsgspecError
# What a place with no declared type gives back.
_PLAIN = str, int, float, bool, list, dict


class UnsavableError(Exception):
    """The state holds a value that its own type would not read back."""

    place: tuple[str, int] | None = None  # The file and line that declare the field.


class Reading(NamedTuple):
    value: Any
    unknown: UnknownFields | None
    is_outdated: bool  # Whether the record should be written again, even with no change.


class Codec:
    """The version that it writes is the number of migrations, plus one."""

    def __init__(self, kind: Any, migrations: Sequence[Migration]) -> None:
        self.version = len(migrations) + 1
        self._decoder = msgspec.json.Decoder(kind, dec_hook=_decode_bitmap)
        self._migrations = migrations

    def check_version(self, record: Record) -> None:
        if not 1 <= record.version <= self.version:
            raise ValueError(f"it has version {record.version}, and this app has {self.version}")

    def read(self, record: Record) -> Reading:
        self.check_version(record)
        data = record.data
        for migrate in self._migrations[record.version - 1 :]:
            data = _to_json(migrate(msgspec.json.decode(data)))
        value = self._decoder.decode(data)
        is_exact = _to_json(value) == data
        if not is_exact and (unknown := UnknownFields(data, value)):
            return Reading(value, unknown, is_outdated=False)
        return Reading(value, None, is_outdated=not is_exact or record.version != self.version)

    def record_of(self, value: Any) -> Record:
        return Record(self.version, _to_json(value))

    def checked_record_of(self, value: Any) -> Record:
        record = self.record_of(value)
        # msgspec encodes values that it will not decode, such as a float in an int field.
        if loss := next(_losses(value, self._decoder.decode(record.data)), None):
            raise ValueError(loss)
        return record


def unsavable(name: str, error: Exception) -> UnsavableError:
    return UnsavableError(f"saved.{name} cannot be saved: {error}")


def _decode_bitmap(kind: type, stored: Any) -> Any:
    """For any other type, msgspec reports that the stored value is not one."""
    if kind is not Bitmap or not isinstance(stored, str):
        return stored
    bitmap = Bitmap.parse(stored)
    return bitmap if "." in stored else Bitmap(bitmap.pixels)


def fingerprint(value: Any) -> bytes:
    """Quicker to make than JSON, and it tells `inf` from None and the key 1 from "1"."""
    try:
        return _FINGERPRINTER.encode(value)
    except OverflowError:  # Only JSON holds an int of more than 64 bits.
        return _to_json(value)


def _as_art(value: object) -> str:
    return to_art(value) if isinstance(value, Bitmap) else _refuse(value)


def _as_bytes(value: object) -> object:
    if not isinstance(value, Bitmap):
        _refuse(value)
    mask = None if value.mask is None else value.mask.tobytes()
    return value.pixels.shape, value.pixels.tobytes(), mask


def _refuse(value: object) -> NoReturn:
    if isinstance(value, Collection):
        raise TypeError("a Collection must be a field of Saved itself, declared as Collection[...]")
    if isinstance(value, np.ndarray):
        raise TypeError("it holds a numpy array. Keep array.tolist(), or a Bitmap for a picture")
    if isinstance(value, np.generic):
        raise TypeError(f"it holds a numpy {value.dtype}. Keep the plain value, from its .item()")
    raise TypeError(
        f"it holds a {type(value).__name__}. Keep that in a plain attribute, or make it a "
        "msgspec.Struct"
    )


def _losses(saved: Any, loaded: Any, path: str = "") -> Iterator[str]:
    """Describes each value that lost its type. A tuple may come back as a list.

    Other differences are the app's own doing, such as those that a `__post_init__` makes.
    """
    if saved == loaded:
        return
    where, kind = f" at `${path}`" if path else "", type(saved).__name__
    if isinstance(saved, float) and not math.isfinite(saved):
        yield f"{saved}{where} is no finite number"
    elif isinstance(saved, dict) and isinstance(loaded, dict):
        for (key, item), (new_key, new_item) in zip(saved.items(), loaded.items(), strict=False):
            if type(new_key) is str and not isinstance(key, str):
                yield f"the key {key!r}{where} would come back as a str. Declare the keys' type"
            yield from _losses(item, new_item, f"{path}[{key!r}]")
    elif type(loaded) in _PLAIN and type(saved) not in (*_PLAIN, tuple, type(None)):
        yield f"the {kind}{where} would come back as a {type(loaded).__name__}. Declare its type"
    elif isinstance(saved, list | tuple) and isinstance(loaded, list | tuple):
        for index, pair in enumerate(zip(saved, loaded, strict=False)):
            yield from _losses(*pair, path=f"{path}[{index}]")
    elif isinstance(saved, set | frozenset) and isinstance(loaded, set | frozenset):
        if any(item is None or type(item) in _PLAIN for item in loaded - saved):
            yield f"the set{where} would come back with other items. Declare their type"
    elif kept := _field_names(loaded):
        for name in _field_names(saved):
            if name in kept:
                yield from _losses(getattr(saved, name), getattr(loaded, name), f"{path}.{name}")
            else:
                declared = type(loaded).__name__
                yield f"the {kind}{where} would come back as a {declared}, without its {name}"


def _field_names(value: Any) -> tuple[str, ...]:
    if isinstance(value, msgspec.Struct):
        return value.__struct_fields__
    if dataclasses.is_dataclass(value):
        return tuple(field.name for field in dataclasses.fields(value))
    return ()


# Keys are not sorted: a dict must resume in the order that it had, and may have int keys.
_to_json = msgspec.json.Encoder(enc_hook=_as_art).encode
_FINGERPRINTER = msgspec.msgpack.Encoder(enc_hook=_as_bytes)
