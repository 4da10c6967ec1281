"""The messages that devices exchange. Decoding checks every type, range and length."""

from typing import Annotated

import msgspec
from msgspec import Meta

from ..rules import HEIGHT, Piece, Stone, Well
from ..rules.well import FULL_MASK, Rows
from .outcomes import DEPARTURES, Reason
from .players import MOST_SEATS, Device, Player, suit_one_device

VERSION = 1
LONGEST_CODE = 32
SEEDS = 2**63

_MOST_ROWS_IN_ATTACK = 3

_Count = Annotated[int, Meta(ge=0, lt=2**31)]
_Seat = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
_Mask = Annotated[int, Meta(gt=0, lt=FULL_MASK)]
_Attack = Annotated[tuple[_Mask, ...], Meta(min_length=1, max_length=_MOST_ROWS_IN_ATTACK)]
_ONE_PER_SEAT = Meta(min_length=1, max_length=MOST_SEATS)


class ProtocolError(Exception):
    """A peer sent what it must not. This never leaves the package: the peer is dropped."""


def require(condition: bool, rule: str) -> None:
    if not condition:
        raise ProtocolError(rule)


class _Message(msgspec.Struct, frozen=True, tag=str.lower):
    pass


class Hello(_Message, frozen=True):
    """Every version must keep this and `Bye`, so that any two can tell that they differ."""

    version: int


class Bye(_Message, frozen=True):
    reason: Reason


class Join(_Message, frozen=True):
    code: Annotated[str, Meta(max_length=LONGEST_CODE)]
    players: Annotated[tuple[Player, ...], _ONE_PER_SEAT]

    def __post_init__(self) -> None:
        if not suit_one_device(self.players):
            raise ValueError("a device brings one or two people")


class Welcome(_Message, frozen=True):
    device: Device
    players: Annotated[tuple[Player, ...], _ONE_PER_SEAT]


class Lineup(_Message, frozen=True):
    players: Annotated[tuple[Player, ...], _ONE_PER_SEAT]


class Gone(_Message, frozen=True):
    device: Device
    reason: Reason

    def __post_init__(self) -> None:
        if self.reason not in DEPARTURES:
            raise ValueError("that is no way for a guest to go")


class Ping(_Message, frozen=True):
    pass


class Start(_Message, frozen=True):
    number: _Count
    seed: Annotated[int, Meta(ge=0, le=SEEDS - 1)]
    bag: bool


class InMatch(_Message, frozen=True):
    """A guest may still be playing one match when the host has begun the next."""

    number: _Count


class Picture(InMatch, frozen=True):
    seat: _Seat
    rows: Rows
    falling: Piece | None
    upcoming: Stone
    garbage: Annotated[tuple[_Mask, ...], Meta(max_length=HEIGHT)]
    lines: _Count

    def __post_init__(self) -> None:
        if self.falling and not Well(self.rows).fits(self.falling):
            raise ValueError("the falling stone has no room")


class Attack(InMatch, frozen=True):
    """Rows from this seat, for the host to pass on."""

    seat: _Seat
    rows: _Attack


class Garbage(InMatch, frozen=True):
    """Rows for this seat."""

    seat: _Seat
    rows: _Attack


class Taken(InMatch, frozen=True):
    """The oldest `Garbage` on its way to this seat is now in its meter."""

    seat: _Seat


class Out(InMatch, frozen=True):
    """The top-outs of one tick travel together, or a draw could be split into a win."""

    seats: Annotated[tuple[_Seat, ...], _ONE_PER_SEAT]


class End(InMatch, frozen=True):
    winner: _Seat | None


Message = (
    Hello
    | Bye
    | Join
    | Welcome
    | Lineup
    | Gone
    | Ping
    | Start
    | Picture
    | Attack
    | Garbage
    | Taken
    | Out
    | End
)

_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def decode(payload: bytes) -> Message:
    try:
        return _DECODER.decode(payload)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ProtocolError(str(error)) from error
