"""The dealer, who leaves a group on the grid whenever the unplayed cards hold one."""

from collections.abc import Sequence

from .cards import Card, Group, groups_among

Grid = list[Card | None]


def cards_on(grid: Sequence[Card | None]) -> list[Card]:
    return [card for card in grid if card is not None]


def refill(grid: Grid, deck: list[Card], places: Sequence[int]) -> bool:
    """Deal into these places from the front of the deck. With no deck left they become gaps.

    Returns whether a swap had to choose between equal groups, which goes by where the cards lie.
    """
    for place in places:
        grid[place] = deck.pop(0) if deck else None
    if any(groups_among(cards_on(grid))):
        return False
    nearest = _nearest_groups(cards_on(grid), deck)
    if not nearest:
        return False
    rescue = nearest[0]
    # Only cards of this deal go back: the player has already seen the others.
    spare = [(place, card) for place in places if (card := grid[place]) not in rescue]
    for wanted in rescue:
        if wanted in deck:
            place, returned = spare.pop()
            assert returned is not None  # a deal leaves gaps only when the deck is empty
            grid[place], deck[deck.index(wanted)] = wanted, returned
    return len(nearest) > 1


def _nearest_groups(shown: list[Card], deck: list[Card]) -> list[Group]:
    """The groups that need the fewest undealt cards, and of those the first in the deck."""
    depth = {card: index for index, card in enumerate(deck)}

    def distance(group: Group) -> tuple[int, list[int]]:
        depths = [depth[card] for card in group if card in depth]
        return len(depths), depths

    groups = list(groups_among(shown + deck))
    least = min(map(distance, groups), default=None)
    return [group for group in groups if distance(group) == least]
