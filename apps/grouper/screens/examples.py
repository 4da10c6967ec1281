"""The cards that illustrate the rules."""

from functools import partial

from device import Picture

from ..art.cards import SMALL_CARD, draw_cards
from ..art.patterns import GrayPattern
from ..rules import Card, Color, Face, Shape, card_with

Trio = tuple[Card, ...]


def _trio(*faces: str) -> Trio:
    return tuple(
        card_with(Face(Color(color), int(spots), Color(spot_color), Shape(shape)))
        for color, spots, spot_color, shape in map(str.split, faces)
    )


EASY_GROUP = _trio("white 1 black circle", "gray 2 white circle", "black 3 gray circle")
ONE_DIFFERS = _trio("white 1 black circle", "white 2 black circle", "white 3 black circle")
ALL_DIFFER = _trio("white 1 black circle", "gray 2 white ellipse", "black 3 gray peanut")
NO_GROUP = _trio("gray 1 white ellipse", "gray 2 white ellipse", "black 3 white ellipse")
GRAYS = _trio("white 2 gray ellipse", "gray 3 gray circle", "gray 1 black peanut")


def picture_of(cards: Trio, pattern: GrayPattern) -> Picture:
    draw = partial(draw_cards, cards=cards, size=SMALL_CARD, pattern=pattern)
    return Picture(draw, size=(0, SMALL_CARD.height))
