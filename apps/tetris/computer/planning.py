"""Choosing among the places that a falling stone can reach, in small pieces of work."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

import msgspec

from ..rules import STONES, Piece, Stone, Well
from ..rules.well import entering
from .evaluation import FATAL, AttackEvaluator, SurvivalEvaluator
from .routes import GRID, Gravity, Route, bits_of, routes

_ENTRY = reduce(or_, (GRID.bits(entering(stone).cells()) for stone in STONES))


class Option(msgspec.Struct):
    route: Route
    score: float


class Planner:
    """Scores placements in one well. It is made afresh for each piece of work, and never saved."""

    def __init__(self, well: Well, garbage: int = 0, ambition: int = 0) -> None:
        self._well = GRID.pack(well.masks()[: GRID.height])
        self._garbage = garbage
        height = GRID.occupied_rows(self._well).bit_length() + self._garbage
        building = height < ambition and not GRID.lids(self._well)
        self._evaluator = AttackEvaluator(GRID) if building else SurvivalEvaluator(GRID)

    def reachable_options(self, falling: Piece, pull: Gravity) -> list[Option]:
        """Every place within reach, scored by this stone alone."""
        options = []
        for route in routes(self._well, falling, pull):
            score, after = self._evaluator.rate(self._well, bits_of(route.landing))
            options.append(Option(route, score + FATAL * self._blocks_entry(after)))
        return options

    def deepen(self, option: Option, upcoming: Stone) -> None:
        """Add what the next stone can make of this option to its score."""
        _, after = self._evaluator.rate(self._well, bits_of(option.route.landing))
        option.score += self._evaluator.gain(after, upcoming)

    def _blocks_entry(self, well: int) -> bool:
        """Whether some stone would have no room, once the waiting garbage has risen."""
        height = GRID.occupied_rows(well).bit_length() + self._garbage
        return height > GRID.height or bool(well << self._garbage & _ENTRY)


def best_first(options: Iterable[Option]) -> list[Option]:
    # Ties go by place, not by route, so that the choice holds still while the stone is moved.
    return sorted(options, key=lambda option: (-option.score, -bits_of(option.route.landing)))
