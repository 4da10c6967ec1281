"""A bot that plays Marathon with the keys at a human pace, using only what is on the screen."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import cast

from apps.tetris.computer import advise
from apps.tetris.computer.grid import shapes
from apps.tetris.rules import STONES, Cell
from device.testing import Driver

APPS = Path(__file__).parents[2] / "apps"
SEED = 1
KEYS_PER_SECOND = 5
DROP = "space"

_MOST_TURNS = 3


def marathon(data: Path | None = None) -> Driver:
    """A device with a new game under way."""
    pda = Driver(APPS / "tetris", seed=SEED, data=data)
    pda.launch("tetris")
    pda.tap("Marathon")
    return pda


def keys(pda: Driver) -> Iterator[str]:
    """The keys of game after game, for ever. Press each before asking for the next."""
    while True:
        yield from keys_for_stone(pda) if _cells(pda, "@") else ["enter"]


def keys_for_stone(pda: Driver) -> Iterator[str]:
    falling = _shape(_cells(pda, "@"))
    stone = next((stone for stone in STONES if falling in map(_shape, shapes(stone))), None)
    rows = [sum(1 << x for x, cell in enumerate(row) if cell == "#") for row in _rows(pda)]
    if stone and (goal := advise(rows, stone)):
        for _turn in range(_MOST_TURNS):
            if _shape(_cells(pda, "@")) != _shape(goal):
                yield "up"
        distance = _left(goal) - _left(_cells(pda, "@"))
        yield from ["right" if distance > 0 else "left"] * abs(distance)
    yield DROP


def _rows(pda: Driver) -> list[str]:
    """The well, floor first."""
    return cast(list[str], pda.node("Well").value)[::-1]


def _cells(pda: Driver, mark: str) -> set[Cell]:
    rows = enumerate(_rows(pda))
    return {(x, y) for y, row in rows for x, cell in enumerate(row) if cell == mark}


def _left(cells: Collection[Cell]) -> int:
    return min((x for x, _y in cells), default=0)


def _shape(cells: Collection[Cell]) -> set[Cell]:
    left, bottom = _left(cells), min((y for _x, y in cells), default=0)
    return {(x - left, y - bottom) for x, y in cells}
