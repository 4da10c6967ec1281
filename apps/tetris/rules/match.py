"""A game of any type: one to six seats under rules for scoring, levels, garbage and the goal."""

from collections.abc import Sequence
from enum import StrEnum

import msgspec

from device import TICKS_PER_SECOND, soonest

from .actions import Action
from .events import (
    Cleared,
    Ended,
    Event,
    FeatDone,
    GarbageRose,
    GarbageSent,
    Held,
    JobsDone,
    LevelReached,
    Locked,
    Moved,
    ToppedOut,
)
from .garbage import GarbageRule
from .goals import Goal, NoGoal
from .levels import LevelRule
from .motion import ModernMotion
from .scoring import Placement, ScoringRule
from .seats import Seat
from .spins import Spin, spin_of
from .well import FULL_MASK, HEIGHT


class GameType(StrEnum):
    CLASSIC = "classic"
    JOBS = "jobs"
    MARATHON = "marathon"
    TWO_PLAYERS = "two_players"
    VS_COMPUTER = "vs_computer"
    PARTY = "party"
    SPRINT = "sprint"
    ULTRA = "ultra"
    ENDLESS = "endless"
    DAILY = "daily"


class Match(msgspec.Struct):
    game_type: GameType  # for recording the result; play depends on the rules alone
    scoring: ScoringRule
    levels: LevelRule
    garbage: GarbageRule
    seats: list[Seat]
    referee: bool = True  # False in a match between devices, which agree on its result
    ticks: int = 0
    over: bool = False
    winner: int | None = None
    goal: Goal = NoGoal()

    @property
    def solo(self) -> bool:
        return len(self.seats) == 1

    @property
    def is_modern(self) -> bool:
        return isinstance(self.seats[0].board.motion, ModernMotion)

    @property
    def result(self) -> int | None:
        """A solo game's score, or a race's time in hundredths; None while it has none."""
        return self.goal.result(self.seats[0].tally)

    def act(self, index: int, action: Action) -> list[Event]:
        """Apply one seat's action at once."""
        seat = self.seats[index]
        if self.over or not seat.runs_here or action not in seat.board.motion.actions:
            return []
        if action is Action.HARD_DROP:
            return self._lock(index) + self._bring_next_stone(index)
        if action is Action.HOLD:
            return self._hold(index)
        if not seat.board.steer(action):
            return []
        if action is Action.SOFT_DROP:
            seat.tally.score += self.scoring.soft_drop_points
        return [Moved(index, action)]

    def tick(self) -> list[Event]:
        if self.over:
            return []
        self.ticks += 1
        events: list[Event] = []
        playing = [(index, seat) for index, seat in enumerate(self.seats) if seat.runs_here]
        locking = [index for index, seat in playing if seat.board.fall(seat.tally.level)]
        # Every stone locks before any enters, so that no seat gains by its place in the list.
        for index in locking:
            events += self._lock(index)
        for index, _ in playing:
            events += self._update_level(index)
        for index in locking:
            events += self._bring_next_stone(index)
        if self._result_is_due():
            events += self.declare(next(iter(self._living()), None))
        return events + self._end_at_goal()

    def quiet_ticks(self) -> int | None:
        """How many ticks can pass before the one that changes something; None if none will."""
        if self.over:
            return None
        if self._result_is_due():
            return 0
        waits = (seat.board.quiet_ticks(seat.tally.level) for seat in self.seats if seat.runs_here)
        # Each second changes the clock. Levels and time limits go by whole seconds too.
        return soonest(*waits, TICKS_PER_SECOND - 1 - self.ticks % TICKS_PER_SECOND)

    def next_living(self, index: int) -> int | None:
        """The seat that this one's garbage goes to."""
        others = [other for other in self._living() if other != index]
        return min(others, key=lambda other: (other - index) % len(self.seats), default=None)

    def receive_garbage(self, index: int, rows: Sequence[int]) -> None:
        """Queue row masks for a seat, if its well runs here."""
        if not all(0 < row < FULL_MASK for row in rows):
            raise ValueError("a row of garbage must have at least one cell and one hole")
        seat = self.seats[index]
        if seat.runs_here and not self.over:
            # As many rows as the well is high already end the game, so more need not be kept.
            seat.board.garbage += rows[: HEIGHT - len(seat.board.garbage)]

    def top_out(self, index: int) -> list[Event]:
        """Put a seat out: it has no room, here or on its own device, or its player has left.

        A solo game ends at once. A match is judged at the end of the tick, to allow a draw.
        """
        seat = self.seats[index]
        if self.over or not seat.alive:
            return []
        seat.alive = False
        seat.board.falling = None
        return [ToppedOut(index), *(self.declare(None) if self.solo else [])]

    def declare(self, winner: int | None) -> list[Event]:
        """End the match with this result."""
        if winner is not None and winner not in range(len(self.seats)):
            raise ValueError(f"this match has no seat {winner}")
        if self.over:
            return []
        self.over, self.winner = True, winner
        return [Ended(winner)]

    def _living(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.alive]

    def _result_is_due(self) -> bool:
        return self.referee and not self.solo and len(self._living()) <= 1

    def _end_at_goal(self) -> list[Event]:
        return self.declare(None) if self.goal.is_reached(self.seats[0].tally, self.ticks) else []

    def _hold(self, index: int) -> list[Event]:
        board = self.seats[index].board
        if board.hold_used:
            return []
        return [Held(index)] if board.hold() else self.top_out(index)

    def _lock(self, index: int) -> list[Event]:
        """Drop the stone as far as it goes and settle it, with all that follows from that."""
        board = self.seats[index].board
        assert board.falling is not None  # a seat that runs here always has a stone
        piece = board.well.landing(board.falling)
        dropped = board.falling.y - piece.y
        spin = Spin.NONE if dropped else spin_of(board.well, piece, board.last_move)
        masks_before = board.well.masks()
        cleared = board.well.settle(piece)
        board.falling = None

        events: list[Event] = [Locked(index, piece, dropped)]
        if cleared:
            events.append(Cleared(index, cleared))
        events += self._score(index, Placement(len(cleared), dropped, spin, board.well.is_empty))
        events += self._attack(index, [masks_before[y] for y in cleared])
        events += self._end_at_goal()
        locked_out = all(y >= HEIGHT for _x, y in piece.cells())
        return events + (self.top_out(index) if locked_out else [])

    def _score(self, index: int, placement: Placement) -> list[Event]:
        tally = self.seats[index].tally
        jobs_before, multiplier_before = list(tally.jobs), tally.multiplier
        feat = self.scoring.award(tally, placement)
        if rows := placement.cleared:
            tally.lines += rows
            tally.clears[rows] = tally.clears.get(rows, 0) + 1
        self.goal.note_progress(tally, self.ticks)
        events: list[Event] = []
        reopened = tally.multiplier > multiplier_before
        if done := tuple(job for job in jobs_before if reopened or job not in tally.jobs):
            events.append(JobsDone(index, done, reopened))
        events += self._update_level(index)
        return [*events, FeatDone(index, feat)] if feat else events

    def _update_level(self, index: int) -> list[Event]:
        tally = self.seats[index].tally
        level = self.levels.level(self.ticks, tally.lines)
        if level <= tally.level:
            return []
        self.scoring.reach_level(tally, level)
        return [LevelReached(index, level)]

    def _attack(self, index: int, cleared: list[int]) -> list[Event]:
        rows = self.garbage.rows(cleared, self.seats[index].garbage_random)
        target = self.next_living(index)
        if not rows or target is None:
            return []
        self.receive_garbage(target, rows)
        return [GarbageSent(index, target, tuple(rows))]

    def _bring_next_stone(self, index: int) -> list[Event]:
        if self.over:
            return []
        board = self.seats[index].board
        risen = board.raise_garbage()
        events: list[Event] = [GarbageRose(index, risen)] if risen else []
        overflowed = bool(board.garbage)
        if overflowed or not board.enter():
            events += self.top_out(index)
        return events
