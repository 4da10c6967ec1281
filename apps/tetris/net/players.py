"""Who sits in a party: how many, at which device, and under names that are safe to show."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from device import STANDARD

from ..profiles.results import LONGEST_NAME
from ..profiles.roster import normalize_name
from ..rules import Computer, GameType, Person, seat_counts

HOST_DEVICE = 0
FEWEST_SEATS, MOST_SEATS = min(seat_counts(GameType.PARTY)), max(seat_counts(GameType.PARTY))
MOST_PEOPLE = 2  # at one device

Device = Annotated[int, Meta(ge=0, lt=2**31)]  # The host numbers its guests, each number once.

_PLACEHOLDER = "?"
_NUMBER_AT_END = re.compile(r" [0-9]+\Z")


class Player(msgspec.Struct, frozen=True):
    name: Annotated[str, Meta(max_length=32)]  # as it is sent; `safe_name` cuts it further
    is_computer: bool
    device: Device = HOST_DEVICE


def suit_one_device(players: Sequence[Player]) -> bool:
    people = sum(not player.is_computer for player in players)
    return 1 <= people <= MOST_PEOPLE and len(players) <= MOST_SEATS


def as_players(occupants: Sequence[Person | Computer]) -> tuple[Player, ...]:
    players = tuple(Player(safe_name(each.name), isinstance(each, Computer)) for each in occupants)
    if not suit_one_device(players):
        raise ValueError(f"a device brings one or two people, and at most {MOST_SEATS} players")
    return players


def safe_name(name: str) -> str:
    """Characters without a glyph all look alike, so they are made alike."""
    shown = (
        c if c.isprintable() and STANDARD.covers(c) else _PLACEHOLDER for c in normalize_name(name)
    )
    return "".join(shown)[:LONGEST_NAME].rstrip() or _PLACEHOLDER


def party_names(players: Sequence[Player]) -> tuple[Player, ...]:
    """People who share a name all get a letter, so that none sees theirs on another's seat."""
    bearers = Counter(safe_name(one.name).casefold() for one in players)
    taken = set(bearers)

    def lettered(one: Player) -> Player:
        name = safe_name(one.name)
        if one.is_computer or bearers[name.casefold()] == 1:
            return one
        variants = (_with_suffix(name, letter) for letter in ascii_uppercase)
        name = next(variant for variant in variants if variant.casefold() not in taken)
        taken.add(name.casefold())
        return replace(one, name=name)

    return with_distinct_names(map(lettered, players))


def with_distinct_names(players: Iterable[Player]) -> tuple[Player, ...]:
    """A second "Ann" becomes "Ann 2", and a second "Computer 1" becomes "Computer 2"."""
    named: dict[str, Player] = {}
    for player in players:
        name = safe_name(player.name)
        stem, number = _NUMBER_AT_END.sub("", name), 1
        while name.casefold() in named:
            number += 1
            name = _with_suffix(stem, str(number))
        named[name.casefold()] = replace(player, name=name)
    return tuple(named.values())


def _with_suffix(stem: str, suffix: str) -> str:
    return f"{stem[: LONGEST_NAME - len(suffix) - 1].rstrip()} {suffix}"
