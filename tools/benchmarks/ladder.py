"""Whether each computer level beats the levels below it, in real Vs Computer matches."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean

import click

from apps.tetris.computer import ComputerPlayer, computer_players
from apps.tetris.computer.player import stones_entered
from apps.tetris.rules import Cleared, Computer, GameType, Match, Person, new_match
from device import TICKS_PER_SECOND

from .opponents import Opponent, ksirtet, slow_and_tidy
from .reporting import progress

Side = int | Callable[[int], Opponent]  # a level, or what makes an opponent for a seat

_PAIRS: list[tuple[Side, Side]] = [
    (21, 1),
    (40, 20),
    (60, 40),
    (80, 60),
    (99, 79),
    (99, ksirtet),
    (slow_and_tidy, 1),
]
_SOLO_LEVELS = (1, 20, 40, 60, 80, 99)
_SOLO_TICKS = 3 * 60 * TICKS_PER_SECOND
_MATCHES_PER_SOLO_GAME = 10
_BIG_CLEAR = 3


def duel(sides: Sequence[Side], seed: int) -> Match:
    """A finished match between these two, seated in this order."""
    occupants = [Computer("", side) if isinstance(side, int) else Person("") for side in sides]
    match = new_match(GameType.VS_COMPUTER, occupants, seed)
    players: list[ComputerPlayer | Opponent] = [*computer_players(match, seed)]
    players += [side(seat) for seat, side in enumerate(sides) if not isinstance(side, int)]
    while not match.over:
        for player in players:
            player.tick(match)
        match.tick()
    return match


def _report_pair(favourite: Side, other: Side, games: int) -> str:
    label = f"{_name(favourite)} against {_name(other)}"
    wins, seconds = 0, []
    for seed in progress(range(1, games + 1), label):
        seat = seed % 2  # they take turns at each seat
        match = duel((other, favourite) if seat else (favourite, other), seed)
        wins += match.winner == seat
        seconds.append(match.ticks / TICKS_PER_SECOND)
    return f"{label}: {wins} wins in {games}, {fmean(seconds):.0f} s a match"


def _report_solo(level: int, games: int) -> str:
    label = f"{_name(level)} alone"
    rows: Counter[bool] = Counter()
    stones = ticks = lost = 0
    for seed in progress(range(1, games + 1), label):
        match = new_match(GameType.CLASSIC, [Computer("", level)], seed)
        (player,) = computer_players(match, seed)
        while not match.over and match.ticks < _SOLO_TICKS:
            for event in player.tick(match) + match.tick():
                if isinstance(event, Cleared):
                    rows[len(event.rows) >= _BIG_CLEAR] += len(event.rows)
        stones += stones_entered(match.seats[0].board)
        ticks += match.ticks
        lost += match.over
    return (
        f"{label}: {stones * TICKS_PER_SECOND / ticks:.2f} stones a second, "
        f"{rows[True] / (rows.total() or 1):.0%} of {rows.total():,} rows in threes and fours, "
        f"topped out in {lost} of {games}"
    )


def _name(side: Side) -> str:
    return f"level {side}" if isinstance(side, int) else side.__name__.replace("_", " ")


@click.command()
@click.option("--games", type=click.IntRange(min=1), default=100, help="Matches for each pair.")
def command(games: int) -> None:
    """Wins between levels and against two reference opponents, then three-minute games alone."""
    for favourite, other in _PAIRS:
        click.echo(_report_pair(favourite, other, games))
    for level in _SOLO_LEVELS:
        click.echo(_report_solo(level, max(1, games // _MATCHES_PER_SOLO_GAME)))
