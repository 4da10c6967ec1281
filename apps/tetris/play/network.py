"""This device's part in a network party, from the lobby through any number of matches."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from device import Text

from ..computer import computer_players
from ..net import Host, Party, Player, Started
from ..saved import Game


class _Identity(NamedTuple):
    """A player from one match to the next. A name is no key, as it changes when guests leave."""

    device: int
    place: int  # among the players of that device
    is_computer: bool


class Network:
    def __init__(self, party: Party) -> None:
        self.party = party
        self.notice: Text | None = None  # the latest, for the lobby
        self._last_players: list[_Identity] = []  # in the last match, by seat
        self._victories: list[int] = []  # That match's own list, to which its result is added.

    @property
    def host(self) -> Host | None:
        """The party, if this device hosts it."""
        return self.party if isinstance(self.party, Host) else None

    def begin_game(self, started: Started) -> Game:
        """Victories add up until a new player joins, whose device does not know the counts."""
        earlier = dict(zip(self._last_players, self._victories, strict=True))
        self._last_players = _identities(started.players)
        if not earlier.keys() >= set(self._last_players):
            earlier = {}
        self._victories = [earlier.get(player, 0) for player in self._last_players]
        self.notice = None
        return Game(
            started.match,
            computers=computer_players(started.match, started.seed),
            victories=self._victories,
            own_names={seat: one.name for seat, one in started.own_seats.items()},
        )


def _identities(players: Sequence[Player]) -> list[_Identity]:
    return [
        _Identity(device, place, player.is_computer)
        for device, its_players in groupby(players, key=lambda player: player.device)
        for place, player in enumerate(its_players)
    ]
