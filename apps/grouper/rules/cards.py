"""The cards, the three decks, and what makes a group."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import product
from typing import Annotated, NamedTuple

import msgspec

GROUP_SIZE = 3


class Color(StrEnum):
    WHITE = "white"
    GRAY = "gray"
    BLACK = "black"


class Shape(StrEnum):
    CIRCLE = "circle"
    ELLIPSE = "ellipse"
    PEANUT = "peanut"


class Face(NamedTuple):
    color: Color
    spots: int
    spot_color: Color
    shape: Shape


# A card is its index here, so each of its base-3 digits is one trait. Shape is the highest digit,
# which makes every deck a run of cards from 0. Saved games and numbered deals rely on this order.
_FACES = tuple(
    Face(color, spots, spot_color, shape)
    for shape, color, spots, spot_color in product(Shape, Color, (1, 2, 3), Color)
)

Card = Annotated[int, msgspec.Meta(ge=0, lt=len(_FACES))]
Group = tuple[Card, Card, Card]


class Difficulty(StrEnum):
    THIRD_GRADE = "third_grade"
    THINKER = "thinker"
    GENIUS = "genius"

    @property
    def deck_size(self) -> int:
        return {Difficulty.THIRD_GRADE: 27, Difficulty.THINKER: 54, Difficulty.GENIUS: 81}[self]

    @property
    def grid_size(self) -> int:
        return {Difficulty.THIRD_GRADE: 9, Difficulty.THINKER: 12, Difficulty.GENIUS: 15}[self]


def face(card: Card) -> Face:
    return _FACES[card]


def card_with(traits: Face) -> Card:
    return _FACES.index(traits)


def completion(first: Card, second: Card) -> Card:
    """The one card that makes a group with these two."""
    # Three digits are all the same or all different exactly when their sum is a multiple of 3.
    return (
        -(first + second) % 3
        + -(first // 3 + second // 3) % 3 * 3
        + -(first // 9 + second // 9) % 3 * 9
        + -(first // 27 + second // 27) % 3 * 27
    )


def is_group(cards: Sequence[Card]) -> bool:
    return len(set(cards)) == len(cards) == GROUP_SIZE and completion(*cards[:2]) == cards[2]


def groups_among(cards: Sequence[Card]) -> Iterator[Group]:
    """Every group once, with groups and their cards in the order of `cards`."""
    position = {card: index for index, card in enumerate(cards)}
    for index, first in enumerate(cards):
        thirds = _completions(first)
        for later, second in enumerate(cards[index + 1 :], start=index + 1):
            if position.get(thirds[second], -1) > later:
                yield first, second, thirds[second]


@cache
def _completions(first: Card) -> bytes:
    """The searches for a win and for a daily puzzle spend most of their time on these."""
    return bytes(completion(first, second) for second in range(len(_FACES)))
