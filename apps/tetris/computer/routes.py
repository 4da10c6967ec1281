"""Where a falling stone can be steered to, and by which keys."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

import msgspec

from ..rules import HEIGHT, WIDTH, Action, Piece, Seat, Stone
from ..rules.board import TURNS
from ..rules.stones import ORIENTATIONS
from .grid import grid_of

GRID = grid_of(HEIGHT)

_SHIFTS = {Action.LEFT: -1, Action.RIGHT: 1}

Gravity = Callable[[int], int]  # the rows that a stone falls before key 0, before key 1, and so on


class Step(msgspec.Struct, frozen=True):
    """A key, and how the stone should lie after it."""

    action: Action
    x: int
    turns: int


class Route(msgspec.Struct, frozen=True):
    steps: tuple[Step, ...]
    landing: Piece  # where a hard drop then leaves the stone


def bits_of(piece: Piece) -> int:
    return _positions(piece.stone)[piece.x, piece.y, piece.turns]


def gravity(seat: Seat, delay: int, key_ticks: int) -> Gravity:
    """The gravity on this seat's stone if the first key comes `delay` ticks from now."""
    progress, speed = seat.board.fall_progress, seat.board.motion.speed(seat.tally.level)

    def fallen_by(key: int) -> int:
        return (progress + (delay + key * key_ticks) * speed.rows) // speed.ticks

    return lambda key: fallen_by(key) - (fallen_by(key - 1) if key else 0)


def routes(well: int, start: Piece, pull: Gravity) -> list[Route]:
    """The fewest keys to each landing place, by a breadth-first search over shifts and turns."""
    stone = start.stone
    positions, moves = _positions(stone), _moves(stone)
    if (start.x, start.y, start.turns) not in positions:
        return []  # The stone reaches into the hidden rows, which the search does not know.

    def sink(x: int, y: int, turns: int, rows: int) -> int:
        while rows and (bits := positions.get((x, y - 1, turns))) and not bits & well:
            y, rows = y - 1, rows - 1
        return y

    found: dict[int, Route] = {}
    seen = {(start.x, start.turns)}
    queue: deque[tuple[int, int, int, tuple[Step, ...]]]
    queue = deque([(start.x, start.y, start.turns, ())])
    while queue:
        x, y, turns, steps = queue.popleft()
        y = sink(x, y, turns, pull(len(steps)))
        rest = sink(x, y, turns, HEIGHT)
        found.setdefault(positions[x, rest, turns], Route(steps, Piece(stone, x, rest, turns)))
        for action, turned, kicks in moves[turns]:
            for right, up in kicks:
                bits = positions.get((x + right, y + up, turned))
                if bits and not bits & well:
                    if (x + right, turned) not in seen:
                        seen.add((x + right, turned))
                        step = Step(action, x + right, turned)
                        queue.append((x + right, y + up, turned, (*steps, step)))
                    break
    return list(found.values())


_Move = tuple[Action, int, list[tuple[int, int]]]  # a key, the turns after it, the shifts it tries


def _moves(stone: Stone) -> list[list[_Move]]:
    return [list(_moves_from(Piece(stone, turns=turns))) for turns in range(ORIENTATIONS)]


def _moves_from(piece: Piece) -> Iterator[_Move]:
    # Turns come first, since there is most room for them at the top.
    for action, direction in TURNS.items():
        kicked = list(piece.rotations(direction))
        yield action, kicked[0].turns, [(kick.x, kick.y) for kick in kicked]
    for action, right in _SHIFTS.items():
        yield action, piece.turns, [(right, 0)]


@cache
def _positions(stone: Stone) -> dict[tuple[int, int, int], int]:
    """The bits for each (x, y, turns) that keeps the stone inside the well."""
    positions = {}
    for turns in range(ORIENTATIONS):
        cells = Piece(stone, turns=turns).cells()
        xs, ys = zip(*cells, strict=True)
        shape = GRID.bits(cells)
        for x, y in product(range(-min(xs), WIDTH - max(xs)), range(-min(ys), HEIGHT - max(ys))):
            shift = x * GRID.stride + y
            positions[x, y, turns] = shape << shift if shift >= 0 else shape >> -shift
    return positions
