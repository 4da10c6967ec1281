"""The seven stones, and how they turn under the Super Rotation System (SRS)."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

import msgspec

Stone = Literal["I", "O", "T", "S", "Z", "J", "L"]
STONES: tuple[Stone, ...] = get_args(Stone)

Cell = tuple[int, int]  # x from the left, y from the floor

ORIENTATIONS = 4
CLOCKWISE, ANTICLOCKWISE = 1, -1

# Each stone as it enters, in the square box that it turns in.
_DRAWINGS: dict[Stone, tuple[str, ...]] = {
    "I": ("....", "####", "....", "...."),
    "O": ("##", "##"),
    "T": (".#.", "###", "..."),
    "S": (".##", "##.", "..."),
    "Z": ("##.", ".##", "..."),
    "J": ("#..", "###", "..."),
    "L": ("..#", "###", "..."),
}

# The shifts to try for a clockwise turn out of each orientation. Turning back negates them.
_KICKS = (
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
_I_KICKS = (
    ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
)
_HALF_TURN_KICKS = (0, 0), (0, 1), (1, 0), (-1, 0)


def _orientations(drawing: tuple[str, ...]) -> Iterator[tuple[Cell, ...]]:
    last = len(drawing) - 1
    cells = tuple(
        (x, last - line)
        for line, marks in enumerate(drawing)
        for x, mark in enumerate(marks)
        if mark == "#"
    )
    for _ in range(ORIENTATIONS):
        yield cells
        cells = tuple((y, last - x) for x, y in cells)


_SHAPES = {stone: tuple(_orientations(drawing)) for stone, drawing in _DRAWINGS.items()}


def box_size(stone: Stone) -> int:
    return len(_DRAWINGS[stone])


class Piece(msgspec.Struct, frozen=True):
    """A stone in a position: the bottom left of its box, and its clockwise quarter turns."""

    stone: Stone
    x: int = 0
    y: int = 0
    turns: Annotated[int, msgspec.Meta(ge=0, lt=ORIENTATIONS)] = 0

    def cells(self) -> list[Cell]:
        return [(self.x + x, self.y + y) for x, y in _SHAPES[self.stone][self.turns]]

    def shifted(self, right: int, up: int) -> "Piece":
        return Piece(self.stone, self.x + right, self.y + up, self.turns)

    def rotations(self, direction: int) -> Iterator["Piece"]:
        """Where a quarter turn may leave this piece. The first place with room is used."""
        turns = (self.turns + direction) % ORIENTATIONS
        kicks = _I_KICKS if self.stone == "I" else _KICKS
        for right, up in kicks[self.turns if direction == CLOCKWISE else turns]:
            yield Piece(self.stone, self.x + right * direction, self.y + up * direction, turns)

    def half_turns(self) -> Iterator["Piece"]:
        """The same for a half turn."""
        turns = (self.turns + ORIENTATIONS // 2) % ORIENTATIONS
        for right, up in _HALF_TURN_KICKS:
            yield Piece(self.stone, self.x + right, self.y + up, turns)
