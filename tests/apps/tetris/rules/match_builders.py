"""Ways to set up and play the rules of Tetris in tests."""

from apps.tetris.rules import HEIGHT, Action, GameType, Person, Piece, Well, new_match, seat_counts

MODERN_TYPES = GameType.SPRINT, GameType.ULTRA, GameType.ENDLESS, GameType.DAILY
OLDER_TYPES = tuple(game_type for game_type in GameType if game_type not in MODERN_TYPES)


def start(game_type=GameType.MARATHON, seats=None, seed=1, **options):
    count = seats or seat_counts(game_type)[0]
    return new_match(game_type, [Person(f"Seat {n}") for n in range(count)], seed, **options)


def well_of(*rows, height=HEIGHT):
    """A well with these rows at its bottom, given as they look: the floor last."""
    return Well([*reversed(rows), *["." * 10] * (height - len(rows))])


def prepare_clear(match, rows, seat=0):
    """Stand an I on the floor at the right wall, where it completes so many rows."""
    board = match.seats[seat].board
    board.well = well_of(*["#########."] * rows, height=len(board.well.rows))
    board.falling = Piece("I", x=7, y=0, turns=1)


def clear(match, rows, seat=0):
    prepare_clear(match, rows, seat)
    return match.act(seat, Action.HARD_DROP)


def run(match, ticks):
    return [event for _ in range(ticks) for event in match.tick()]


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def filled(well):
    return sum(mask.bit_count() for mask in well.masks())
