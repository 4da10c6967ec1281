"""The main form's animations and timed notices. None is saved, and none blocks input."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from device import TICKS_PER_SECOND, Text, soonest

from .art.victory import VICTORY_TICKS
from .rules import Grouped

T = TypeVar("T")

FLIP_TICKS = 21
_SHORTEST_HINT_TICKS = TICKS_PER_SECOND
_NUDGES = 0, 1, 2, 1
_NUDGE_TICKS = 7
_NOTICE_TICKS = TICKS_PER_SECOND * 7 // 5


@dataclass
class Timed(Generic[T]):
    """A value that goes away by itself."""

    value: T | None = None
    ticks_left: int | None = None
    age: int = 0

    def set(self, value: T, ticks: int | None) -> None:
        """With no `ticks`, it stays until it is cleared."""
        self.value, self.ticks_left, self.age = value, ticks, 0

    def clear(self) -> None:
        self.value = self.ticks_left = None

    def advance(self, ticks: int) -> None:
        self.age += ticks
        if self.ticks_left is not None:
            self.ticks_left -= ticks
            if self.ticks_left <= 0:
                self.clear()


class Animations:
    def __init__(self) -> None:
        self.notice = Timed[Text]()
        self.pointer = Timed[int]()  # the place of the hinted card
        self.flip = Timed[Grouped]()
        self.recalled = Timed[int]()  # a found group of the puzzle, whose cards stand out
        self.victory_ticks = VICTORY_TICKS  # how far the celebration of a win has come

    def announce(self, notice: Text) -> None:
        self.notice.set(notice, _NOTICE_TICKS)

    def recall(self, index: int) -> None:
        self.recalled.set(index, _NOTICE_TICKS)

    def release_pointer(self) -> None:
        """A hint that was held ends, but not before it has been seen: it was paid for."""
        pointer = self.pointer
        if pointer.value is not None and pointer.ticks_left is None:
            pointer.ticks_left = _SHORTEST_HINT_TICKS - pointer.age
            pointer.advance(0)

    @property
    def nudge(self) -> int:
        """How far the pointer leans in. Motion catches the eye on a busy grid."""
        return _NUDGES[self.pointer.age // _NUDGE_TICKS % len(_NUDGES)]

    def wake_in(self) -> int | None:
        if self.flip.value or self.victory_ticks < VICTORY_TICKS:
            return 1
        pointer = self.pointer
        nudge_in = None if pointer.value is None else _NUDGE_TICKS - pointer.age % _NUDGE_TICKS
        return soonest(
            self.notice.ticks_left, self.recalled.ticks_left, pointer.ticks_left, nudge_in
        )

    def advance(self, ticks: int) -> None:
        for timed in self.notice, self.pointer, self.flip, self.recalled:
            timed.advance(ticks)
        self.victory_ticks = min(self.victory_ticks + ticks, VICTORY_TICKS)
