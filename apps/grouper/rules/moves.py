"""The player's moves in a game. One that is not allowed now changes nothing."""

from .dealer import cards_on, refill
from .events import Ended, Event, Grouped, Undone
from .game import Game, HandyAction, Layout, Phase, handy_action
from .solver import can_clear

GROUP_POINTS = 5
WIN_POINTS = 15
HINT_POINTS = -2
UNDO_POINTS = -7


def tap(game: Game, place: int) -> list[Event]:
    event = game.tap(place)
    if not isinstance(event, Grouped):
        return [event] if event else []
    game.history.append(Layout(tuple(game.grid), tuple(game.deck)))
    _score(game, GROUP_POINTS)
    refill(game.grid, game.deck, event.places)
    if game.groups():
        return [event]
    if cards_on(game.grid):
        game.phase = Phase.STUCK
        return [event, Ended(won=False)]
    game.phase = Phase.WON
    _score(game, WIN_POINTS)
    return [event, Ended(won=True)]


def hint(game: Game) -> list[Event]:
    """Once the deck is empty, a group that keeps a win possible comes first."""
    if handy_action(game) is not HandyAction.HINT:
        return []
    _score(game, HINT_POINTS)
    cards = frozenset(cards_on(game.grid))
    return [game.point_into(game.groups(), lambda g: not game.deck and can_clear(cards - {*g}))]


def undo(game: Game) -> list[Event]:
    if not game.can_undo:
        return []
    game.reopened |= game.phase is Phase.STUCK
    before = game.history.pop()
    game.grid, game.deck = list(before.grid), list(before.deck)
    game.phase, game.last_chance = Phase.PLAYING, None
    game.select([])
    _score(game, UNDO_POINTS)
    return [Undone()]


def put_away(game: Game) -> None:
    """Accepts the end of a game that has cards left."""
    if game.phase is Phase.STUCK:
        game.phase = Phase.PUT_AWAY
        game.grid = [None] * len(game.grid)
        game.deck = []


def _score(game: Game, points: int) -> None:
    game.score = max(0, game.score + points)
