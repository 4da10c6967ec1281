"""All that one owner keeps: its fields, and the records that they are stored in."""

import linecache
import sys
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any, get_args, get_origin

import msgspec

from ...core.collection import Collection
from ...graphics.bitmap import Bitmap
from .codec import UnsavableError
from .collection_records import CollectionRecords
from .field_record import FieldRecord
from .record import Address, Migration, Record, RecordCache, is_set_aside


class AppState:
    """An owner's values, loaded one by one and saved all together or not at all."""

    def __init__(
        self,
        record_cache: RecordCache,
        owner: str,
        migrations: Mapping[str, Sequence[Migration]] = {},
        key_endings: Mapping[str, str] = {},
    ) -> None:
        """`key_endings` has one for each collection that syncs."""
        self.set_aside: dict[str, Exception] = {}  # Why each of these keys could not be read.
        self._key_endings = key_endings
        self._record_cache = record_cache
        self._owner = owner
        self._migrations = migrations
        self._fields: dict[str, FieldRecord | CollectionRecords] = {}
        self._kept_whole: list[str] = []
        self._struct: type = msgspec.Struct
        self._removed: list[Address] = []

    def take_kept_whole(self) -> list[str]:
        """The keys whose old records were set aside since the last call, to keep unknown fields."""
        keys, self._kept_whole = self._kept_whole, []
        return keys

    def load(self, key: str, kind: Any, default: Any) -> Any:
        cache, address = self._record_cache, Address(self._owner, key)
        migrations = self._migrations.get(key, ())
        if _is_collection(kind):
            (item_kind,) = get_args(kind) or (Any,)
            ending = self._key_endings.get(key, "")
            self._fields[key] = CollectionRecords(cache, address, item_kind, migrations, ending)
        else:
            self._fields[key] = FieldRecord(cache, address, kind, migrations)
        try:
            value = self._fields[key].load(default)
        except UnsavableError as error:
            self._locate(error, key)
            raise
        self.set_aside |= self._fields[key].read_errors
        return value

    def load_struct(self, kind: type[msgspec.Struct]) -> Any:
        fields = msgspec.structs.fields(kind)
        if required := [field.name for field in fields if field.required]:
            raise TypeError(f"{kind.__name__}.{required[0]} needs a default for the first start")
        if odd := self._key_endings.keys() - {f.name for f in fields if _is_collection(f.type)}:
            raise TypeError(f"sync in app.toml names {min(odd)!r}, which is no saved Collection")
        blank, self._struct = kind(), kind
        values = {}
        for field in fields:
            default = getattr(blank, field.name)
            is_fresh = isinstance(default, Collection) and default is not field.default
            if _is_collection(field.type) and not is_fresh:
                remedy = "msgspec.field(default_factory=Collection)"
                raise TypeError(f"{kind.__name__}.{field.name} needs the default {remedy}")
            if isinstance(default, Bitmap):  # Every launch would share its arrays.
                default = deepcopy(default)
            values[field.name] = self.load(field.name, field.type, default)
        return kind(**values)

    def reload(self, saved: msgspec.Struct, keys: Sequence[str]) -> None:
        """Brings the collections up to date with the records that have these keys."""
        for name, field in self._fields.items():
            if isinstance(field, CollectionRecords):
                field.reload(getattr(saved, name), keys)

    def take_retired(self, kinds: Mapping[str, Any]) -> dict[str, Any]:
        """The values that these former fields still have. The next save removes their records."""
        values = {}
        for key, kind in kinds.items():
            address = Address(self._owner, key)
            field = FieldRecord(self._record_cache, address, kind, self._migrations.get(key, ()))
            if (value := field.load(None)) is not None:
                values[key] = value
            self.set_aside |= field.read_errors
            self.remove_at_save([address])
        return values

    def remove_at_save(self, addresses: Iterable[Address]) -> None:
        self._removed += addresses

    def records_of(self, collection: Collection[Any]) -> CollectionRecords:
        for field in self._fields.values():
            if isinstance(field, CollectionRecords) and field.holds(collection):
                return field
        raise TypeError("this needs a Collection that is a field of self.saved")

    def changes(self, values: Mapping[str, Any]) -> dict[Address, Record | None]:
        changes: dict[Address, Record | None] = dict.fromkeys(self._removed)
        self._removed = []
        for key, field in self._fields.items():
            try:
                prepared = field.prepare(values[key])
            except UnsavableError as error:
                self._locate(error, key)
                raise
            if prepared:
                changes |= prepared
                if any(map(is_set_aside, prepared)):
                    self._kept_whole.append(key)
        return changes

    def save(self, values: Mapping[str, Any]) -> None:
        self._record_cache.put_all(self.changes(values))

    def _locate(self, error: UnsavableError, key: str) -> None:
        if place := _place_of_field(self._struct, key):
            error.place = place
            error.add_note(f'The field is declared in "{place[0]}", line {place[1]}.')


def _is_collection(kind: Any) -> bool:
    return Collection in (kind, get_origin(kind))


def _place_of_field(kind: type, name: str) -> tuple[str, int] | None:
    """A value is refused only when it is saved, and by then no line of the app's is running."""
    import ast  # Late, because only a mistake needs it.

    owner = next((one for one in kind.__mro__ if name in one.__dict__), kind)
    spec = getattr(sys.modules.get(owner.__module__), "__spec__", None)
    if spec is None or spec.origin is None:
        return None
    for node in ast.walk(ast.parse("".join(linecache.getlines(spec.origin)))):
        if isinstance(node, ast.ClassDef) and node.name == owner.__name__:
            for line in node.body:
                if isinstance(line, ast.AnnAssign) and ast.unparse(line.target) == name:
                    return spec.origin, line.lineno
    return None
