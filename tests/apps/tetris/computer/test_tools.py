"""The benchmarks and the tuner, at their smallest."""

import re

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings

from apps.tetris.computer.evaluation import SurvivalEvaluator
from apps.tetris.computer.features import WEIGHTS, Weights, measure
from apps.tetris.computer.grid import grid_of
from tests.apps.tetris.computer import naive
from tools import tune_computer
from tools.benchmarks.__main__ import main
from tools.benchmarks.ladder import duel
from tools.benchmarks.many_wells import TALLEST, ManyWells, outcomes
from tools.benchmarks.opponents import ksirtet, slow_and_tidy
from tools.benchmarks.reporting import mean_and_interval, percentile


@settings(max_examples=50)
@given(naive.wells(heights=(4, 8, TALLEST)), naive.stones)
def test_the_tuner_measures_what_the_app_measures(rows, stone):
    grid = grid_of(len(rows))
    well = grid.pack(rows)
    columns = [[well >> x * grid.stride & grid.left_column] for x in range(10)]
    _, features, fits = outcomes(np.array(columns, np.uint16), stone, len(rows))
    expected = []
    for drop in grid.landings(well, stone):
        _, after = SurvivalEvaluator(grid).rate(well, drop)
        cleared = grid.full_rows(well | drop).bit_count()
        expected.append(list(measure(grid, after, grid.middle(drop), cleared)))
    assert features[:, fits].T.tolist() == expected


def losses_with(weights):
    """On other stones than the tuner has seen."""
    wells = ManyWells(200, 5, np.random.default_rng(7))
    return wells.play(np.tile(weights, (200, 1)).T, stones=60).sum()


def test_the_tuner_turns_poor_weights_into_ones_that_lose_less_often(monkeypatch):
    poor = WEIGHTS._replace(holes=0, rows_with_holes=0, lids=0, rows_with_lids=0)
    monkeypatch.setattr(tune_computer, "WEIGHTS", poor)
    arguments = "--height 5 --generations 3 --stones 30 --spread 0.3"
    printed = CliRunner().invoke(tune_computer.main, arguments).output.splitlines()[-1]
    tuned = Weights(**{name: float(n) for name, n in re.findall(r"(\w+)=([-\d.]+)", printed)})
    assert losses_with(tuned) < 0.8 * losses_with(poor)


@pytest.mark.parametrize("options", ["", "--controller dt-10", "--controller ksirtet --next"])
def test_strength_reports_a_mean_and_its_interval(options):
    result = CliRunner().invoke(main, f"strength --height 4 --games 5 {options}")
    assert re.search(r"10x4, .*: [1-9][\d.]+ ± [\d.]+ rows a game over 5 games", result.output)


@pytest.mark.parametrize("weaker", [20, ksirtet, slow_and_tidy])
def test_the_best_level_wins_a_real_match(weaker):
    assert duel((weaker, 99), seed=1).winner == 1


def test_summary_figures():
    assert mean_and_interval([0, 20] * 50) == "10.0 ± 2.0"
    assert percentile(range(200, 0, -1), 99) == 198
