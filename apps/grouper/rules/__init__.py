"""Grouper's rules. They draw nothing, play no sound and hold no display text.

Save a `Game` as it is, and turn input into moves:

    game = deal(difficulty, number)   # ranked=False for a chosen number
    events = tap(game, place)         # or hint(game), undo(game), put_away(game)

The events say what to sound, say and animate; a move that is not allowed gives none. Draw from
`game.grid`, `game.selection` and `face(card)`, and call `game.pass_time(ticks)` while it is shown.
`handy_action(game)` picks the handy button's job. The daily `Puzzle` is a `Board` too, with the
moves `tap_puzzle` and `hint_puzzle`.
"""

from .board import Board
from .cards import Card, Color, Difficulty, Face, Shape, card_with, face, is_group
from .daily import (
    HINT_SECONDS,
    PUZZLE_GROUPS,
    Puzzle,
    by_day,
    hint_puzzle,
    longest_streak,
    puzzle_of,
    streak,
    tap_puzzle,
)
from .events import Ended, Event, Found, Grouped, Hinted, Mismatched, Toggled, Undone
from .game import DEAL_NUMBERS, Game, HandyAction, Phase, deal, handy_action
from .moves import hint, put_away, tap, undo
from .solver import NEVER, last_chance
from .statistics import Tally
