"""The player's moves, and what each does to a game."""

from typing import assert_never

import msgspec

from .dealer import cards_on, refill
from .events import Ended, Event, Grouped, Undone
from .game import Game, HandyAction, Layout, Phase, handy_action
from .hints import choose_hint

GROUP_POINTS = 5
WIN_POINTS = 15
HINT_POINTS = -2
UNDO_POINTS = -7


class Tap(msgspec.Struct, frozen=True):
    place: int


class AskHint(msgspec.Struct, frozen=True):
    """Pay for a pointer at one card."""


class Undo(msgspec.Struct, frozen=True):
    """Pay to put the last group back."""


class PutAway(msgspec.Struct, frozen=True):
    """Accept the end of a game that has cards left."""


Move = Tap | AskHint | Undo | PutAway


def apply(game: Game, move: Move) -> list[Event]:
    """Make a move. One that is not allowed now changes nothing."""
    match move:
        case Tap(place):
            return _tap(game, place)
        case AskHint():
            return _hint(game)
        case Undo():
            return _undo(game)
        case PutAway():
            _put_away(game)
            return []
        case _:
            assert_never(move)


def _tap(game: Game, place: int) -> list[Event]:
    event = game.tap(place)
    if isinstance(event, Grouped):
        return _take_group(game, event)
    return [event] if event else []


def _take_group(game: Game, grouped: Grouped) -> list[Event]:
    game.history.append(Layout(tuple(game.grid), tuple(game.deck)))
    _score(game, GROUP_POINTS)
    refill(game.grid, game.deck, grouped.places)
    if game.groups():
        return [grouped]
    if cards_on(game.grid):
        game.phase = Phase.STUCK
        return [grouped, Ended(won=False)]
    game.phase = Phase.WON
    _score(game, WIN_POINTS)
    return [grouped, Ended(won=True)]


def _hint(game: Game) -> list[Event]:
    if handy_action(game) is not HandyAction.HINT:
        return []
    _score(game, HINT_POINTS)
    return [choose_hint(game)]


def _undo(game: Game) -> list[Event]:
    if not game.can_undo:
        return []
    undone = Undone(reopened=game.phase is Phase.STUCK)
    before = game.history.pop()
    game.grid, game.deck = list(before.grid), list(before.deck)
    game.phase, game.last_chance = Phase.PLAYING, None
    game.reopened |= undone.reopened
    game.select([])
    _score(game, UNDO_POINTS)
    return [undone]


def _put_away(game: Game) -> None:
    if game.phase is Phase.STUCK:
        game.phase = Phase.PUT_AWAY
        game.grid = [None] * len(game.grid)
        game.deck = []


def _score(game: Game, points: int) -> None:
    game.score = max(0, game.score + points)
