"""Searches for weights that make the computer survive longer, and prints them.

python -m tools.tune_computer

The search is a cross-entropy method. Each generation plays a few hundred variations of the
weights and averages those that lost least often. It plays on a low well, where losses are frequent
enough to count, and with numpy's stones, never with the seeded games of the benchmarks.
"""

from time import process_time

import click
import numpy as np

from apps.tetris.computer.features import WEIGHTS, Weights
from apps.tetris.rules import WIDTH

from .benchmarks.many_wells import TALLEST, Array, ManyWells
from .benchmarks.reporting import progress

_CANDIDATES = 200
_ELITE = 40
_WELLS_EACH = 16
_STONES_A_ROW = WIDTH / 4
_WARM_UP_STONES = 30
_SAMPLED_STONES = 10
_RIDGE = 0.02  # keeps a feature that rarely decides from being varied without bound
_MARGIN = 12  # the weights are scaled so that a best placement leads by this, as a root mean square


def _improve(weights: Array, wells: ManyWells, stones: int, spread: float) -> tuple[Array, float]:
    """One generation's result, and the mean rows a game of its candidates."""
    # Features overlap heavily. Varying the weights against the covariance of what separates a
    # best placement from the runner-up makes each direction change about as many decisions.
    leads = wells.leads(weights, _SAMPLED_STONES)
    covariance = leads @ leads.T / leads.shape[1] + _RIDGE * np.eye(len(weights))
    weights = weights * _MARGIN / np.sqrt(weights @ covariance @ weights)
    noise = wells.random.standard_normal((len(weights), _CANDIDATES // 2))
    shifts = spread * _MARGIN * np.linalg.cholesky(np.linalg.inv(covariance)) @ noise
    candidates = weights[:, None] + np.hstack([shifts, -shifts])

    losses = wells.play(np.repeat(candidates, _WELLS_EACH, axis=1), stones)
    ranking = np.argsort(losses.reshape(_CANDIDATES, _WELLS_EACH).sum(axis=1))
    rows_a_game = len(losses) * stones / _STONES_A_ROW / max(1, losses.sum())
    return candidates[:, ranking[:_ELITE]].mean(axis=1), rows_a_game


@click.command(context_settings={"show_default": True})
@click.option("--height", type=click.IntRange(4, TALLEST), default=8, help="Rows in the well.")
@click.option("--generations", type=click.IntRange(min=1), default=20)
@click.option("--stones", type=click.IntRange(min=1), default=2000, help="A well, a generation.")
@click.option("--spread", type=click.FloatRange(0, 1), default=0.04, help="Of the variations.")
@click.option("--seed", type=click.IntRange(min=0), default=1001)
def main(height: int, generations: int, stones: int, spread: float, seed: int) -> None:
    """Tunes the app's present weights. Paste the result into apps/tetris/computer/features.py."""
    wells = ManyWells(_CANDIDATES * _WELLS_EACH, height, np.random.default_rng(seed))
    history = [np.array(WEIGHTS)]
    wells.leads(history[0], _WARM_UP_STONES)
    for generation in progress(range(1, generations + 1), "tuning"):
        weights, rows = _improve(history[-1], wells, stones, spread)
        history.append(weights)
        click.echo(f" generation {generation}: {rows:,.0f} rows a game, {process_time():.0f} s")
    # The last third of the results scatter around the optimum, so their mean is the best guess.
    settled = np.mean(history[-max(1, generations // 3) :], axis=0)
    click.echo(Weights._make(settled.round(2).tolist()))


if __name__ == "__main__":
    main()
