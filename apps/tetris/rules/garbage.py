"""What a clear sends to an opponent: row masks, in the order in which they enter."""

from collections.abc import Sequence

import msgspec

from device import Random

from .well import FULL_MASK, WIDTH

FEWEST_ROWS_THAT_ATTACK = 2


class NoGarbage(msgspec.Struct, frozen=True, tag="none"):
    def rows(self, cleared: Sequence[int], random: Random) -> list[int]:
        return []


class CopiedRows(msgspec.Struct, frozen=True, tag="copied"):
    """The cleared rows themselves, which come floor first and without their last stone."""

    def rows(self, cleared: Sequence[int], random: Random) -> list[int]:
        # Each row enters under the one before, so the top one goes first to keep their order.
        return list(reversed(cleared)) if len(cleared) >= FEWEST_ROWS_THAT_ATTACK else []


class HoledRows(msgspec.Struct, frozen=True, tag="holed"):
    """One row fewer than were cleared, each with one more hole than the last."""

    def rows(self, cleared: Sequence[int], random: Random) -> list[int]:
        return [_row_with_holes(holes, random) for holes in range(1, len(cleared))]


GarbageRule = NoGarbage | CopiedRows | HoledRows


def _row_with_holes(holes: int, random: Random) -> int:
    columns = list(range(WIDTH))
    random.shuffle(columns)
    return FULL_MASK - sum(1 << x for x in columns[:holes])
