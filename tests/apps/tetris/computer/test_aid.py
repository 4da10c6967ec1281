import copy

from hypothesis import given, settings
from hypothesis import strategies as st

from apps.tetris.computer import aid_cells, autopilot
from apps.tetris.computer.routes import GRID, gravity, routes
from apps.tetris.rules import STONES, Action, Locked, Piece, Well
from tests.apps.tetris.computer import naive
from tests.apps.tetris.rules.match_builders import only, start, well_of

SHAFT_BEHIND_A_TOWER = ["......#..."] * 6 + ["#########."] * 4


def test_a_place_that_the_stone_has_fallen_past_is_not_offered():
    board = start().seats[0].board
    board.well = well_of(*SHAFT_BEHIND_A_TOWER)
    board.falling = Piece("I", x=0, y=15)
    assert aid_cells(board, sees_next=False) == {(9, y) for y in range(4)}
    board.falling = Piece("I", x=0, y=3)
    assert all(x < 6 for x, _ in aid_cells(board, sees_next=False))


def test_the_next_stone_counts_only_when_it_is_shown():
    board = start().seats[0].board
    board.well = well_of("##...#..##", "###.####.#")
    choices = {True: set(), False: set()}
    for board.falling in (Piece(stone, x=3, y=15) for stone in STONES):
        for board.upcoming in STONES:
            for shown, seen in choices.items():
                seen.add((board.falling.stone, aid_cells(board, sees_next=shown)))
    assert len(choices[False]) == len(STONES) < len(choices[True])


def test_there_is_no_outline_without_a_stone():
    match = start()
    match.top_out(0)
    assert aid_cells(match.seats[0].board, sees_next=True) == set()


@settings(max_examples=4)
@given(st.integers(0, 999), st.booleans())
def test_the_autopilot_puts_each_stone_in_an_outline_that_holds_still(seed, sees_next):
    match, player = start(seed=seed), autopilot(0, seed)
    board = match.seats[0].board
    match.act(0, Action.LEFT)
    for _ in range(10):
        outlines, locks = set(), []
        while not locks:
            outlines.add(aid_cells(board, sees_next=sees_next))
            locks = only(Locked, player.tick(match, sees_next=sees_next) + match.tick())
        assert outlines == {frozenset(locks[0].piece.cells())}


@settings(max_examples=20)
@given(
    naive.wells(heights=[15]), naive.stones, st.sampled_from([1, 20, 70, 300]), st.integers(1, 5)
)
def test_every_route_leads_where_it_says_under_real_gravity(rows, stone, level, key_ticks):
    seat = start().seats[0]
    seat.tally.level = level
    drawn = ["".join("#" if row >> x & 1 else "." for x in range(10)) for row in rows]
    seat.board.well = Well(drawn + ["." * 10] * 5)
    seat.board.falling = Piece(stone, x=3, y=16)
    pull = gravity(seat, delay=0, key_ticks=key_ticks)
    for route in routes(GRID.pack(rows), seat.board.falling, pull):
        board, grounded = copy.copy(seat.board), False
        for step in route.steps:
            assert board.steer(step.action) or grounded
            for _ in range(key_ticks):
                board.fall(level)
            grounded |= board.well.supports(board.falling)
        # Resting restarts the count towards the next row, which the forecast leaves to re-planning.
        assert board.shadow() == route.landing or (grounded and level not in (1, 300))
