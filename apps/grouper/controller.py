"""Deals games and applies moves. It knows no screen, so every screen can import it."""

from collections.abc import Iterator
from datetime import date

from device import App, Tune, Volume

from . import rules, tunes
from .animations import Animations
from .art.patterns import GrayPattern
from .feedback import present
from .rules import Board, Game, HandyAction, Puzzle
from .saved import Saved


class Controller(App[Saved]):
    """All that a screen can ask of the app. `Grouper` adds the screens themselves."""

    def start(self) -> None:
        self.sound_on = self.sound.volume != Volume.OFF
        self.animations = Animations()
        self._search: Iterator[int | None] | None = None
        self._solved: tuple[list[str], dict[date, Puzzle]] = [], {}

    @property
    def pattern(self) -> GrayPattern:
        """The pattern that gray cards are drawn with."""
        return self.saved.pattern

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def puzzle(self) -> Puzzle | None:
        """The daily puzzle that is shown in place of the game."""
        return None if self.saved.day is None else self.puzzle_on(self.saved.day)

    @property
    def board(self) -> Game | Puzzle | None:
        return self.puzzle or self.saved.game

    @property
    def handy_action(self) -> HandyAction:
        return rules.handy_action(self.board)

    @property
    def in_progress(self) -> bool:
        return self.saved.game is not None and self.saved.game.in_play

    @property
    def solved(self) -> dict[date, Puzzle]:
        """A form asks many times, and solved puzzles never change."""
        days = self.saved.days
        if self._solved[0] != list(days):
            self._solved = list(days), rules.by_day(days.values())
        return self._solved[1]

    @property
    def streak(self) -> int:
        return rules.streak(self.solved, self.today)

    def puzzle_on(self, day: date) -> Puzzle | None:
        return self.solved.get(day) or self.saved.begun.get(day)

    def show_puzzle(self, day: date | None = None) -> None:
        """Today's, unless another day is given."""
        day = day or self.today
        if self.puzzle_on(day) is None:
            self.saved.begun[day] = rules.puzzle_of(day)
            self._play(tunes.DEAL)
        self.saved.day, self.animations = day, Animations()

    def show_game(self) -> None:
        self.saved.day, self.animations = None, Animations()

    def deal(self, chosen: int | None = None) -> None:
        if (old := self.saved.game) and old.in_play and old.history:
            self._count(old)
        number = self.random().choice(rules.DEAL_NUMBERS) if chosen is None else chosen
        self.saved.game = rules.deal(self.saved.difficulty, number, ranked=chosen is None)
        self.show_game()
        self._play(tunes.DEAL)

    def tap(self, place: int) -> None:
        if puzzle := self.puzzle:
            self._present(events := rules.tap_puzzle(puzzle, place, self.today), puzzle)
            if rules.Ended(won=True) in events:
                self.saved.keep(self.saved.begun.pop(puzzle.day))
        elif game := self.saved.game:
            self._present(events := rules.tap(game, place), game)
            if any(isinstance(event, rules.Ended) for event in events):
                self._finish(game)

    def hint(self, ticks: int | None = None) -> None:
        """Points at a card for this long, or else until the pointer is released."""
        if board := self.board:
            events = rules.hint(board) if isinstance(board, Game) else rules.hint_puzzle(board)
            self._present(events, board)
            self.animations.pointer.ticks_left = ticks

    def undo(self) -> None:
        if game := self.saved.game:
            self._present(rules.undo(game), game)

    def put_away(self) -> None:
        if game := self.saved.game:
            rules.put_away(game)
            self._present([], game)

    @property
    def is_searching(self) -> bool:
        """Whether a lost game still waits to be told if it could have been won."""
        game = self.saved.game
        return game is not None and game.is_lost and game.last_chance is None

    def search(self) -> None:
        """Does one short slice of that work."""
        if self.saved.game and self.is_searching:
            self._search = self._search or rules.last_chance(self.saved.game)
            self.saved.game.last_chance = next(self._search)

    def record_score(self, game: Game) -> None:
        """Called when a ranked game has ended."""

    def _present(self, events: list[rules.Event], board: Board) -> None:
        # Whatever the player does next must be seen, so it ends the animation.
        for timed in self.animations.flip, self.animations.notice, self.animations.recalled:
            timed.clear()
        tune = None  # One sound plays at a time, and the last event matters most.
        for event in events:
            tune = present(event, board, self.animations)
        if tune:
            self._play(tune)

    def _finish(self, game: Game) -> None:
        self._count(game)
        self._search = None
        self.search()
        if not game.reopened:
            self.saved.latest_score = None
        if game.ranked:
            self.record_score(game)

    def _count(self, game: Game) -> None:
        self.saved.statistics.setdefault(game.difficulty, rules.Tally()).count(game)

    def _play(self, tune: Tune) -> None:
        if self.sound_on:
            volume = self.sound.volume
            self.sound.play(*tune, volume=Volume.MEDIUM if volume == Volume.OFF else volume)
