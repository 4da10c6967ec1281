"""How a player has fared at one difficulty."""

import msgspec

from .game import Game, Phase


class Tally(msgspec.Struct):
    games: int = 0
    wins: int = 0
    best_ticks: int | None = None  # the fastest ranked win

    def count(self, game: Game) -> None:
        """Takes in a game that has ended or is given up. One that Undo reopens counts once."""
        self.games += not game.counted
        game.counted = True
        if game.phase is Phase.WON:
            self.wins += 1
            if game.ranked and (self.best_ticks is None or game.ticks < self.best_ticks):
                self.best_ticks = game.ticks
