"""The place that the aid outlines."""

from functools import lru_cache

from ..rules import Board, Cell, Piece, Stone, Well
from .planning import Planner, best_first
from .search import BREADTH


def aid_cells(board: Board, *, sees_next: bool) -> frozenset[Cell]:
    """Where the computer would put the falling stone from where it is now, if anywhere."""
    if board.falling is None:
        return frozenset()
    return _choice(tuple(board.well.rows), board.falling, board.upcoming if sees_next else None)


@lru_cache(maxsize=1)  # a screen asks on every frame
def _choice(rows: tuple[str, ...], falling: Piece, upcoming: Stone | None) -> frozenset[Cell]:
    planner = Planner(Well(list(rows)))
    options = best_first(planner.reachable_options(falling, pull=lambda key: 0))[:BREADTH]
    if upcoming:
        for option in options:
            planner.deepen(option, upcoming)
    return frozenset(best_first(options)[0].route.landing.cells() if options else ())
