"""What happened in a match, for the screens to sound and animate. `seat` is an index."""

import msgspec

from .actions import Action
from .scoring import Feat, Job
from .stones import Piece


class Moved(msgspec.Struct, frozen=True):
    """A shift, turn or soft drop that had room."""

    seat: int
    action: Action


class Held(msgspec.Struct, frozen=True):
    seat: int


class Locked(msgspec.Struct, frozen=True):
    seat: int
    piece: Piece
    dropped: int  # the rows that a hard drop took it down


class Cleared(msgspec.Struct, frozen=True):
    seat: int
    rows: dict[int, str]  # each row's cells by its former y, floor first


class FeatDone(msgspec.Struct, frozen=True):
    seat: int
    feat: Feat


class JobsDone(msgspec.Struct, frozen=True):
    seat: int
    jobs: tuple[Job, ...]
    reopened: bool  # they were the last, and the multiplier has risen


class LevelReached(msgspec.Struct, frozen=True):
    seat: int
    level: int


class GarbageSent(msgspec.Struct, frozen=True):
    seat: int
    target: int
    rows: tuple[int, ...]  # masks, in the order in which they enter


class GarbageRose(msgspec.Struct, frozen=True):
    seat: int
    count: int


class ToppedOut(msgspec.Struct, frozen=True):
    seat: int


class Ended(msgspec.Struct, frozen=True):
    winner: int | None  # None after a solo game or a draw


Event = (
    Moved
    | Held
    | Locked
    | Cleared
    | FeatDone
    | JobsDone
    | LevelReached
    | GarbageSent
    | GarbageRose
    | ToppedOut
    | Ended
)
