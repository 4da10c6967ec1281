"""Recognises T-spins."""

from enum import StrEnum

from .stones import ORIENTATIONS, Piece
from .well import Well

# The corners of a T's box, clockwise from the one at the left of an unturned T's point.
_CORNERS = (0, 2), (2, 2), (2, 0), (0, 0)
_FEWEST_CORNERS = 3


class Spin(StrEnum):
    NONE = "none"
    MINI = "mini"
    FULL = "full"


class LastMove(StrEnum):
    SHIFT = "shift"  # Entering and falling count as shifts.
    TURN = "turn"
    FIFTH_KICK = "fifth_kick"


def spin_of(well: Well, piece: Piece, last_move: LastMove) -> Spin:
    """What it counts as if the piece locks where it is."""
    if piece.stone != "T" or last_move is LastMove.SHIFT:
        return Spin.NONE
    filled = [well.is_solid(piece.x + x, piece.y + y) for x, y in _CORNERS]
    if sum(filled) < _FEWEST_CORNERS:
        return Spin.NONE
    beside_point = filled[piece.turns] and filled[(piece.turns + 1) % ORIENTATIONS]
    return Spin.FULL if beside_point or last_move is LastMove.FIFTH_KICK else Spin.MINI
