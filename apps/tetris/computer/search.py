"""The survival search on the standard model: straight drops, and no clock."""

from collections.abc import Sequence
from heapq import nlargest

from ..rules import STONES, Cell
from ..rules.well import FULL_MASK
from .evaluation import SurvivalEvaluator
from .grid import grid_of

BREADTH = 3  # how many of the best first moves are searched with the next stone


def advise(rows: Sequence[int], stone: str, upcoming: str | None = None) -> frozenset[Cell] | None:
    """The four (x, y) cells where `stone` is best dropped; None if it has no room.

    `rows` is a well of any height, floor first, with bit x set where column x is filled.
    """
    for name in (stone,) if upcoming is None else (stone, upcoming):
        if name not in STONES:
            raise ValueError(f"there is no stone {name!r}; the stones are {', '.join(STONES)}")
    if min(rows, default=0) < 0 or max(rows, default=0) > FULL_MASK:
        raise ValueError(f"a row must be a mask of ten columns, from 0 to {FULL_MASK}")
    grid = grid_of(len(rows))
    best = best_drop(SurvivalEvaluator(grid), grid.pack(rows), stone, upcoming)
    return None if best is None else grid.cells(best)


def best_drop(
    evaluator: SurvivalEvaluator, well: int, stone: str, upcoming: str | None
) -> int | None:
    """`advise` for a well that is packed already."""
    rated = [(evaluator.rate(well, drop), drop) for drop in evaluator.shortlist(well, stone)]
    if not rated:
        return None
    if upcoming is None:
        return max(rated)[1]
    deepened = [
        (score + evaluator.gain(after, upcoming), drop)
        for (score, after), drop in nlargest(BREADTH, rated)
    ]
    return max(deepened)[1]
