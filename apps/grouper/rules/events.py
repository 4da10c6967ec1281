"""The events that a move causes, which the app turns into text, sound and animation."""

import msgspec

from .cards import Card


class Toggled(msgspec.Struct, frozen=True):
    place: int
    selected: bool


class Mismatched(msgspec.Struct, frozen=True):
    """The three selected cards are no group, and stay selected."""


class Grouped(msgspec.Struct, frozen=True):
    """A group was picked. In a game, its places already hold what was dealt after it."""

    places: tuple[int, ...]
    cards: tuple[Card, ...]


class Found(msgspec.Struct, frozen=True):
    """A group of the daily puzzle was picked."""

    index: int  # among those found
    again: bool


class Hinted(msgspec.Struct, frozen=True):
    place: int
    leads_nowhere: bool  # no group holds the selection, so the hint points into another


class Undone(msgspec.Struct, frozen=True):
    """The last group was put back."""


class Ended(msgspec.Struct, frozen=True):
    won: bool


Event = Toggled | Mismatched | Grouped | Found | Hinted | Undone | Ended
