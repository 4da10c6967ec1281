"""Whether a game could have been won, with the same dealer and the deck's order known."""

from collections.abc import Generator, Iterator, Sequence
from itertools import groupby

from .cards import Card, Difficulty, completion, face, groups_among
from .dealer import cards_on, refill
from .game import Game, Layout

NEVER = 0
_POSITIONS_IN_A_SLICE = 24
_MOST_CARDS_TO_SPLIT = 18  # More nearly always split into groups, and take longer to try.

_Steps = Generator[None, None, bool]


def can_clear(cards: frozenset[Card]) -> bool:
    """Whether these cards split into groups with none left over."""
    if not cards:
        return True
    # Any one card must go in some group, so only its groups need trying.
    first, *others = sorted(cards)
    return any(
        can_clear(cards - {first, second, third})
        for second in others
        if (third := completion(first, second)) > second and third in cards
    )


def last_chance(game: Game) -> Iterator[int | None]:
    """Finds the fewest groups to put back for a win to be possible, or `NEVER`.

    The search is exact, so it can be long. It yields None after each slice of the work, which the
    caller spreads over time, and at last the answer.
    """
    search = _Search(game.difficulty)
    for back, layout in enumerate(game.history[::-1], start=1):
        if (yield from search.can_win(layout)):
            yield back
            return
    yield NEVER


class _Search:
    """Remembers lost positions, since the same groups in another order often lead to one again.

    Which card lies where matters only to the dealer's swaps, where it breaks ties. So a position
    that was lost without any tie is remembered for every arrangement of its cards.
    """

    def __init__(self, difficulty: Difficulty) -> None:
        self._difficulty = difficulty
        self._lost_as_laid: set[Layout] = set()
        self._lost: set[tuple[bytes, tuple[Card, ...]]] = set()
        self._positions = self._ties = 0
        self._clears: dict[bytes, bool] = {}

    def can_win(self, layout: Layout) -> _Steps:
        self._positions += 1
        if self._positions % _POSITIONS_IN_A_SLICE == 0:
            yield
        shown, ties = cards_on(layout.grid), self._ties
        position = bytes(sorted(shown)), layout.deck
        if position in self._lost or not self._may_clear([*shown, *layout.deck]):
            return False
        if not layout.deck:
            return True  # Every card is in view, so the groups can be taken in any order.
        if layout in self._lost_as_laid:
            self._ties += 1
            return False
        for group in groups_among(shown):
            grid, deck = list(layout.grid), list(layout.deck)
            self._ties += refill(grid, deck, [grid.index(card) for card in group])
            if (yield from self.can_win(Layout(tuple(grid), tuple(deck)))):
                return True
        if self._ties == ties:
            self._lost.add(position)
        else:
            self._lost_as_laid.add(layout)
        return False

    def _may_clear(self, cards: Sequence[Card]) -> bool:
        """False only if no order of dealing could win with these cards."""
        parts = [bytes(sorted(cards))]
        if self._difficulty is Difficulty.THINKER:  # With two shapes, no group mixes them.
            parts = [bytes(part) for _shape, part in groupby(parts[0], lambda c: face(c).shape)]
        for part in parts:
            if len(part) <= _MOST_CARDS_TO_SPLIT and part not in self._clears:
                self._clears[part] = can_clear(frozenset(part))
        return all(self._clears.get(part, True) for part in parts)
