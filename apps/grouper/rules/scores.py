"""The high scores: a table for each difficulty."""

import datetime
from bisect import bisect_right

import msgspec

from .cards import Difficulty
from .game import Game

TABLE_LENGTH = 10


class HighScore(msgspec.Struct):
    name: str
    score: int
    ticks: int
    date: datetime.date


class Placing(msgspec.Struct, frozen=True):
    """The last finished game's place in the table, and the entry that it displaced."""

    difficulty: Difficulty
    rank: int  # an index into the table
    displaced: HighScore | None


class HighScores(msgspec.Struct):
    tables: dict[Difficulty, list[HighScore]] = {}
    last_name: str = ""
    latest: Placing | None = None

    def table(self, difficulty: Difficulty) -> list[HighScore]:
        """The best first. Equal scores rank by time, and then the earlier game leads."""
        return self.tables.get(difficulty, [])

    def record(self, game: Game, today: datetime.date) -> int | None:
        """Records a game that has just ended. One that ended before keeps its better entry.

        Returns the index of a new entry. It has the last name used until `set_name` is called,
        so leaving at the name dialog loses nothing.
        """
        entry = HighScore(self.last_name, game.score, game.ticks, today)
        if game.reopened and self.latest:
            table = self.tables[self.latest.difficulty]
            if _standing(table[self.latest.rank]) <= _standing(entry):
                return None
            del table[self.latest.rank]
        self.latest = self._insert(entry, game.difficulty) if game.ranked else None
        return self.latest.rank if self.latest else None

    def set_name(self, name: str) -> None:
        """Name the latest entry, and remember the name for the next one."""
        self.last_name = name
        if self.latest:
            self.tables[self.latest.difficulty][self.latest.rank].name = name

    def _insert(self, entry: HighScore, difficulty: Difficulty) -> Placing | None:
        table = self.tables.setdefault(difficulty, [])
        rank = bisect_right(table, _standing(entry), key=_standing)
        if rank >= TABLE_LENGTH:
            return None
        table.insert(rank, entry)
        return Placing(difficulty, rank, table.pop() if len(table) > TABLE_LENGTH else None)


def _standing(entry: HighScore) -> tuple[int, int]:
    return -entry.score, entry.ticks
