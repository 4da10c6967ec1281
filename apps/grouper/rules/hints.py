"""Which card a hint points at."""

from collections.abc import Callable

from .board import Board
from .cards import Group
from .dealer import cards_on
from .events import Hinted
from .game import Game
from .solver import can_clear


def choose_hint(game: Game) -> Hinted:
    """Once the deck is empty, a group that keeps a win possible comes first."""
    cards = frozenset(cards_on(game.grid))
    return point_into(
        game, game.groups(), lambda group: not game.deck and can_clear(cards.difference(group))
    )


def point_into(
    board: Board, groups: list[Group], prefer: Callable[[Group], bool] | None = None
) -> Hinted:
    """The next card of a group. Asking again before selecting moves on through that group."""
    selected = set(board.selected_cards)
    continuations = [group for group in groups if selected.issubset(group)]
    candidates = continuations or groups
    group = next(filter(prefer, candidates), candidates[0])
    missing = [card for card in group if card not in selected]
    card = missing[board.hints_on_selection % len(missing)]
    board.hints_on_selection += 1
    return Hinted(board.grid.index(card), leads_nowhere=not continuations)
