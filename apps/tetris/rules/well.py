"""The settled cells.

The top is as solid as the walls. A modern game has hidden rows between it and the visible ones.
"""

from typing import Annotated

import msgspec

from .stones import STONES, Piece, Stone, box_size

WIDTH = 10
HEIGHT = 20  # the visible rows
HIDDEN_ROWS = 4
FULL_MASK = (1 << WIDTH) - 1

EMPTY = "."
GARBAGE = "#"
EMPTY_ROW = EMPTY * WIDTH
_MARKS = EMPTY + GARBAGE + "".join(STONES)
_MARKS_TO_BITS = str.maketrans({mark: "0" if mark == EMPTY else "1" for mark in _MARKS})

Row = Annotated[str, msgspec.Meta(pattern=rf"^[{_MARKS}]{{{WIDTH}}}\Z")]
Rows = Annotated[list[Row], msgspec.Meta(min_length=HEIGHT, max_length=HEIGHT)]
_AllRows = Annotated[list[Row], msgspec.Meta(min_length=HEIGHT, max_length=HEIGHT + HIDDEN_ROWS)]


def entering(stone: Stone) -> Piece:
    """A new stone. Its whole box is inside the well, so it can turn at once without a kick."""
    size = box_size(stone)
    return Piece(stone, x=(WIDTH - size) // 2, y=HEIGHT - size)


class Well(msgspec.Struct):
    """`rows[y][x]` is EMPTY, GARBAGE or the letter of the stone that left the cell there."""

    rows: _AllRows = msgspec.field(default_factory=lambda: [EMPTY_ROW] * HEIGHT)

    @property
    def visible_rows(self) -> list[str]:
        return self.rows[:HEIGHT]

    @property
    def is_empty(self) -> bool:
        return all(row == EMPTY_ROW for row in self.rows)

    def masks(self) -> list[int]:
        """The rows as numbers, floor first, with bit x set where column x is filled."""
        return [int(row.translate(_MARKS_TO_BITS)[::-1], 2) for row in self.rows]

    def fits(self, piece: Piece) -> bool:
        rows, top = self.rows, len(self.rows)
        return all(
            0 <= x < WIDTH and 0 <= y < top and rows[y][x] == EMPTY for x, y in piece.cells()
        )

    def is_solid(self, x: int, y: int) -> bool:
        """Whether this is a filled cell, a wall or the floor."""
        if not 0 <= x < WIDTH or y < 0:
            return True
        return y < len(self.rows) and self.rows[y][x] != EMPTY

    def supports(self, piece: Piece) -> bool:
        return not self.fits(piece.shifted(0, -1))

    def landing(self, piece: Piece) -> Piece:
        """Where the piece comes to rest if it falls straight down."""
        while not self.supports(piece):
            piece = piece.shifted(0, -1)
        return piece

    def settle(self, piece: Piece) -> dict[int, str]:
        """Fix the piece in place. Removes the rows that it completes, and returns them by y."""
        for x, y in piece.cells():
            self.rows[y] = self.rows[y][:x] + piece.stone + self.rows[y][x + 1 :]
        full = {y: row for y, row in enumerate(self.rows) if EMPTY not in row}
        self.rows = [row for row in self.rows if EMPTY in row] + [EMPTY_ROW] * len(full)
        return full

    def has_headroom(self) -> bool:
        return self.rows[-1] == EMPTY_ROW

    def push_up(self, mask: int) -> None:
        """Slide a row of garbage under everything. The well must have headroom."""
        row = "".join(GARBAGE if mask >> x & 1 else EMPTY for x in range(WIDTH))
        self.rows = [row, *self.rows[:-1]]
