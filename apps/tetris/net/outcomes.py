"""The stages and events that a party reports to the app."""

from enum import Enum, StrEnum, auto

import msgspec

from ..rules import Computer, Match, Person
from .players import Player


class Stage(Enum):
    OPENING = auto()  # not yet listening, or not yet let in
    LOBBY = auto()  # before and between matches
    PLAYING = auto()
    CLOSED = auto()


class Reason(StrEnum):
    """Why a party closed on this device, or why a guest is gone."""

    # Listening or connecting failed. All but the last are the causes of `LinkFailed`.
    NO_NETWORK = "no network"
    PORT_IN_USE = "port in use"
    BAD_ADDRESS = "bad address"
    UNKNOWN_HOST = "unknown host"
    REFUSED = "refused"
    UNREACHABLE = "unreachable"
    TIMED_OUT = "timed out"

    # The host turned this device away.
    OTHER_VERSION = "other version"
    WRONG_CODE = "wrong code"
    LOCKED_OUT = "locked out"
    MATCH_IN_PROGRESS = "match in progress"
    LOBBY_FULL = "lobby full"

    # What became of a guest: of another in `Dropped`, of this device in `Closed`.
    LEFT = "left"
    REMOVED = "removed"
    SILENT = "silent"
    BROKE_PROTOCOL = "broke protocol"

    # What became of the host.
    HOST_LEFT = "host left"  # it closed the connection
    LOST_HOST = "lost host"  # it was silent for ten seconds, or the way to it failed
    BAD_HOST = "bad host"  # it broke the protocol, or is some other program

    LOST_NETWORK = "lost network"  # this device was the host, and its link failed


DEPARTURES = frozenset({Reason.LEFT, Reason.REMOVED, Reason.SILENT, Reason.BROKE_PROTOCOL})


class Result(msgspec.Struct, frozen=True):
    winner: str | None  # None after a draw


class Joined(msgspec.Struct, frozen=True):
    names: tuple[str, ...]


class Dropped(msgspec.Struct, frozen=True):
    """Another device is gone with its players, and the party goes on."""

    names: tuple[str, ...]
    reason: Reason  # one of DEPARTURES


class PortTaken(msgspec.Struct, frozen=True):
    """The host listens on another port than this, so guests must type the port too."""

    port: int


class Started(msgspec.Struct, frozen=True):
    """There is a new match. After a stall it may be over already, and another may follow."""

    match: Match
    seed: int
    players: tuple[Player, ...]  # by seat
    own_seats: dict[int, Person | Computer]


class CalledOff(msgspec.Struct, frozen=True):
    """All the host's opponents went before they had played, so the match has no result."""


class Closed(msgspec.Struct, frozen=True):
    """The party is over for this device, and not by its own `leave`."""

    reason: Reason


PartyEvent = Joined | Dropped | PortTaken | Started | CalledOff | Closed
