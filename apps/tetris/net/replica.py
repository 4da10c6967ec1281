"""One device's copy of a network match: who runs each well, and what was last sent about it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..rules import Computer, Event, GameType, Occupant, Person, Remote, new_match
from .messages import Out, Picture, Start
from .players import Player

PICTURE_TICKS = 3


class MatchReplica:
    def __init__(
        self,
        start: Start,
        players: Sequence[Player],
        own_seats: dict[int, Person | Computer],
        *,
        referee: bool,
    ) -> None:
        occupants: list[Occupant] = [
            replace(own_seats[seat], name=player.name) if seat in own_seats else Remote(player.name)
            for seat, player in enumerate(players)
        ]
        self.match = new_match(
            GameType.PARTY, occupants, start.seed, bag=start.bag, referee=referee
        )
        self.number = start.number
        self.devices = [player.device for player in players]
        self.events: list[Event] = []  # caused by other devices, and not yet relayed
        self._pictures: dict[int, Picture] = {}
        self._reported_out: set[int] = set()
        self._ticks_since_pictures = PICTURE_TICKS

    def seats_of(self, device: int) -> list[int]:
        return [seat for seat, owner in enumerate(self.devices) if owner == device]

    def mirror(self, picture: Picture) -> None:
        seat = self.match.seats[picture.seat]
        if not seat.alive:
            return
        seat.board.well.rows = picture.rows
        seat.board.falling = picture.falling
        seat.board.upcoming = picture.upcoming
        seat.board.garbage = list(picture.garbage)
        seat.tally.lines = picture.lines
        seat.tally.level = self.match.levels.level(self.match.ticks, picture.lines)

    def eliminate(self, seat: int) -> None:
        self.events += self.match.top_out(seat)

    def changes(self, seats: Sequence[int], ticks: int) -> Iterator[Picture | Out]:
        """The unsent messages for these seats. A well's last picture precedes its top-out."""
        unreported = [seat for seat in seats if seat not in self._reported_out]
        out = tuple(seat for seat in unreported if not self.match.seats[seat].alive)
        self._ticks_since_pictures += ticks
        if out or self.match.over or self._ticks_since_pictures >= PICTURE_TICKS:
            self._ticks_since_pictures = 0
            for seat in unreported:
                if (picture := self._picture(seat)) != self._pictures.get(seat):
                    self._pictures[seat] = picture
                    yield picture
        if out:
            self._reported_out.update(out)
            yield Out(self.number, out)

    def _picture(self, seat: int) -> Picture:
        board, tally = self.match.seats[seat].board, self.match.seats[seat].tally
        rows, garbage = list(board.well.rows), tuple(board.garbage)
        return Picture(self.number, seat, rows, board.falling, board.upcoming, garbage, tally.lines)
