"""How many rows a controller clears on the standard model."""

import click

from apps.tetris.computer.evaluation import SurvivalEvaluator
from apps.tetris.computer.grid import Grid, grid_of
from apps.tetris.computer.search import best_drop

from .controllers import Dt10, ksirtet_choice
from .reporting import mean_and_interval, progress
from .standard_model import Chooser, play

_JUDGES = {"advise": SurvivalEvaluator, "dt-10": Dt10}


def chooser(controller: str, grid: Grid, sees_next: bool) -> Chooser:
    if controller == "ksirtet":
        return lambda well, stone, upcoming: ksirtet_choice(
            grid, well, grid.landings(well, stone), upcoming
        )
    evaluator = _JUDGES[controller](grid)
    return lambda well, stone, upcoming: best_drop(
        evaluator, well, stone, upcoming if sees_next else None
    )


@click.command()
@click.option("--height", type=click.IntRange(min=1), default=10, help="Rows in the well.")
@click.option("--next", "sees_next", is_flag=True, help="Show the next stone.")
@click.option("--games", type=click.IntRange(min=2), default=500, help="One a seed, from 1.")
@click.option("--controller", type=click.Choice([*_JUDGES, "ksirtet"]), default="advise")
def command(height: int, sees_next: bool, games: int, controller: str) -> None:
    """Mean rows a game on the standard model, with its 95% interval."""
    if controller == "ksirtet" and not sees_next:
        raise click.UsageError("KSirtet's criteria need the next stone: add --next.")
    grid = grid_of(height)
    choose = chooser(controller, grid, sees_next)
    label = f"{controller}, 10x{height}, next stone {'known' if sees_next else 'unknown'}"
    rows = [
        sum(turn.cleared for turn in play(grid, choose, seed))
        for seed in progress(range(1, games + 1), label)
    ]
    click.echo(f"{label}: {mean_and_interval(rows)} rows a game over {games} games")
