"""What devices tell each other. A device stores the same histories beside its items."""

from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from typing import Annotated, Literal

from msgspec import Meta, Struct

HIGHEST_COUNT = 2**53
ITEM_KEY = r"\w+/[A-Za-z0-9_.%-]*"  # A collection's name, and an escaped key.
OWNER = r"(?!(?:launcher|prefs)\Z)[^\W_][\w-]{0,39}(?:@image)?"

_Count = Annotated[int, Meta(ge=0, le=HIGHEST_COUNT)]
_Run = Annotated[str, Meta(max_length=16)]
_Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]

Seen = dict[_Run, _Count]
# Two kinds of fact about an app spread to every device, and are never taken back.
CODE = "code:"  # The app with this digest has changed items.
IN_USE = "in use:"  # This collection has left its default, even if it has no items now.
# A touch is a change that does not outlive a deletion, such as an alarm's answer.
Kind = Literal["edit", "delete", "touch"]


class Head(Struct, frozen=True, array_like=True, order=True, gc=False):
    """A change to an item that no later one has replaced."""

    count: _Count
    run: _Run
    kind: Kind


NewHead = Callable[[Kind], Head]


class Stamp(Struct, frozen=True, array_like=True, order=True, gc=False):
    """The change that gave a part its value. With the count 0, the part has always had it."""

    count: _Count
    run: _Run
    digest: Annotated[int, Meta(ge=-1, lt=2**32)]
    is_text: bool
    # The counts between which damage took this part's changes. The value was made without them.
    gap: tuple[_Count, _Count] = (0, 0)


class Origin(Struct, frozen=True, array_like=True):
    """The item out of which a conflict made this one, and the parts that lost there."""

    id: _Id
    lost: dict[str, Stamp]


class History(Struct, frozen=True, array_like=True, gc=False):
    """That of a deleted item, which is called its marker, has only an id and heads."""

    id: _Id
    heads: Annotated[tuple[Head, ...], Meta(min_length=1)]
    key: Annotated[str, Meta(pattern=rf"\A(?:{ITEM_KEY})?\Z")] = ""  # Its first, to try first.
    version: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] = 0  # Its record's.
    stamps: dict[str, Stamp] = {}
    origin: Origin | None = None

    @property
    def is_edited(self) -> bool:
        return any(head.kind == "edit" for head in self.heads)


class Item(Struct, frozen=True, array_like=True, gc=False):
    history: History
    data: bytes | None = None  # Its record's, unless it is deleted.
    alarm: dict[str, bytes] = {}  # As parts.


class State(Struct, frozen=True):
    """One app's items. It lacks those that have not changed `since` a device had seen that much."""

    seen: Seen
    items: list[Item]
    since: Seen = {}
    facts: frozenset[Annotated[str, Meta(max_length=200)]] = frozenset()


Parcel = dict[Annotated[str, Meta(pattern=rf"\A{OWNER}\Z")], State]


def has_seen(seen: Mapping[str, int], changes: Iterable[Head | Stamp]) -> bool:
    return all(change.count <= seen.get(change.run, 0) for change in changes)


def knows_of(history: History, seen: Mapping[str, int], name: str, change: Stamp) -> bool:
    """Whether this version of an item came after that change to one of its parts."""
    after, up_to = history.stamps[name].gap if name in history.stamps else (0, 0)
    return has_seen(seen, [change]) and not after < change.count <= up_to


def joined(one: Mapping[str, int], other: Mapping[str, int]) -> Seen:
    return {run: max(one.get(run, 0), other.get(run, 0)) for run in sorted({*one, *other})}


def of_kind(kind: str, facts: Iterable[str]) -> frozenset[str]:
    return frozenset(fact.removeprefix(kind) for fact in facts if fact.startswith(kind))


def touched(heads: Iterable[Head], touch: Head) -> tuple[Head, ...]:
    return *(head for head in heads if head.kind != "touch"), touch


def id_of(*facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:16]
