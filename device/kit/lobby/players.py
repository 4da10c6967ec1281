"""Who sits in a party, under names that are safe to show."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ...graphics.font import STANDARD

HOST = 0  # The host's number. It numbers its guests from 1, and uses no number twice.
MOST_SEATS = 6
LONGEST_NAME = 12

Device = Annotated[int, Meta(ge=0, lt=2**31)]

_PLACEHOLDER = "?"
_NUMBER_AT_END = re.compile(r" [0-9]+\Z")


class Player(msgspec.Struct, frozen=True):
    name: Annotated[str, Meta(max_length=32)]  # As it is sent; `safe_name` cuts it further.
    is_computer: bool = False
    device: Device = HOST
    wins: Annotated[int, Meta(ge=0, lt=2**31)] = 0


def seats_of(device: int, players: Sequence[Player]) -> list[int]:
    return [seat for seat, player in enumerate(players) if player.device == device]


def with_wins(players: Sequence[Player], earlier: Sequence[Player]) -> tuple[Player, ...]:
    """The players with their earlier wins. With a newcomer, all start from zero."""

    def identities(group: Sequence[Player]) -> list[tuple[int, int, bool]]:
        # A name is no key, as it changes when a namesake leaves.
        return [
            (one.device, seat - seats_of(one.device, group)[0], one.is_computer)
            for seat, one in enumerate(group)
        ]

    wins = dict(zip(identities(earlier), (one.wins for one in earlier), strict=True))
    keys = identities(players)
    if not wins.keys() >= set(keys):
        return tuple(players)
    return tuple(replace(one, wins=wins[key]) for one, key in zip(players, keys, strict=True))


@lru_cache(maxsize=64)  # A host names its seats in every tick.
def safe_name(name: str) -> str:
    """Characters without a glyph all look alike, so they are made alike."""
    plain = unicodedata.normalize("NFC", " ".join(name.split()))
    shown = (c if c.isprintable() and STANDARD.covers(c) else _PLACEHOLDER for c in plain)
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
