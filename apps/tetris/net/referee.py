"""The host's part in one match: it checks what the guests report, and acts on it."""

from collections.abc import Callable, Sequence

from . import messages as m
from .garbage_router import GarbageRouter
from .messages import Message, require
from .replica import MatchReplica


class Referee:
    def __init__(self, replica: MatchReplica, send: Callable[[int, Message], None]) -> None:
        """`send(device, message)` sends a message to one guest."""
        self.replica = replica
        self.router = GarbageRouter(replica.match, self._send_garbage)
        self._send = send
        board = replica.match.seats[0].board  # Every well starts as the host's does.
        self._opening = list(board.well.rows), board.falling
        self._have_played: set[int] = set()  # devices
        self._absent_seats: set[int] = set()

    @property
    def is_unplayed(self) -> bool:
        """Whether all but one seat went before their stones had moved."""
        return len(self.replica.devices) - len(self._absent_seats) == 1

    def handle(self, device: int, message: m.InMatch) -> None:
        match message:
            case m.Picture(seat=seat):
                self._require_own(device, seat)
                if (message.rows, message.falling) != self._opening:
                    self._have_played.add(device)
                self.replica.mirror(message)
            case m.Attack(seat=seat, rows=rows):
                self._require_own(device, seat)
                self.router.deliver(seat, rows)
            case m.Taken(seat=seat):
                self._require_own(device, seat)
                self.router.confirm(seat)
            case m.Out(seats=seats):
                self._require_own(device, *seats)
                self._have_played.add(device)
                self._eliminate(seats)

    def forfeit(self, device: int) -> None:
        if not self.replica.match.over:
            seats = self.replica.seats_of(device)
            self._eliminate(seats)
            if device not in self._have_played:
                self._absent_seats.update(seats)

    def unresponsive_devices(self) -> list[int]:
        return [self.replica.devices[seat] for seat in self.router.unresponsive_seats()]

    def _require_own(self, device: int, *seats: int) -> None:
        replica = self.replica
        living = {seat for seat in replica.seats_of(device) if replica.match.seats[seat].alive}
        require(living.issuperset(seats), "a guest speaks only for its own living seats")

    def _eliminate(self, seats: Sequence[int]) -> None:
        # Eliminate them all first, so that no garbage is redirected from one of them to another.
        for seat in seats:
            self.replica.eliminate(seat)
        for seat in seats:
            self.router.redirect(seat)

    def _send_garbage(self, seat: int, rows: tuple[int, ...]) -> None:
        self._send(self.replica.devices[seat], m.Garbage(self.replica.number, seat, rows))
