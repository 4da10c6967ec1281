"""A computer in a seat: it hesitates, thinks a little in each tick, and then presses keys."""

from typing import Annotated

import msgspec

from device import Random

from ..rules import Action, Board, Computer, Event, Match, Seat
from .planning import Option, Planner, best_first
from .routes import Route, gravity
from .search import BREADTH
from .skills import Skill, skill_at

_Count = Annotated[int, msgspec.Meta(ge=0)]

# As careful as the aid, and slow enough to follow with the eye.
_AUTOPILOT = Skill(hesitation=8.0, key_ticks=4, breadth=BREADTH)


class ComputerPlayer(msgspec.Struct):
    seat: _Count
    skill: Skill
    random: Random
    stone_number: int = 0  # the stone that the fields below are about
    wait: _Count = 0  # ticks before it next thinks or presses a key
    options: list[Option] = []  # the best places, while it weighs them
    deepened: _Count = 0  # how many of those it has tried with the next stone
    route: Route | None = None  # the keys still to press, once it has chosen

    def tick(self, match: Match, *, sees_next: bool = True) -> list[Event]:
        """Do one small piece of thinking, or press one key, or wait."""
        seat = match.seats[self.seat]
        if match.over or not seat.runs_here:
            return []
        if self.stone_number != stones_entered(seat.board):
            self._start_stone(seat.board)
        if self.wait:
            self.wait -= 1
        elif self.route:
            return self._press_key(match, self.route)
        elif self.options:
            self._deepen(seat.board, sees_next)
        else:
            self._find_options(seat, sees_next)
        return []

    def quiet_ticks(self, match: Match) -> int | None:
        """How many ticks are sure to pass before it presses a key; None if it never will."""
        if match.over or not match.seats[self.seat].runs_here:
            return None
        return self.wait if self.stone_number == stones_entered(match.seats[self.seat].board) else 0

    def _start_stone(self, board: Board) -> None:
        self.stone_number = stones_entered(board)
        self.options, self.route = [], None
        # From half to one and a half times the mean, so that its pace varies as a person's does.
        ticks = self.skill.hesitation * (0.5 + self.random.fraction())
        self.wait = int(ticks + self.random.fraction())  # rounded by chance, to keep the mean

    def _find_options(self, seat: Seat, sees_next: bool) -> None:
        board = seat.board
        assert board.falling is not None  # a seat that runs here always has a stone
        breadth = self.skill.breadth if sees_next else 0
        pull = gravity(seat, delay=1 + breadth, key_ticks=self.skill.key_ticks)
        options = self._planner(board).reachable_options(board.falling, pull)
        if self.skill.blur:
            for option in options:
                option.score += self.skill.blur * self.random.fraction()
        options = best_first(options)
        if breadth:
            self.options, self.deepened = options[:breadth], 0
        elif options:
            self.route = options[0].route

    def _deepen(self, board: Board, sees_next: bool) -> None:
        if sees_next:
            self._planner(board).deepen(self.options[self.deepened], board.upcoming)
            self.deepened += 1
        else:  # the next stone was hidden during the search, so start again without it
            self.options = []
        if self.options and self.deepened == len(self.options):
            self.options, self.route = [], best_first(self.options)[0].route

    def _press_key(self, match: Match, route: Route) -> list[Event]:
        """Take the next step. A stone that is not where it should be gets a new plan."""
        board = match.seats[self.seat].board
        self.route = None
        if not route.steps:
            on_target = board.shadow() == route.landing
            return match.act(self.seat, Action.HARD_DROP) if on_target else []
        step = route.steps[0]
        events = match.act(self.seat, step.action)
        self.wait = self.skill.key_ticks - 1
        if board.falling and (board.falling.x, board.falling.turns) == (step.x, step.turns):
            self.route = Route(route.steps[1:], route.landing)
        return events

    def _planner(self, board: Board) -> Planner:
        return Planner(board.well, len(board.garbage), self.skill.ambition)


def computer_players(match: Match, seed: int) -> list[ComputerPlayer]:
    """A player for each `Computer` seat, at that seat's level."""
    return [
        ComputerPlayer(index, skill_at(seat.occupant.level), Random.seeded(seed, "computer", index))
        for index, seat in enumerate(match.seats)
        if isinstance(seat.occupant, Computer)
    ]


def autopilot(seat: int, seed: int) -> ComputerPlayer:
    """A player for a person's seat, which puts each stone where the aid shows."""
    return ComputerPlayer(seat, _AUTOPILOT, Random.seeded(seed, "computer", seat))


def stones_entered(board: Board) -> int:
    return sum(board.counts.values())
