import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from apps.tetris.computer.evaluation import SurvivalEvaluator
from apps.tetris.computer.features import WEIGHTS, Weights, measure
from apps.tetris.computer.grid import grid_of
from tests.apps.tetris.computer import naive


@settings(max_examples=60)
@given(naive.wells(), naive.stones)
def test_stones_land_where_they_would_fall(rows, stone):
    grid = grid_of(len(rows))
    landings = [grid.cells(drop) for drop in grid.landings(grid.pack(rows), stone)]
    assert set(landings) == naive.drops(naive.cells_of(rows), len(rows), stone)
    assert len(landings) == len(set(landings))


@settings(max_examples=100)
@given(naive.wells(), naive.stones, st.integers(0, 33))
def test_features_and_score_equal_those_counted_cell_by_cell(rows, stone, pick):
    grid = grid_of(len(rows))
    well, filled = grid.pack(rows), naive.cells_of(rows)
    drops = list(grid.landings(well, stone))
    assume(drops)
    drops = [drop for drop in drops if grid.full_rows(well | drop)] or drops
    drop = drops[pick % len(drops)]
    left, cleared = naive.settle(filled, grid.cells(drop))
    expected = naive.features(filled, len(rows), grid.cells(drop))

    score, after = SurvivalEvaluator(grid).rate(well, drop)

    assert grid.cells(after) == left
    assert Weights(*measure(grid, after, grid.middle(drop), cleared)) == expected
    assert score == pytest.approx(
        sum(w * value for w, value in zip(WEIGHTS, expected, strict=True))
    )
