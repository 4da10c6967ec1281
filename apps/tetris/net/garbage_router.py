"""Routes garbage on the host. Each attack reaches one seat, even if its first target goes out."""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import NamedTuple

from ..rules import HEIGHT, Match
from .connection import SILENCE_TICKS
from .messages import require


class _PendingAttack(NamedTuple):
    sender: int
    rows: tuple[int, ...]
    sent_at: int


class GarbageRouter:
    def __init__(self, match: Match, send: Callable[[int, tuple[int, ...]], None]) -> None:
        """`send(seat, rows)` sends garbage to a remote seat."""
        self._match = match
        self._send = send
        self._unconfirmed: defaultdict[int, deque[_PendingAttack]] = defaultdict(deque)

    def deliver(self, sender: int, rows: tuple[int, ...]) -> None:
        target = self._match.next_living(sender)
        if target is None:
            return
        if self._match.seats[target].runs_here:
            self._match.receive_garbage(target, rows)
        elif len(self._unconfirmed[target]) < HEIGHT:  # No meter holds more.
            self._unconfirmed[target].append(_PendingAttack(sender, rows, self._match.ticks))
            self._send(target, rows)

    def confirm(self, seat: int) -> None:
        require(bool(self._unconfirmed[seat]), "no garbage was on its way")
        self._unconfirmed[seat].popleft()

    def redirect(self, seat: int) -> None:
        """Passes the unconfirmed attacks on a seat that is out to the next living seat."""
        for attack in self._unconfirmed.pop(seat, ()):
            self.deliver(attack.sender, attack.rows)

    def unresponsive_seats(self) -> list[int]:
        """Seats that have left an attack unconfirmed for too long, and so cannot be hit."""
        return [
            seat
            for seat, attacks in self._unconfirmed.items()
            if attacks and self._match.ticks - attacks[0].sent_at >= SILENCE_TICKS
        ]
