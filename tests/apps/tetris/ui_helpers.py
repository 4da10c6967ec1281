"""Plays Tetris through the driver."""

from pathlib import Path

from apps.tetris.rules import HEIGHT, WIDTH, Action
from tests.apps.tetris.rules.match_builders import prepare_clear
from tests.devices import InspectableDriver

FOLDER = Path(__file__).parents[3] / "apps" / "tetris"
COUNTDOWN = 1.25  # seconds
TICK = 1 / 60


def boot(game_type=None, seed=1, **options):
    pda = InspectableDriver(FOLDER, seed=seed, **options)
    pda.launch("tetris")
    if game_type:
        pda.tap(game_type)
    return pda


def labels(pda):
    return [node.label for node in pda.nodes()]


def value(pda, label):
    return pda.node(label).value


def text(pda):
    """All the wording of the top form."""
    return " ".join(node.value for node in pda.nodes("label"))


def well(pda):
    return pda.nodes("well")[0].value


def cells(rows, mark="@"):
    """(column, row from the entry side) of each such cell."""
    return {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == mark}


def corner(pda):
    """The falling stone's first column and row."""
    stone = cells(well(pda))
    return min(x for x, _y in stone), min(y for _x, y in stone)


def shape(stone):
    left, top = min(x for x, _y in stone), min(y for _x, y in stone)
    return frozenset((x - left, y - top) for x, y in stone)


def turned(stone):
    """The shape after a quarter turn to the right."""
    return shape({(-y, x) for x, y in stone})


def is_over(pda):
    return "Again" in labels(pda)


def top_out(pda):
    while not is_over(pda):
        pda.press("space")


def resume(pda):
    pda.tap("Resume")
    pda.wait(COUNTDOWN)


def set_options(pda, page, settings):
    """Sets check boxes and lists by their labels."""
    pda.menu("Options")
    pda.choose("Page", page)
    for label, wanted in settings.items():
        if not isinstance(wanted, bool):
            pda.choose(label, wanted)
        elif value(pda, label) != wanted:
            pda.tap(label)
    pda.tap("Done")


def add_profile(pda, name):
    """From the list of profiles."""
    pda.tap("New")
    pda.type(name)
    pda.tap("OK")


def plan(rows):
    """A tidy place for the falling stone, as (turns to the right, first column)."""
    settled, stone = cells(rows, "#"), shape(cells(rows))
    tops = [min((y for x, y in settled if x == column), default=HEIGHT) for column in range(WIDTH)]
    masks = [sum(1 << x for x, cell in enumerate(row) if cell == "#") for row in rows]
    choices, seen = [], set()
    for turns in range(4):
        if stone not in seen:
            seen.add(stone)
            for left in range(WIDTH - max(x for x, _y in stone)):
                top = min(tops[left + x] - 1 - y for x, y in stone)
                placed = [(left + x, top + y) for x, y in stone]
                if top >= 0:
                    choices.append((_untidiness(masks, placed), turns, left))
        stone = turned(stone)
    return min(choices, default=(0, 0, 0))[1:]


def _untidiness(masks, placed):
    """Dellacherie's measure, with rows as bitmasks from the entry side."""
    full, masks = (1 << WIDTH) - 1, list(masks)
    for x, y in placed:
        masks[y] |= 1 << x
    cost = HEIGHT - sum(y for _x, y in placed) / 4
    cost -= masks.count(full) * sum(masks[y] == full for _x, y in placed)
    above = covered = 0
    shafts = []
    for row in [0] * masks.count(full) + [row for row in masks if row != full]:
        walled = row << 1 | 1 | 1 << WIDTH + 1
        cost += ((walled ^ walled >> 1) & (full << 1 | 1)).bit_count() + (row ^ above).bit_count()
        cost += 4 * (covered & ~row).bit_count()
        shaft = ~row & walled & walled >> 2 & full
        shafts = [depth for depth in (shaft, *(shaft & other for other in shafts)) if depth]
        cost += sum(depth.bit_count() for depth in shafts)
        above, covered = row, covered | row
    return cost + (above ^ full).bit_count()


def place_tidily(pda, *, drop=True):
    """Only the drop is a key. The moves go straight to the game, which spares two forms each."""
    play = pda.app.play
    board = play.match.seats[play.own_seat].board
    turns, left = plan(board.picture())
    for _turn in range(turns):
        play.act(play.own_seat, Action.ROTATE_RIGHT)
    distance = left - min(x for x, _y in cells(board.picture()))
    for _step in range(abs(distance)):
        play.act(play.own_seat, Action.RIGHT if distance > 0 else Action.LEFT)
    if drop:
        pda.press("space")


def clear_a_row(pda):
    """Plays tidily until the next clear."""
    before = value(pda, "Lines")
    while value(pda, "Lines") == before:
        place_tidily(pda)


def clear_rows(pda, rows):
    """Sets up a clear of so many rows, and drops the stone into it."""
    prepare_clear(pda.app.saved.game.match, rows)
    pda.press("space")


def start_modern(pda, game_type):
    """From the title to the end of the count."""
    pda.tap("Modern")
    pda.tap(game_type)
    pda.wait(COUNTDOWN)
    return pda


def finish_race(pda, seconds_a_clear):
    for _clear in range(10):
        pda.wait(seconds_a_clear)
        clear_rows(pda, 4)
