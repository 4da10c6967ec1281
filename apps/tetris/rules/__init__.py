"""The rules of Tetris. They draw nothing, play no sound and hold no display text.

Save the `Match` as it is. Turn input into an `Action` and apply it at once:

    match = new_match(GameType.MARATHON, [Person("Player")], seed)
    events = match.act(0, Action.LEFT)  # seat 0, between ticks
    events = match.tick()               # 60 times a second; to pause, stop calling it

The events say what to sound and animate. Draw a seat from its `board` (`well.rows`, `falling`,
`shadow()`, `queue`, `garbage`, `shares()`; `picture()` is the driver's value) and its `tally`.
x runs from the left and y from the floor. Keys go through one unsaved `KeyRepeat` for each person.
Both it and the match have `quiet_ticks()`: that many ticks show nothing new, but must still be run.

The well of a `Remote` seat runs on another device. Forward each `GarbageSent` whose target is
remote, and report what comes back with `receive_garbage`, `top_out` and `declare`.
"""

from .actions import BASIC_ACTIONS, Action
from .board import Board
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
from .game_types import daily_seed, goal_of, new_match, seat_counts
from .goals import Race, TimeLimit, hundredths, pace
from .key_repeat import DEFAULT_REPEAT_DELAY, DEFAULT_REPEAT_INTERVAL, INSTANT, KeyRepeat
from .levels import START_LEVELS, StartLevel
from .match import GameType, Match
from .scoring import Feat, Job, percent_of_best
from .seats import Computer, Occupant, Person, Remote, Seat
from .spins import Spin
from .stones import STONES, Cell, Piece, Stone
from .well import EMPTY, EMPTY_ROW, HEIGHT, WIDTH, Well
