"""Playing by the stylus alone."""

from itertools import product

import pytest

from apps.tetris.rules import Piece
from device import Random
from tests.apps.tetris.ui_helpers import (
    TICK,
    boot,
    cells,
    corner,
    is_over,
    plan,
    resume,
    set_options,
    shape,
    start_modern,
    turned,
    value,
    well,
)
from tests.soaking import scaled

CELL = 7
MIDDLE = 80, 90
MODERN = "Sprint", "Ultra", "Endless", "Daily"


@pytest.fixture
def pda():
    """A T in mid-air, with its corner at (3, 5)."""
    pda = boot("Marathon")
    pda.app.saved.game.match.seats[0].board.falling = Piece("T", x=3, y=12)
    return pda


def drag(pda, *offsets, start=MIDDLE, lift=True):
    x, y = start
    pda.pen_down(x, y)
    for across, down in offsets:
        pda.pen_move(x + across, y + down)
    if lift:
        pda.pen_up()


@pytest.mark.parametrize(
    ("offsets", "place"),
    [
        ([(7, 0)], (4, 5)),
        ([(-20, 0)], (1, 5)),
        ([(step, 0) for step in range(22)], (6, 5)),
        ([(14, 0), (0, 0)], (3, 5)),
        ([(0, 21)], (3, 8)),
        ([(0, -21)], (3, 5)),
        ([(2, 8), (30, 21)], (3, 8)),  # It keeps to its axis.
        ([(8, 2), (14, 27)], (5, 5)),
        ([(0, 14), (11, 16), (14, 16)], (5, 7)),  # It turns a corner.
        ([(-14, 0), (-13, 14)], (1, 7)),
        ([(3, 7), (6, 14), (9, 21), (12, 27)], (3, 8)),  # A slanting drag does not.
        ([(140, 0), (133, 0)], (6, 5)),  # Back from the wall at once, even from off the display.
    ],
)
def test_a_drag_moves_a_cell_for_each_cell_width_and_never_turns(pda, offsets, place):
    before = shape(cells(well(pda)))
    drag(pda, *offsets)
    assert (corner(pda), shape(cells(well(pda)))) == (place, before)


@pytest.mark.parametrize("slip", [(-3, 2), (5, 0), (-6, 0), (0, 6), (6, -6)])
@pytest.mark.parametrize("start", [["Marathon"], ["Vs Computer", "Start"]])
def test_a_tap_turns_towards_its_half_even_if_it_slips(start, slip):
    pda = boot()
    for label in start:
        pda.tap(label)
    pda.app.saved.game.match.seats[0].board.falling = Piece("T", x=3, y=12)
    before, (x, y) = shape(cells(well(pda))), pda.nodes("well")[0].rect.center
    drag(pda, slip, start=(x, y))
    assert shape(cells(well(pda))) == turned(before)
    pda.tap((x - 1, y))
    assert (shape(cells(well(pda))), corner(pda)) == (before, (3, 5))


@pytest.mark.parametrize("game_type", ["Classic", "Jobs", "Marathon", *MODERN])
def test_strokes_beside_the_well_steer_the_stone_and_end_no_game(game_type):
    pda = start_modern(boot(), game_type) if game_type in MODERN else boot(game_type)
    game = pda.app.saved.game
    for x, y in product((0, 38, 43, 116, 159), (50, 90, 126, 134)):
        game.match.seats[0].board.falling = Piece("T", x=3, y=12)
        before = shape(cells(well(pda)))
        drag(pda, (14, 0), start=(x, y))
        assert corner(pda) == (5, 5)
        pda.tap((x, y))
        assert shape(cells(well(pda))) == (turned(before) if x > 80 else turned_left(before))
    pda.tap("Pause")
    pda.tap("Restart")
    pda.tap("No")
    assert pda.app.saved.game is game


def turned_left(stone):
    return turned(turned(turned(stone)))


@pytest.mark.parametrize("start", [["Two Players"], ["Party", "Add Player", "Add Computer"]])
@pytest.mark.parametrize(("seat", "x"), [(0, 30), (0, 75), (1, 85), (1, 130)])
def test_two_people_each_play_their_half_of_the_screen(start, seat, x):
    pda = boot()
    for label in (*start, "Start"):
        pda.tap(label)
    boards = [one.board for one in pda.app.saved.game.match.seats[:2]]
    before = [board.falling for board in boards]
    drag(pda, (-12, 0), start=(x, 60))
    before[seat] = before[seat].shifted(-2, 0)
    assert [board.falling for board in boards] == before
    drag(pda, (0, 40), start=(x, 60))
    assert [board.stones_placed for board in boards] == [1 - seat, seat]


@pytest.mark.parametrize("offsets", [[], [(7, 0)], [(0, 7)]])
def test_a_stroke_ends_when_its_stone_locks(pda, offsets):
    drag(pda, *offsets, lift=False)
    while not cells(well(pda), "#"):
        pda.wait(0.1)
    before = well(pda)
    if offsets:
        pda.pen_move(MIDDLE[0] + 30, MIDDLE[1] + 30)
    pda.pen_up()
    assert well(pda) == before


def test_a_paused_well_ignores_the_stylus(pda):
    before = well(pda)
    pda.tap("Pause")
    drag(pda, (14, 0))
    pda.tap("Well")
    assert well(pda) == before


def test_under_inverse_gravity_drags_follow_the_stone_and_keys_keep_their_meaning(pda):
    set_options(pda, "Play", {"Inverse gravity": True})
    resume(pda)
    drag(pda, (0, 14))
    assert corner(pda) == (3, 5)
    drag(pda, (0, -14))
    drag(pda, (7, 0))
    pda.press("down")
    assert corner(pda) == (4, 8)


def glide(pda, steps, *, ticks=1):
    """Moves the pen by each step in so many ticks, and lifts it."""
    x, y = MIDDLE
    pda.pen_down(x, y)
    for across, down in steps:
        pda.wait(ticks * TICK)
        x, y = x + across, y + down
        pda.pen_move(x, y)
    pda.pen_up()


@pytest.mark.parametrize(
    ("steps", "column"),
    [
        ([(1, 10)] * 3, 3),
        ([(0, 40), (0, 0), (0, 0)], 3),
        ([(0, 0)] * 30 + [(3, 12)] * 3, 3),
        ([(-2, 0)] * 7 + [(0, 12)] * 3, 1),  # Sideways and down in one stroke.
    ],
)
def test_a_flick_drops_the_stone_where_it_is(pda, steps, column):
    glide(pda, steps)
    settled = cells(well(pda), "#")
    assert (len(settled), min(settled)) == (4, (column, 19))


@pytest.mark.parametrize(
    ("steps", "ticks"),
    [
        ([(0, 3)] * 20, 1),
        ([(0, 7)] * 8, 3),
        ([(0, 60)], 30),  # Slow moves that were merged.
        ([(0, 15)] * 3 + [(0, 0)] * 9, 1),  # Fast, but it stops before it lifts.
        ([(0, -15)] * 3, 1),
        ([(15, 12)] * 3, 1),
        ([(0, 9)] * 3, 1),
    ],
)
def test_no_other_drag_drops_it(pda, steps, ticks):
    glide(pda, steps, ticks=ticks)
    assert cells(well(pda), "#") == set()


def test_moves_that_a_stall_held_up_are_no_flick():
    pda = start_modern(boot(), "Sprint")
    pda.pen_down(*MIDDLE)
    pda.wait(0.5)
    for down in range(50):
        pda.pen_move(MIDDLE[0], MIDDLE[1] + down)
    pda.pen_up()
    assert cells(well(pda), "#") == set()


def test_a_scripts_timeless_drag_is_a_flick_in_every_type_of_game(pda):
    modern = start_modern(boot(), "Sprint")
    for device in (pda, modern):
        drag(device, (0, 49))
        assert len(cells(well(device), "#")) == 4


def test_under_inverse_gravity_a_flick_goes_up(pda):
    set_options(pda, "Play", {"Inverse gravity": True})
    resume(pda)
    for down, settled in ((12, 0), (-12, 4)):
        glide(pda, [(0, down)] * 3)
        assert len(cells(well(pda), "#")) == settled


class PenPlayer:
    """Plays with a person's pace and a person's unsteady hand. Times are in seconds."""

    LOOK, TAP, DRAG_STEP, REACH = 0.3, 0.12, 0.04, 0.2

    def __init__(self, pda, seed):
        self.pda = pda
        self.random = Random.seeded(seed)
        self.well = pda.node("Well").rect

    def place_stone(self):
        pda = self.pda
        pda.wait(self.LOOK)
        turns, left = plan(well(pda))
        for side in [-1] if turns == 3 else [1] * turns:
            self.stroke(self.well.center[0] + side * 15, [0])
        if distance := left - corner(pda)[0]:
            step = CELL if distance > 0 else -CELL
            self.stroke(self.well.center[0], [step * (n + 1.4) for n in range(abs(distance))])
        pda.wait(self.REACH)
        self.drop()

    def drop(self):
        self.pda.tap("Drop")

    def stroke(self, x, offsets):
        y = self.well.center[1]
        self.pda.pen_down(x, y)
        for offset in offsets:
            self.pda.wait(self.DRAG_STEP)
            self.pda.pen_move(x + offset + self.tremor(2), y + self.tremor(3))
        self.pda.pen_up()
        self.pda.wait(self.TAP)

    def tremor(self, pixels):
        return self.random.below(2 * pixels + 1) - pixels


class FlickingPlayer(PenPlayer):
    """Drops with a flick, and holds one stone in seven."""

    def drop(self):
        glide(self.pda, [(self.tremor(2), 10 + self.tremor(2)) for _step in range(4)], ticks=2)
        if not self.random.below(7):
            self.pda.tap("Hold")


def test_the_stylus_alone_finishes_a_sprint():
    pda = start_modern(boot(seed=1), "Sprint")
    pda.app.saved.game.match.seats[0].tally.lines = max(40 - scaled(16), 0)
    player, stones = FlickingPlayer(pda, 1), 0
    while not is_over(pda):
        player.place_stone()
        stones += 1
    assert (value(pda, "Status"), value(pda, "Lines") >= 40) == ("New personal best!", True)
    assert value(pda, "Hold")
    # Each flick dropped its stone, and no other stroke dropped one.
    assert pda.app.saved.game.match.seats[0].board.stones_placed == stones


def test_the_stylus_alone_reaches_level_ten():
    pda = boot("Marathon", seed=1)
    pda.app.saved.game.match.seats[0].tally.lines = max(90 - scaled(25), 0)  # The fastest levels.
    player = PenPlayer(pda, 1)
    while value(pda, "Level") < 10:
        player.place_stone()
        assert not is_over(pda)
    assert value(pda, "Lines") >= 90
