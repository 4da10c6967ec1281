"""Published ways to choose a placement, to measure the app's own against."""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil

from apps.tetris.computer.evaluation import FATAL, SurvivalEvaluator
from apps.tetris.computer.features import well_depths
from apps.tetris.computer.grid import Grid
from apps.tetris.rules import WIDTH

# Gabillon, Ghavamzadeh and Scherrer, 2013; landing height first, then `_well_features`.
_DT_10 = (-2.18, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27)
_ERODED_CELL = 2.42
_SMALL_RISES = {-2, -1, 0, 1, 2}

_OCCUPIED_ROW, _HOLE, _GAP_BELOW_MEAN, _HEIGHT_SPREAD, _CLEARED_ROW = -2, -4, -2, -2, 50


class Dt10(SurvivalEvaluator):
    """The published record on small wells. It rates every drop."""

    def shortlist(self, well: int, stone: str) -> list[int]:
        return list(self.grid.landings(well, stone))

    def rate(self, well: int, stone: int) -> tuple[float, int]:
        grid = self.grid
        full = grid.full_rows(well | stone)
        eroded = full.bit_count() * (stone & full * grid.floor).bit_count()
        well = grid.without_rows(well | stone, full)
        return self._score(well, grid.middle(stone), cleared=0) + _ERODED_CELL * eroded, well

    def _score(self, well: int, landing_height: float, cleared: int) -> float:
        features = (landing_height, *self._well_features(well))
        return sum(weight * value for weight, value in zip(_DT_10, features, strict=True))

    def _well_features(self, well: int) -> tuple[int, ...]:
        grid = self.grid
        empty = grid.inside ^ well
        filled_to_left = well << grid.stride & grid.inside | grid.left_column
        filled_to_right = well >> grid.stride | grid.right_column
        row_transitions = (well ^ filled_to_left).bit_count()
        row_transitions += (empty & grid.right_column).bit_count()
        column_transitions = (well ^ (well << 1 | grid.floor)).bit_count()
        holes = grid.holes(well)
        rises = {right - left for left, right in pairwise(grid.heights(well))}
        return (
            row_transitions,
            column_transitions,
            holes.bit_count(),
            well_depths(empty & filled_to_left & filled_to_right, empty),
            grid.lids(well).bit_count(),
            grid.occupied_rows(holes).bit_count(),
            len(rises & _SMALL_RISES),
        )


def ksirtet_choice(grid: Grid, well: int, places: Iterable[int], upcoming: str) -> int | None:
    """The place that KSirtet's criteria prefer, trying every pair of this stone and the next."""

    def settle(well: int, stone: int) -> tuple[int, int]:
        full = grid.full_rows(well | stone)
        return grid.without_rows(well | stone, full), full.bit_count()

    def best_pair(place: int) -> float:
        between, cleared = settle(well, place)
        ends = (settle(between, drop) for drop in grid.landings(between, upcoming))
        return max((_ksirtet_score(grid, end, cleared + more) for end, more in ends), default=FATAL)

    return max(places, key=best_pair, default=None)


def _ksirtet_score(grid: Grid, well: int, cleared: int) -> float:
    heights = grid.heights(well)
    highest, total = max(heights), sum(heights)
    below_mean = grid.floor * ((1 << ceil(total / WIDTH)) - 1)
    return (
        _OCCUPIED_ROW * highest
        + _HOLE * (total - well.bit_count())
        + _GAP_BELOW_MEAN * (below_mean & ~well).bit_count()
        + _HEIGHT_SPREAD * (highest - min(heights))
        + _CLEARED_ROW * cleared
    )
