"""All that Grouper keeps. Each field of `Saved` is a record of its own."""

from datetime import date

import msgspec

from .art.patterns import GrayPattern
from .rules import Difficulty, Game, HighScores, Puzzle, Tally


class Saved(msgspec.Struct):
    game: Game | None = None
    scores: HighScores = msgspec.field(default_factory=HighScores)
    difficulty: Difficulty = Difficulty.THIRD_GRADE
    pattern: GrayPattern = GrayPattern.CHECKS
    show_time: bool = False
    statistics: dict[Difficulty, Tally] = {}
    day: date | None = None  # whose puzzle is shown in place of the game
    # Two records, since a running clock rewrites the first every second.
    begun: dict[date, Puzzle] = {}
    solved: dict[date, Puzzle] = {}
