"""Positions worked out by hand for every cell of the modern scoring table, by the rows cleared.

Each is the bottom of a well, with the falling stone as `@`, and the turns that precede its drop.
"""

from itertools import product

from apps.tetris.rules import STONES, Action, Piece
from tests.apps.tetris.rules.match_builders import well_of

RIGHT, LEFT, HALF = Action.ROTATE_RIGHT, Action.ROTATE_LEFT, Action.HALF_TURN

PLAIN = {
    0: ("@@@@......", []),
    1: ("....#..... @@@@######", []),
    2: ("..#....... @@######## @@########", []),
    3: ("@......... @######### @######### @#########", []),
    4: (".#........ @######### @######### @######### @#########", []),
}
PERFECT = {
    1: ("@@@@######", []),
    2: ("@@######## @@########", []),
    3: ("@@######## @######### @#########", []),
    4: ("@######### @######### @######### @#########", []),
}
MINI = {
    # The second kick, one left, stands the T at the wall. Of the corners beside its point only the
    # lower one is filled.
    0: (".@........ @@@....... .########.", [RIGHT]),
    1: (".@........ @@@....... .#########", [RIGHT]),
    # The roof stops the first three kicks. The fourth, two down, leaves the T pointing left with
    # both corners behind it filled, and with a gap above its point.
    2: ("........## .......@@@ ........@# #######..# ########.#", [RIGHT]),
}
FULL = {
    # A turn in place, under a roof, points the T down between two filled corners.
    0: ("##@....... #.@@#####. ##@######.", [RIGHT]),
    1: ("##@....... #.@@#####. ##@#######", [RIGHT]),
    2: ("##@....... #.@@###### ##@#######", [RIGHT]),
    # The fifth kick, one left and two down, into a slot three rows deep.
    3: ("##@....... #@@@...... #.######## #..####### #.########", [RIGHT]),
}


def arrange(match, drawing):
    rows = drawing.split()
    board = match.seats[0].board
    board.well = well_of(*(row.replace("@", ".") for row in rows), height=len(board.well.rows))
    cells = {
        (x, y) for y, row in enumerate(reversed(rows)) for x, at in enumerate(row) if at == "@"
    }
    pieces = (Piece(*place) for place in product(STONES, range(-2, 9), range(-2, 5), range(4)))
    board.falling = next(piece for piece in pieces if set(piece.cells()) == cells)
