"""The display text for the values in the rules."""

from collections.abc import Iterable

from device import TICKS_PER_SECOND, Text, _, plural

from .art.patterns import GrayPattern
from .rules import NEVER, Card, Color, Difficulty, Shape, face

DIFFICULTIES = {
    Difficulty.THIRD_GRADE: _("Passed 3rd Grade"),
    Difficulty.THINKER: _("The Thinker"),
    Difficulty.GENIUS: _("Analytical Genius"),
}

PATTERNS = {
    GrayPattern.CHECKS: _("Checks"),
    GrayPattern.STRIPES: _("Stripes"),
    GrayPattern.COLUMNS: _("Columns"),
    GrayPattern.TWILL: _("Twill"),
    GrayPattern.TILES: _("Tiles"),
    GrayPattern.ZIGZAG: _("Zigzag"),
    GrayPattern.BRICKS: _("Bricks"),
}

# In the order of the fields of `Face`.
TRAITS = _("Card color:"), _("Spot count:"), _("Spot color:"), _("Spot shape:")

TRAIT_VALUES = {
    Color.WHITE: _("white"),
    Color.GRAY: _("gray"),
    Color.BLACK: _("black"),
    1: _("one"),
    2: _("two"),
    3: _("three"),
    Shape.CIRCLE: _("circle"),
    Shape.ELLIPSE: _("ellipse"),
    Shape.PEANUT: _("peanut"),
}

# Whole phrases, since in other languages the ending of a color depends on its noun.
_ONE_SPOT = {
    (Color.WHITE, Shape.CIRCLE): _("one white circle"),
    (Color.WHITE, Shape.ELLIPSE): _("one white ellipse"),
    (Color.WHITE, Shape.PEANUT): _("one white peanut"),
    (Color.GRAY, Shape.CIRCLE): _("one gray circle"),
    (Color.GRAY, Shape.ELLIPSE): _("one gray ellipse"),
    (Color.GRAY, Shape.PEANUT): _("one gray peanut"),
    (Color.BLACK, Shape.CIRCLE): _("one black circle"),
    (Color.BLACK, Shape.ELLIPSE): _("one black ellipse"),
    (Color.BLACK, Shape.PEANUT): _("one black peanut"),
}
_SHAPES = {Shape.CIRCLE: _("circles"), Shape.ELLIPSE: _("ellipses"), Shape.PEANUT: _("peanuts")}


def card_name(card: Card) -> Text:
    color, count, spot_color, shape = face(card)
    number, shapes = TRAIT_VALUES[count], _SHAPES[shape]
    several = {
        Color.WHITE: _("{count} white {shapes}", count=number, shapes=shapes),
        Color.GRAY: _("{count} gray {shapes}", count=number, shapes=shapes),
        Color.BLACK: _("{count} black {shapes}", count=number, shapes=shapes),
    }
    spots = _ONE_SPOT[spot_color, shape] if count == 1 else several[spot_color]
    return _("{spots} on {color}", spots=spots, color=TRAIT_VALUES[color])


def listing(name: Text, parts: Iterable[Text]) -> Text:
    """A name and its three parts, for a screen reader."""
    a, b, c = parts
    return _("{name}: {first}; {second}; {third}", name=name, first=a, second=b, third=c)


def outlook(last_chance: int | None) -> Text:
    """Whether a lost game could have been won."""
    if last_chance is None:
        return _("Checking whether a win was possible...")
    if last_chance == NEVER:
        return _("No win was possible with this deal.")
    return plural(
        "A win was possible {n} group back.",
        "A win was possible {n} groups back.",
        n=last_chance,
    )


def short_outlook(last_chance: int | None) -> Text:
    if last_chance is None:
        return _("Was a win possible?")
    if last_chance == NEVER:
        return _("No win was possible.")
    return plural("Win lost {n} group ago", "Win lost {n} groups ago", n=last_chance)


def duration(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
