"""The rules that each game type follows, and how a match begins."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from device import TICKS_PER_SECOND, Random

from .board import Board
from .garbage import CopiedRows, GarbageRule, HoledRows, NoGarbage
from .goals import Goal, NoGoal, Race, TimeLimit
from .levels import FixedLevel, LevelByRows, LevelByTime, LevelRule
from .match import GameType, Match
from .motion import ClassicMotion, ModernMotion, Motion
from .scoring import (
    ClassicScoring,
    JobsScoring,
    MarathonScoring,
    ModernScoring,
    NoScoring,
    ScoringRule,
)
from .seats import Occupant, Seat
from .sequences import BagStones, UniformStones
from .well import EMPTY_ROW, HEIGHT, Well


class _RuleSet(NamedTuple):
    seat_counts: range
    scoring: ScoringRule
    levels: LevelRule
    garbage: GarbageRule
    motion: Motion = ClassicMotion()
    goal: Goal = NoGoal()


_ONE, _TWO, _TWO_TO_SIX = range(1, 2), range(2, 3), range(2, 7)


def _modern(levels: LevelRule, goal: Goal) -> _RuleSet:
    return _RuleSet(_ONE, ModernScoring(), levels, NoGarbage(), ModernMotion(), goal)


_RULE_SETS = {
    GameType.CLASSIC: _RuleSet(_ONE, ClassicScoring(), LevelByTime(), NoGarbage()),
    GameType.JOBS: _RuleSet(_ONE, JobsScoring(), LevelByTime(), NoGarbage()),
    GameType.MARATHON: _RuleSet(_ONE, MarathonScoring(), LevelByRows(), NoGarbage()),
    GameType.TWO_PLAYERS: _RuleSet(_TWO, NoScoring(), LevelByTime(), CopiedRows()),
    GameType.VS_COMPUTER: _RuleSet(_TWO, NoScoring(), LevelByTime(), CopiedRows()),
    GameType.PARTY: _RuleSet(_TWO_TO_SIX, NoScoring(), LevelByRows(), HoledRows()),
    GameType.SPRINT: _modern(FixedLevel(), Race(rows=40)),
    GameType.ULTRA: _modern(FixedLevel(), TimeLimit(120 * TICKS_PER_SECOND)),
    GameType.ENDLESS: _modern(LevelByRows(), NoGoal()),
    GameType.DAILY: _modern(FixedLevel(), Race(rows=40)),
}


def seat_counts(game_type: GameType) -> range:
    """How many players a game of this type can have."""
    return _RULE_SETS[game_type].seat_counts


def goal_of(game_type: GameType) -> Goal:
    return _RULE_SETS[game_type].goal


def daily_seed(day: datetime.date) -> int:
    """Every device and every release must deal the same stones on a day, so this never changes."""
    return Random.seeded("daily", day.isoformat()).state


def new_match(
    game_type: GameType,
    occupants: Sequence[Occupant],
    seed: int,
    *,
    bag: bool = False,
    referee: bool = True,
    start_level: int = 1,
) -> Match:
    """A match with its first stones in place. One seed gives one match on every device.

    A modern game always deals from bags, and only Endless heeds `start_level`.
    """
    rule_set = _RULE_SETS[game_type]
    if len(occupants) not in seat_counts(game_type):
        raise ValueError(f"{game_type} is not a game for {len(occupants)}")
    motion = rule_set.motion
    sequence = BagStones if bag or isinstance(motion, ModernMotion) else UniformStones
    levels = LevelByRows(start_level) if game_type is GameType.ENDLESS else rule_set.levels
    seats = []
    for index, occupant in enumerate(occupants):
        stones = sequence(Random.seeded(seed, "stones"))
        upcoming, *later = (stones.draw() for _ in range(motion.queue_length))
        well = Well([EMPTY_ROW] * (HEIGHT + motion.hidden_rows))
        seat = Seat(
            occupant,
            Board(stones, upcoming, well, motion=motion, later=later),
            rule_set.scoring.new_tally(),
            Random.seeded(seed, "garbage", index),
        )
        seat.tally.level = levels.level(ticks=0, lines=0)
        if seat.runs_here:
            seat.board.enter()
        seats.append(seat)
    scoring, garbage = rule_set.scoring, rule_set.garbage
    return Match(game_type, scoring, levels, garbage, seats, referee, goal=rule_set.goal)
