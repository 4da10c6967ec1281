"""Tetris as in research papers: uniform stones, straight drops, and a loss when one sticks out."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from apps.tetris.computer.grid import Grid
from apps.tetris.rules import STONES
from device import Random

Chooser = Callable[[int, str, str], int | None]  # a place for (well, stone, upcoming stone)


class Turn(NamedTuple):
    well: int
    stone: str
    upcoming: str
    cleared: int


def play(grid: Grid, choose: Chooser, seed: int) -> Iterator[Turn]:
    """Each stone that finds room in this seed's game."""
    random = Random.seeded(seed, "stones")
    well, stone, upcoming = 0, random.choice(STONES), random.choice(STONES)
    while (place := choose(well, stone, upcoming)) is not None:
        full = grid.full_rows(well | place)
        yield Turn(well, stone, upcoming, full.bit_count())
        well = grid.without_rows(well | place, full)
        stone, upcoming = upcoming, random.choice(STONES)
