"""Points, multipliers, jobs and the feats of a modern game."""

from enum import StrEnum
from itertools import count
from typing import ClassVar, NamedTuple

import msgspec

from .spins import Spin

# Indexed by the number of rows cleared.
CLASSIC_POINTS = (0, 10, 50, 100, 200)
MARATHON_POINTS = (0, 40, 100, 300, 1200)
MODERN_POINTS = {
    Spin.NONE: (0, 100, 300, 500, 800),
    Spin.MINI: (100, 200, 400),  # A T that completes three rows has all four corners filled.
    Spin.FULL: (400, 800, 1200, 1600),
}
PERFECT_CLEAR_POINTS = (0, 800, 1200, 1800, 2000)

COMBO_POINTS = 50
HARD_DROP_POINTS = 2  # a row

LEVELS_PER_MULTIPLIER = 3


class Job(StrEnum):
    THREE_ROWS = "3"
    FOUR_ROWS = "4"
    TWO_RUNNING = "2x"
    THREE_RUNNING = "3x"


class Tally(msgspec.Struct):
    """One player's figures."""

    score: int = 0
    lines: int = 0
    level: int = 1
    multiplier: int = 1
    jobs: list[Job] = []  # the open ones
    run: int = 0  # consecutive stones that each cleared something, where the rules count them
    clears: dict[int, int] = {}  # how many stones cleared so many rows
    splits: list[int] = []  # in a race, the time of each row in hundredths of a second
    after_difficult: bool = False  # whether the latest clear was a difficult one
    t_spins: int = 0
    perfect_clears: int = 0
    longest_combo: int = 0


class Placement(NamedTuple):
    """What a stone did as it locked."""

    cleared: int
    dropped: int  # the rows that a hard drop took it down
    spin: Spin
    emptied_well: bool


class Feat(NamedTuple):
    """A clear or a T-spin, as a modern game scores it."""

    rows: int
    spin: Spin
    back_to_back: bool
    combo: int  # the clearing stones that came directly before it
    perfect: bool

    @property
    def points(self) -> int:
        """At level 1."""
        points = MODERN_POINTS[self.spin][self.rows]
        if self.back_to_back:
            points = points * 3 // 2
        return points + COMBO_POINTS * self.combo + self.perfect * PERFECT_CLEAR_POINTS[self.rows]


class _Scoring(msgspec.Struct, frozen=True):
    soft_drop_points: ClassVar[int] = 0  # a row
    has_multiplier: ClassVar[bool] = False

    def new_tally(self) -> Tally:
        return Tally()

    def award(self, tally: Tally, placement: Placement) -> Feat | None:
        """Score a stone that has locked."""
        return None

    def reach_level(self, tally: Tally, level: int) -> None:
        tally.level = level


class NoScoring(_Scoring, frozen=True, tag="none"):
    """For matches, which have a winner instead."""


class MarathonScoring(_Scoring, frozen=True, tag="marathon"):
    def award(self, tally: Tally, placement: Placement) -> None:
        tally.score += MARATHON_POINTS[placement.cleared] * tally.level + placement.dropped


class ClassicScoring(_Scoring, frozen=True, tag="classic"):
    has_multiplier: ClassVar[bool] = True

    def award(self, tally: Tally, placement: Placement) -> None:
        tally.score += CLASSIC_POINTS[placement.cleared] * tally.multiplier

    def reach_level(self, tally: Tally, level: int) -> None:
        tally.level = level
        tally.multiplier = 1 + (level - 1) // LEVELS_PER_MULTIPLIER


class JobsScoring(_Scoring, frozen=True, tag="jobs"):
    has_multiplier: ClassVar[bool] = True

    def new_tally(self) -> Tally:
        return Tally(jobs=list(Job))

    def award(self, tally: Tally, placement: Placement) -> None:
        cleared = placement.cleared
        tally.score += CLASSIC_POINTS[cleared] * tally.multiplier
        tally.run = tally.run + 1 if cleared else 0
        met = {
            Job.THREE_ROWS: cleared == 3,
            Job.FOUR_ROWS: cleared == 4,
            Job.TWO_RUNNING: tally.run >= 2,
            Job.THREE_RUNNING: tally.run >= 3,
        }
        tally.jobs = [job for job in tally.jobs if not met[job]]
        if not tally.jobs:
            tally.multiplier = _prime_after(tally.multiplier)
            tally.jobs, tally.run = list(Job), 0


class ModernScoring(_Scoring, frozen=True, tag="modern"):
    soft_drop_points: ClassVar[int] = 1

    def award(self, tally: Tally, placement: Placement) -> Feat | None:
        rows, dropped, spin, perfect = placement
        is_spin = spin is not Spin.NONE
        difficult = rows == 4 or (is_spin and rows > 0)
        tally.run = tally.run + 1 if rows else 0
        combo = max(tally.run - 1, 0)
        feat = Feat(rows, spin, difficult and tally.after_difficult, combo, perfect)
        if rows:
            tally.after_difficult = difficult
        tally.score += feat.points * tally.level + HARD_DROP_POINTS * dropped
        tally.t_spins += is_spin
        tally.perfect_clears += perfect
        tally.longest_combo = max(tally.longest_combo, combo)
        return feat if rows or is_spin else None


ScoringRule = NoScoring | MarathonScoring | ClassicScoring | JobsScoring | ModernScoring


def _prime_after(number: int) -> int:
    return next(n for n in count(number + 1) if all(n % divisor for divisor in range(2, n)))


def percent_of_best(score: int, best: int | None) -> int | None:
    """The score as a whole percentage of the player's best, or None before there is one."""
    return 100 * score // best if best else None
