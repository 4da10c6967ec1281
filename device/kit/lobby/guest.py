"""A device that joins a party, and calls again whenever it loses the host."""

from collections.abc import Collection

from ...core.events import Connected, Disconnected, LinkEvent, LinkFailed, Received
from ...core.text import _
from ...core.ticks import soonest
from . import messages as m
from .connection import GREETING_TICKS, Connection, State
from .member import DEFAULT_PORT, PATIENCE_TICKS, RETRY_TICKS, Game, Member
from .messages import Packet, ProtocolError, require
from .party import Match, Party, Visiting
from .players import HOST, with_distinct_names
from .reasons import Reason


class Guest(Member):
    """It answers the same questions as a `Host`, and is open once it has been let in."""

    state: Visiting

    def __init__(self, game: Game, codec: m.Codec, party: Party, state: Visiting) -> None:
        super().__init__(game, codec, party, state)
        self._host: Connection | None = None
        self._roster: m.Roster | None = None  # Once it has caught up on this connection.
        self._call_in = 0
        self._patience = PATIENCE_TICKS if self.is_open else GREETING_TICKS

    @property
    def is_open(self) -> bool:
        return self.state.token is not None and bool(self.state.players)

    @property
    def is_waiting(self) -> bool:
        return self._roster is None or self._roster.is_waiting

    @property
    def away(self) -> Collection[int]:
        return self._roster.away if self._roster else [HOST]

    def patience(self) -> int | None:
        return None if self._roster else self._patience

    def call(self) -> None:
        self._call_in = GREETING_TICKS
        self._link.connect(self.state.address, DEFAULT_PORT)

    def on_link(self, event: LinkEvent) -> None:
        host = self._host
        match event:
            case LinkFailed(cause, explained):
                self.is_offline, self.is_explained = cause == "no network", explained
                self._lose_host(Reason(cause))
            case Connected(peer) if host:
                self._link.drop(peer)
            case Connected(peer):
                self._greet(Connection(self._link, peer, State.AWAITING_WELCOME))
            case Received(peer, data) if host and host.peer == peer:
                try:
                    for message in host.receive(data):
                        self._handle(host, message)
                except ProtocolError:
                    self.ended = Reason.BAD_HOST
            case Disconnected(peer) if host and host.peer == peer:
                self._lose_host(Reason.REFUSED)

    def wake_in(self) -> int | None:
        return soonest(self._host.wake_in() if self._host else self._call_in, self.patience())

    def advance(self, ticks: int) -> None:
        if self._roster is None:
            self._patience -= ticks
        if self._patience <= 0:
            lost = Reason.LOST_NETWORK if self.is_offline else Reason.HOST_ABSENT
            self.ended = lost if self.is_open else Reason.TIMED_OUT
        elif self._host:
            self._host.advance(ticks)
            if self._host.is_silent:
                self._lose_host(Reason.TIMED_OUT)
        else:
            self._call_in -= ticks
            if self._call_in <= 0:
                self.call()

    def say(self, match: Match, packet: Packet) -> None:
        match.outbox.append(packet)
        self._send_outbox(match, first=len(match.outbox) - 1)

    def share(self, match: Match, packet: Packet) -> None:
        self._shared[packet.seat] = packet
        if self._host and not self.is_waiting:
            self._host.send(m.Share(match.key, packet))

    def say_goodbye(self) -> None:
        if self._host:
            self._host.send(m.Bye(Reason.LEFT))

    def _greet(self, host: Connection) -> None:
        state, self._host = self.state, host
        self.is_offline = self.is_explained = False
        host.send(m.Hello(m.VERSION, self._codec.game))
        if state.token is None:
            host.send(m.Join(state.code, self._party.own))
        else:
            host.send(m.Return(state.token, state.mark))

    def _lose_host(self, reason: Reason) -> None:
        if self._host:
            self._host.close()
        self._host = self._roster = None
        self._call_in = RETRY_TICKS
        if self.state.token is None:
            self.ended = reason

    def _handle(self, host: Connection, message: m.Message) -> None:
        match message:
            case m.Bye(reason):
                self.ended = reason
            case m.Welcome(device, token, mark):
                if mark != self.state.mark and self.running:
                    self.call_off()
                    self.notice = _("Match called off")
                self.state.device, self.state.token, self.state.mark = device, token, mark
            case m.Roster():
                self._take_roster(message)
            case m.Share(key, packet) if (match := self.running) and match.key == key:
                is_seat = packet.seat < len(match.players)
                require(is_seat and match.players[packet.seat].device != match.device, "own seat")
                self._game.on_message(packet.seat, self._codec.unpack(packet))
            case m.Start() | m.Said() | m.Gone() | m.Stop():
                self._apply(message)

    def _take_roster(self, roster: m.Roster) -> None:
        self._check_seats(roster.players)
        require(roster.players[0].device == HOST, "the host has the first seat")
        known = {player.device for player in self.state.players}
        # A well-behaved host has done this already, but a faulty one may not have.
        self.state.players = with_distinct_names(roster.players)
        if known and (newcomers := [one for one in self.state.players if one.device not in known]):
            self._welcome(newcomers[0].name)
        was_waiting, self._roster, self._patience = self.is_waiting, roster, PATIENCE_TICKS
        if was_waiting and (match := self.running):
            for packet in self._shared.values():
                self.share(match, packet)
            self._send_outbox(match, first=0)

    def _send_outbox(self, match: Match, first: int) -> None:
        """The host ignores what comes while it waits, so all is sent again afterwards."""
        if self._host and not self.is_waiting:
            said = match.said.get(match.device, 0)
            for number, packet in enumerate(match.outbox[first:], said + first):
                self._host.send(m.Say(match.key, number, packet))
