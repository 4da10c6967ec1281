"""What happened in a match, for the screens to sound and animate."""

import msgspec

from .actions import Action
from .scoring import Feat, Job
from .stones import Piece


class SeatEvent(msgspec.Struct, frozen=True):
    seat: int  # an index


class Moved(SeatEvent, frozen=True):
    """A shift, turn or soft drop that had room."""

    action: Action


class Held(SeatEvent, frozen=True):
    pass


class Locked(SeatEvent, frozen=True):
    piece: Piece
    dropped: int  # the rows that a hard drop took it down


class Cleared(SeatEvent, frozen=True):
    rows: dict[int, str]  # each row's cells by its former y, floor first


class FeatDone(SeatEvent, frozen=True):
    feat: Feat


class JobsDone(SeatEvent, frozen=True):
    jobs: tuple[Job, ...]
    reopened: bool  # they were the last, and the multiplier has risen


class LevelReached(SeatEvent, frozen=True):
    level: int


class GarbageSent(SeatEvent, frozen=True):
    target: int
    rows: tuple[int, ...]  # masks, in the order in which they enter


class GarbageRose(SeatEvent, frozen=True):
    count: int


class ToppedOut(SeatEvent, frozen=True):
    pass


class Ended(msgspec.Struct, frozen=True):
    winner: int | None  # None after a solo game or a draw


Event = SeatEvent | Ended
