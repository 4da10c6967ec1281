"""The device that others join. It keeps their seats, and writes the log."""

from collections.abc import Collection

from msgspec.structs import replace

from ...core.events import Disconnected, LinkEvent, LinkFailed, Listening, Received
from ...core.random import Random
from ...core.text import _
from ...core.ticks import soonest
from . import messages as m
from .connection import Connection
from .door import Door, turn_away
from .join_gate import new_code
from .member import DEFAULT_PORT, PATIENCE_TICKS, RETRY_TICKS, Game, Member
from .messages import Packet, ProtocolError, require
from .party import Hosting, Match, Party, Seated
from .players import HOST, party_names, seats_of, with_wins
from .reasons import Reason

LOG_SIZE = 2**16  # Characters.
SHARE_TICKS = 3

_ANY_PORT = 0


class Host(Member):
    state: Hosting

    def __init__(self, game: Game, codec: m.Codec, party: Party, state: Hosting) -> None:
        super().__init__(game, codec, party, state)
        self.addresses: tuple[str, ...] = ()  # Likeliest first; none while it is not listening.
        self._door = Door(self._link, codec.game)
        self._present: dict[int, Connection] = {}  # By device, as is the next.
        self._patience = {guest.device: PATIENCE_TICKS for guest in state.guests}
        self._unheard = set(self._patience)  # They may have seen more than was saved here.
        self._listen_in: int | None = 0
        self._listening_patience = PATIENCE_TICKS
        self._unshared: set[int] = set()  # Seats.
        self._share_in = 0
        self._roster: m.Roster | None = None  # As it was last sent.

    @property
    def is_open(self) -> bool:
        """Whether it has ever listened."""
        return self.state.entropy is not None

    @property
    def is_waiting(self) -> bool:
        """Whether the match stands still."""
        return any(map(self._is_needed, self._patience))

    @property
    def away(self) -> Collection[int]:
        """The devices that are awaited."""
        return self._patience.keys()

    def patience(self) -> int | None:
        """The ticks until it gives up waiting, if that is for this device to decide."""
        return soonest(
            *self._patience.values(), None if self.addresses else self._listening_patience
        )

    def listen(self) -> None:
        self._listen_in = None
        self._link.listen(self.state.port, self._party.own[0].name, resume=self.state.entropy)

    def start(self, seed: int) -> None:
        earlier = self._party.match.players if self._party.match else []
        key = self._game.random().below(m.SEEDS)
        self._log(m.Start(key, seed % m.SEEDS, with_wins(self.state.players, earlier)))
        self.update()

    def remove(self, device: int, reason: Reason) -> None:
        """A host that hears nobody may itself be the one that is away, so it must not win then."""
        if device in self._unheard or (
            device in self.away and self._is_needed(device) and not self._present
        ):
            self._log(m.Stop())
        if connection := self._present.pop(device, None):
            turn_away(connection, reason)
        self._patience.pop(device, None)
        self._unheard.discard(device)
        self.state.guests = [guest for guest in self.state.guests if guest.device != device]
        self._log(m.Gone(device, reason))
        self.update()

    def update(self) -> None:
        """Tells the guests of any change to the seats, and logs this device's own messages."""
        state = self.state
        if self.running:  # Nobody is renamed in mid-match.
            here = {HOST, *self._present, *self.away}
            state.players = tuple(player for player in state.players if player.device in here)
        else:
            guests = (player for guest in state.guests for player in guest.players)
            state.players = party_names([*self._party.own, *guests])
        if (roster := m.Roster(state.players, tuple(self.away), self.is_waiting)) != self._roster:
            self._roster = roster
            self._broadcast(roster)
        while (match := self.running) and match.outbox and not self.is_waiting:
            self._log(m.Said(match.outbox[0]))

    def on_link(self, event: LinkEvent) -> None:
        self._door.on_link(event)
        devices = {connection.peer: device for device, connection in self._present.items()}
        match event:
            case Listening(addresses, entropy):
                self._open(addresses, entropy)
            case LinkFailed("port in use") if self.state.port and not self.state.guests:
                self.notice = _("Port {n} is in use", n=self.state.port)
                self.state.port = _ANY_PORT
                self.listen()
            case LinkFailed(cause, explained) if not self.is_open:
                self.ended, self.is_explained = Reason(cause), explained
            case LinkFailed():
                self.addresses, self.is_offline, self._listen_in = (), True, RETRY_TICKS
            case Received(peer, data) if peer in devices:
                try:
                    for message in self._present[devices[peer]].receive(data):
                        self._handle(devices[peer], message)
                except ProtocolError:
                    self.remove(devices[peer], Reason.BROKE_PROTOCOL)
            case Disconnected(peer) if peer in devices:
                self._miss(devices[peer])
        self.update()

    def wake_in(self) -> int | None:
        connections = (connection.wake_in() for connection in self._present.values())
        sharing = self._share_in if self._unshared else None
        return soonest(
            self._door.wake_in(), self._listen_in, self.patience(), sharing, *connections
        )

    def advance(self, ticks: int) -> None:
        self._keep_listening(ticks)
        if self.ended:
            return
        for device in list(self._patience):
            self._patience[device] -= ticks
            if self._patience[device] <= 0:
                self.remove(device, Reason.ABSENT)
        for device, connection in list(self._present.items()):
            connection.advance(ticks)
            if connection.is_silent:
                self._miss(device)
        for connection, request in self._door.advance(ticks, self.state.code):
            if isinstance(request, m.Join):
                self._admit(connection, request)
            else:
                self._readmit(connection, request)
        self._share_in -= ticks
        if self._share_in <= 0:
            self._pass_on_shares()
        self.update()

    def say(self, match: Match, packet: Packet) -> None:
        match.outbox.append(packet)
        if not self.is_applying:
            self.update()

    def share(self, match: Match, packet: Packet) -> None:
        self._shared[packet.seat] = packet
        self._unshared.add(packet.seat)

    def say_goodbye(self) -> None:
        self._broadcast(m.Bye(Reason.HOST_LEFT))

    def _open(self, addresses: tuple[str, ...], entropy: int) -> None:
        state = self.state
        self.addresses, self.is_offline, self._listening_patience = addresses, False, PATIENCE_TICKS
        state.address, state.entropy = addresses[0], entropy
        state.code = state.code or new_code(entropy)
        if state.port != DEFAULT_PORT:
            state.port = int(state.address.rpartition(":")[2])

    def _keep_listening(self, ticks: int) -> None:
        if not self.addresses:
            self._listening_patience -= ticks
        if self._listening_patience <= 0:
            self.ended = Reason.LOST_NETWORK
        elif self._listen_in is not None:
            self._listen_in -= ticks
            if self._listen_in <= 0:
                self.listen()

    def _admit(self, connection: Connection, join: m.Join) -> None:
        state = self.state
        if self.running:
            turn_away(connection, Reason.MATCH_IN_PROGRESS)
        elif len(state.players) + len(join.players) > max(self._game.seats):
            turn_away(connection, Reason.LOBBY_FULL)
        else:
            device = state.last_device = state.last_device + 1
            token = Random.seeded(state.entropy or 0, self._game.random().state).below(m.SEEDS)
            players = tuple(replace(one, device=device, wins=0) for one in join.players)
            state.guests.append(Seated(device, token, players))
            connection.send(m.Welcome(device, token, state.mark))
            self._seat(device, connection)
            self._welcome(state.players[-len(players)].name)

    def _readmit(self, connection: Connection, request: m.Return) -> None:
        state = self.state
        guest = next((guest for guest in state.guests if guest.token == request.token), None)
        if guest is None:
            turn_away(connection, Reason.ABSENT)
            return
        if guest.device in self._present:
            self._miss(guest.device)
        if (mark := request.mark) not in (state.mark, *(before for before, _entry in state.log)):
            self._log(m.Stop())
            mark = state.mark
        connection.send(m.Welcome(guest.device, guest.token, mark))
        is_missed = False
        for before, entry in state.log:
            if is_missed := is_missed or before == mark:
                connection.send(m.decode(entry.encode()))
        self._unshared.update(self._shared)
        self._seat(guest.device, connection)

    def _seat(self, device: int, connection: Connection) -> None:
        self._present[device], self._roster = connection, None
        self._patience.pop(device, None)
        self._unheard.discard(device)
        self.update()

    def _miss(self, device: int) -> None:
        self._present.pop(device).close()
        self._patience[device] = PATIENCE_TICKS

    def _is_needed(self, device: int) -> bool:
        if (match := self.running) is None:
            return False
        is_in = any(seat not in match.out for seat in seats_of(device, match.players))
        return is_in or device in self._unheard

    def _handle(self, device: int, message: m.Message) -> None:
        match = self.running
        if isinstance(message, m.Bye):
            self.remove(device, Reason.LEFT)
        elif isinstance(message, m.Say | m.Share) and match and message.match == match.key:
            packet = message.packet
            require(packet.seat in seats_of(device, match.players), "that is another's seat")
            content = self._codec.unpack(packet)
            if isinstance(message, m.Share):
                self.share(match, packet)
                self._game.on_message(packet.seat, content)
            elif message.number == match.said.get(device, 0) and not self.is_waiting:
                self._log(m.Said(packet))

    def _pass_on_shares(self) -> None:
        """At the host's own rate, so that one guest cannot flood another."""
        if match := self.running:
            for seat in sorted(self._unshared):
                self._broadcast(m.Share(match.key, self._shared[seat]), match.players[seat].device)
        self._unshared.clear()
        self._share_in = SHARE_TICKS

    def _log(self, entry: m.Entry) -> None:
        self._pass_on_shares()  # What was shared before a message arrives before it.
        log = self.state.log
        log.append((self.state.mark, m.encode(entry).decode()))
        while sum(len(text) for _mark, text in log) > LOG_SIZE:
            del log[0]
        self._broadcast(entry)
        self._apply(entry)

    def _broadcast(self, message: m.Message, but: int = HOST) -> None:
        for device, connection in self._present.items():
            if device != but:
                connection.send(message)
