"""How stones enter, fall and can be steered: as in the two older games, or the modern way."""

from typing import ClassVar, NamedTuple

import msgspec

from device import TICKS_PER_SECOND

from .actions import BASIC_ACTIONS, Action
from .well import HIDDEN_ROWS

_FASTEST_LEVEL = 20
_PARTS_OF_A_TICK = 1_000_000


class Speed(NamedTuple):
    """So many rows in so many ticks. Whole numbers keep every speed free of drift."""

    rows: int
    ticks: int


class ClassicMotion(msgspec.Struct, frozen=True, tag="classic"):
    actions: ClassVar = frozenset(BASIC_ACTIONS)
    hidden_rows: ClassVar = 0
    queue_length: ClassVar = 1
    entry_lifts: ClassVar = (0,)

    def speed(self, level: int) -> Speed:
        return Speed(1 + level, TICKS_PER_SECOND)


class ModernMotion(msgspec.Struct, frozen=True, tag="modern"):
    actions: ClassVar = frozenset([*BASIC_ACTIONS, Action.HOLD, Action.HALF_TURN])
    hidden_rows: ClassVar = HIDDEN_ROWS
    queue_length: ClassVar = 5
    entry_lifts: ClassVar = (0, 1)  # A stone that has no room may enter one row higher.

    def speed(self, level: int) -> Speed:
        steps = min(level, _FASTEST_LEVEL) - 1
        # Powers of whole numbers, since those of floats may differ from one computer to the next.
        seconds_a_row = (800 - 7 * steps) ** steps / 1000**steps
        return Speed(_PARTS_OF_A_TICK, round(seconds_a_row * TICKS_PER_SECOND * _PARTS_OF_A_TICK))


Motion = ClassicMotion | ModernMotion
