"""Reference opponents for the ladder benchmark. They play a real match by pressing keys."""

from collections.abc import Callable, Iterator

from apps.tetris.computer.player import stones_entered
from apps.tetris.computer.routes import GRID, bits_of, gravity, routes
from apps.tetris.rules import Action, Event, Match, Seat
from device import TICKS_PER_SECOND

from .controllers import Dt10, ksirtet_choice

_Choice = Callable[[int, list[int], str], int | None]  # one of the places, for (well, places, next)


class Opponent:
    """Decides in no time, and then presses keys at a steady pace."""

    def __init__(self, seat: int, choose: _Choice, key_ticks: int, stone_ticks: int = 0) -> None:
        self._seat = seat
        self._choose = choose
        self._key_ticks = key_ticks
        self._stone_ticks = stone_ticks  # the least that it spends on a stone
        self._stone_number = 0
        self._script: Iterator[Action | None] = iter(())

    def tick(self, match: Match) -> list[Event]:
        seat = match.seats[self._seat]
        if not seat.runs_here:
            return []
        if self._stone_number != stones_entered(seat.board):
            self._stone_number = stones_entered(seat.board)
            self._script = iter(self._plan(seat))
        action = next(self._script)
        return match.act(self._seat, action) if action else []

    def _plan(self, seat: Seat) -> list[Action | None]:
        """What to do in each tick until the stone has dropped."""
        board = seat.board
        assert board.falling is not None
        well = GRID.pack(board.well.masks())
        pause: list[Action | None] = [None] * (self._key_ticks - 1)
        found = routes(well, board.falling, gravity(seat, len(pause), self._key_ticks))
        places = [bits_of(route.landing) for route in found]
        place = self._choose(well, places, board.upcoming)
        assert place is not None  # the stone can always stay where it is
        script = pause.copy()
        for step in found[places.index(place)].steps:
            script += [step.action, *pause]
        return script + [None] * (self._stone_ticks - 1 - len(script)) + [Action.HARD_DROP]


def ksirtet(seat: int) -> Opponent:
    """KSirtet's criteria over two stones, at one key every 200 ms."""
    return Opponent(
        seat,
        lambda well, places, upcoming: ksirtet_choice(GRID, well, places, upcoming),
        key_ticks=TICKS_PER_SECOND // 5,
    )


def slow_and_tidy(seat: int) -> Opponent:
    """DT-10 without the next stone, at three keys a second and a stone every three seconds."""
    evaluator = Dt10(GRID)
    return Opponent(
        seat,
        lambda well, places, upcoming: max(places, key=lambda place: evaluator.rate(well, place)),
        key_ticks=TICKS_PER_SECOND // 3,
        stone_ticks=3 * TICKS_PER_SECOND,
    )
