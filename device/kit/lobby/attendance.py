"""This device's time in a party: how it begins, resumes at a launch, and ends."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from ...core.events import Discovered, LinkEvent, OpenHost
from ...core.text import Text, _
from . import messages as m
from .guest import Guest
from .host import Host
from .join_gate import normalize_code
from .member import DEFAULT_PORT, Game
from .party import Hosting, Party, Visiting
from .players import seats_of
from .reasons import ALERTS, NOTICES, Reason

_STAMP_EVERY = timedelta(seconds=10)
_EXPIRY = timedelta(seconds=150)  # By then the others have stopped waiting.
_MISHAPS = Reason.ABSENT, Reason.HOST_ABSENT, Reason.LOST_NETWORK


class Attendance:
    def __init__(self, app: Game, codec: m.Codec, party: Party) -> None:
        self.party = party
        self.member: Host | Guest | None = None
        self.open_hosts: Sequence[OpenHost] = ()
        self.lost_visit = "", ""  # The address and code of a party that may still be there.
        self._app = app
        self._codec = codec
        self._farewell: Text | None = None
        state = party.membership
        is_fresh = party.active_at is not None and abs(app.now - party.active_at) < _EXPIRY
        if is_fresh and isinstance(state, Hosting) and state.entropy is not None:
            self.member = Host(app, codec, party, state)
        elif is_fresh and isinstance(state, Visiting) and state.players:
            self.member = Guest(app, codec, party, state)
        else:
            party.membership = party.match = party.active_at = None

    @property
    def host(self) -> Host | None:
        return self.member if isinstance(self.member, Host) else None

    @property
    def is_connecting(self) -> bool:
        return isinstance(self.member, Guest) and not self.member.is_open

    @property
    def awaited(self) -> list[str]:
        """The first name of each device that is away."""
        if self.member is None:
            return []
        players = self.member.state.players
        firsts = (seats_of(device, players)[:1] for device in self.member.away)
        return [players[seat].name for first in firsts for seat in first]

    @property
    def notice(self) -> Text | None:
        if self.member is None:
            return self._farewell
        if self.member.is_offline:
            return _("Reconnecting...")
        return _("{name} is away", name=self.awaited[0]) if self.awaited else self.member.notice

    def begin_hosting(self) -> None:
        self.leave()
        self.party.membership = state = Hosting(port=DEFAULT_PORT)
        self.member = host = Host(self._app, self._codec, self.party, state)
        host.update()
        host.listen()

    def begin_joining(self, address: str, code: str) -> None:
        self.leave()
        self.lost_visit = "", ""
        self.party.membership = state = Visiting(address=address, code=normalize_code(code))
        self.member = guest = Guest(self._app, self._codec, self.party, state)
        guest.call()

    def leave(self) -> None:
        """Also ends the search for hosts."""
        if self.member:
            self.member.say_goodbye()
        self._app.link.close()
        self._forget()
        self.party.match = None

    def on_link(self, event: LinkEvent) -> Reason | None:
        """Returns the reason, if this has ended the party."""
        if isinstance(event, Discovered):
            self.open_hosts = event.hosts
        elif self.member:
            self.member.on_link(event)
        return self._settle()

    def advance(self, ticks: int) -> Reason | None:
        if self.member:
            self.member.advance(ticks)
        return self._settle()

    def _settle(self) -> Reason | None:
        if (member := self.member) is None:
            return None
        if member.ended:
            self._end(member, member.ended)
        elif abs(self._app.now - (self.party.active_at or datetime.min)) >= _STAMP_EVERY:
            self.party.active_at = self._app.now
        return member.ended

    def _end(self, member: Host | Guest, reason: Reason) -> None:
        member.call_off()
        if isinstance(member, Guest) and reason in _MISHAPS:
            self.lost_visit = member.state.address, member.state.code
        self._forget()
        if member.is_explained and not member.is_open:
            return  # Closing the link would have the system explain the next failure too.
        self._app.link.close()
        if (match := self.party.match) and match.is_shown:
            self._farewell = NOTICES.get(reason, NOTICES[Reason.ABSENT])
        if not (self._farewell and reason in NOTICES):
            self._app.alert(ALERTS[reason], title=_("Network"))

    def _forget(self) -> None:
        self.member = self._farewell = self.party.membership = self.party.active_at = None
        self.open_hosts = ()
