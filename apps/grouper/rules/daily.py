"""The daily puzzle: twelve cards that hold exactly six groups, fixed by the date."""

from collections.abc import Iterable, Mapping
from datetime import date

import msgspec

from device import TICKS_PER_SECOND, Random

from .board import Board
from .cards import Card, Difficulty, Group, groups_among
from .events import Ended, Event, Found, Grouped
from .game import HandyAction, handy_action

PUZZLE_CARDS = 12
PUZZLE_GROUPS = 6
HINT_SECONDS = 30


class Puzzle(Board):
    day: date
    found: list[tuple[Card, ...]] = msgspec.field(default_factory=list)  # the first found first
    hints: int = 0
    on_time: bool = False  # it was solved before its day was over

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.grid) != PUZZLE_CARDS or len(self.missing()) + len(self.found) != PUZZLE_GROUPS:
            raise ValueError("the cards are no daily puzzle")

    @property
    def in_play(self) -> bool:
        return len(self.found) < PUZZLE_GROUPS

    def missing(self) -> list[Group]:
        return [group for group in self.groups() if group not in self.found]


def puzzle_of(day: date) -> Puzzle:
    """The date alone fixes the cards, in every version. About one hand in 41 will do."""
    random = Random.seeded("grouper", "daily", day.isoformat())
    while True:
        deck = list(range(Difficulty.GENIUS.deck_size))
        hand = [deck.pop(random.below(len(deck))) for _place in range(PUZZLE_CARDS)]
        if len(list(groups_among(hand))) == PUZZLE_GROUPS:
            return Puzzle(day, grid=[*hand])


def hint_puzzle(puzzle: Puzzle) -> list[Event]:
    if handy_action(puzzle) is not HandyAction.HINT:
        return []
    puzzle.hints += 1
    puzzle.ticks += HINT_SECONDS * TICKS_PER_SECOND
    return [puzzle.point_into(puzzle.missing())]


def tap_puzzle(puzzle: Puzzle, place: int, today: date) -> list[Event]:
    event = puzzle.tap(place)
    if not isinstance(event, Grouped):
        return [event] if event else []
    group = event.cards
    if group in puzzle.found:
        return [Found(puzzle.found.index(group), again=True)]
    puzzle.found.append(group)
    found = Found(len(puzzle.found) - 1, again=False)
    if puzzle.in_play:
        return [found]
    # It can be early if the clock was set back meanwhile, which must not cost the streak.
    puzzle.on_time = today <= puzzle.day
    return [found, Ended(won=True)]


def by_day(solved: Iterable[Puzzle]) -> dict[date, Puzzle]:
    """Where a day was solved twice, being on time counts first, and then being faster."""
    return {one.day: one for one in sorted(solved, key=lambda one: (one.on_time, -one.ticks))}


def streak(solved: Mapping[date, Puzzle], today: date) -> int:
    """The days in a row that were solved on time, up to today or yesterday."""
    runs, last = _runs(solved), today.toordinal()
    return runs.get(last) or runs.get(last - 1, 0)


def longest_streak(solved: Mapping[date, Puzzle]) -> int:
    return max(_runs(solved).values(), default=0)


def _runs(solved: Mapping[date, Puzzle]) -> dict[int, int]:
    """For the ordinal of each day that was solved on time, the streak that it ended."""
    runs: dict[int, int] = {}
    for day in sorted(day.toordinal() for day, puzzle in solved.items() if puzzle.on_time):
        runs[day] = runs.get(day - 1, 0) + 1
    return runs
