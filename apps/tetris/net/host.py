"""The device that others join. It assigns seats, starts each match and broadcasts its progress."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

from msgspec.structs import replace

from device import Connected, Disconnected, LinkEvent, LinkFailed, Listening, Received, soonest

from ..rules import Computer, Event, GarbageSent, Person
from . import messages as m
from .connection import Connection, State
from .join_gate import JoinGate
from .messages import Message, ProtocolError
from .outcomes import CalledOff, Dropped, Joined, PortTaken, Reason, Stage
from .party import DEFAULT_PORT, Link, Party
from .players import FEWEST_SEATS, HOST_DEVICE, MOST_SEATS, Player, as_players, party_names
from .referee import Referee
from .replica import MatchReplica

MOST_PENDING_CLIENTS = 8

_ANY_PORT = 0


@dataclass
class _Client:
    peer: int
    address: str
    connection: Connection
    device: int
    players: tuple[Player, ...] = ()  # empty until it has joined


class Host(Party):
    def __init__(
        self, link: Link, occupants: Sequence[Person | Computer], port: int = DEFAULT_PORT
    ) -> None:
        super().__init__(link, occupants)
        self.addresses: tuple[str, ...] = ()  # each is `host:port`, likeliest first
        self.port_was_taken = False
        self._port = port
        self._clients: dict[int, _Client] = {}  # by peer
        self._guests: dict[int, _Client] = {}  # those that were let in, by device
        self._devices = count(HOST_DEVICE + 1)
        self._gate: JoinGate | None = None  # from the moment that it listens
        self._referee: Referee | None = None  # of the match that is running, or else the last
        self._update_players()
        self._listen(port)

    @property
    def address(self) -> str:
        return next(iter(self.addresses), "")

    @property
    def code(self) -> str:
        return self._gate.code if self._gate else ""

    @property
    def can_start(self) -> bool:
        return self.stage is Stage.LOBBY and len(self.players) >= FEWEST_SEATS

    def set_own_players(self, occupants: Sequence[Person | Computer]) -> bool:
        """Replaces this device's players. False in a match, or if the guests leave no room."""
        seats = len(self.players) - len(self.occupants) + len(occupants)
        if seats > MOST_SEATS or self.stage in (Stage.PLAYING, Stage.CLOSED):
            return False
        as_players(occupants)  # refuses the wrong number of people before anything changes
        self.occupants = tuple(occupants)
        self._update_players()
        self._broadcast(m.Lineup(self.players))
        return True

    def remove(self, device: int) -> None:
        """Disconnects a guest with all its players, if it is still connected."""
        if guest := self._guests.get(device):
            self._disconnect(guest, Reason.REMOVED)

    def start(self, seed: int, *, bag: bool = False) -> None:
        """Begins a match or a rematch on every device, if it `can_start`."""
        if self.can_start:
            start = m.Start(self._replica.number + 1 if self._replica else 1, seed % m.SEEDS, bag)
            self._referee = Referee(self._begin(start, referee=True), self._send)
            self._broadcast(start)

    def on_link(self, event: LinkEvent) -> None:
        if self.stage is Stage.CLOSED:
            return
        match event:
            case Listening(addresses, entropy):
                self._gate = JoinGate(entropy)
                self.stage, self.addresses = Stage.LOBBY, addresses
                if self.port_was_taken:
                    self._events.append(PortTaken(self._port))
            case LinkFailed("port in use") if not self.port_was_taken:
                self.port_was_taken = True
                self._listen(_ANY_PORT)
            case LinkFailed(cause):
                self._close(Reason(cause) if self.stage is Stage.OPENING else Reason.LOST_NETWORK)
            case Connected(peer, address):
                self._accept(peer, address)
            case Received(peer, data) if client := self._clients.get(peer):
                try:
                    for message in client.connection.receive(data):
                        self._handle(client, message)
                except ProtocolError:
                    self._disconnect(client, Reason.BROKE_PROTOCOL)
            case Disconnected(peer) if client := self._clients.get(peer):
                self._remove_client(client, Reason.LEFT)

    def advance(self, ticks: int) -> None:
        if self._gate:
            self._gate.advance(ticks)
        if self._referee and self.stage is Stage.PLAYING:
            for device in self._referee.unresponsive_devices():
                if guest := self._guests.get(device):
                    self._disconnect(guest, Reason.SILENT)
            self._publish(self._referee.replica, ticks)
        for client in list(self._clients.values()):
            client.connection.advance(ticks)
            if client.connection.is_silent:
                self._disconnect(client, Reason.SILENT)

    def relay(self, events: Sequence[Event]) -> list[Event]:
        relayed = super().relay(events)
        if self._replica and self.stage is Stage.PLAYING and self._replica.match.over:
            self._publish(self._replica, ticks=0)
        return relayed

    def _next_deadline(self) -> int | None:
        connections = (client.connection.wake_in() for client in self._clients.values())
        return soonest(self._gate.wake_in() if self._gate else None, *connections)

    def _attack(self, replica: MatchReplica, sent: GarbageSent) -> None:
        assert self._referee is not None  # a match has begun
        self._referee.router.deliver(sent.seat, sent.rows)

    def _shut_down(self, reason: Reason) -> None:
        self._clients, self._guests = {}, {}
        super()._shut_down(reason)

    def _listen(self, port: int) -> None:
        self._link.listen(port, name=self.players[0].name)

    def _accept(self, peer: int, address: str) -> None:
        connection = Connection(State.AWAITING_HELLO, partial(self._link.send, peer))
        self._clients[peer] = _Client(peer, address, connection, next(self._devices))
        pending = [client for client in self._clients.values() if not client.players]
        if len(pending) > MOST_PENDING_CLIENTS:
            # Drop the oldest from the busiest address, so one address cannot block the others.
            per_address = Counter(client.address for client in pending)
            self._disconnect(
                max(pending, key=lambda client: per_address[client.address]), Reason.REFUSED
            )

    def _handle(self, client: _Client, message: Message) -> None:
        match message:
            case m.Hello(version) if version != m.VERSION:
                self._disconnect(client, Reason.OTHER_VERSION)
            case m.Join():
                if refusal := self._refusal_for(client, message):
                    self._disconnect(client, refusal)
                else:
                    self._admit(client, message.players)
            case m.InMatch(number):
                referee = self._referee
                if referee is None or number > referee.replica.number:
                    raise ProtocolError("that match has not begun")
                if number == referee.replica.number and not referee.replica.match.over:
                    referee.handle(client.device, message)

    def _refusal_for(self, client: _Client, join: m.Join) -> Reason | None:
        assert self._gate is not None  # no client connects before the host listens
        if refusal := self._gate.refusal_for(join.code, client.address):
            return refusal
        if self.stage is Stage.PLAYING:
            return Reason.MATCH_IN_PROGRESS
        return Reason.LOBBY_FULL if len(self.players) + len(join.players) > MOST_SEATS else None

    def _admit(self, client: _Client, players: Sequence[Player]) -> None:
        client.players = tuple(replace(player, device=client.device) for player in players)
        self._guests[client.device] = client
        self._update_players()
        client.connection.send(m.Welcome(client.device, self.players))
        self._broadcast(m.Lineup(self.players), but=client.device)
        self._events.append(Joined(self._names_at(client.device)))

    def _publish(self, replica: MatchReplica, ticks: int) -> None:
        """Forwards pictures at the host's own rate, so one guest cannot flood another."""
        for change in replica.changes(range(len(replica.devices)), ticks):
            owner = replica.devices[change.seat] if isinstance(change, m.Picture) else HOST_DEVICE
            self._broadcast(change, but=owner)
        if replica.match.over:
            self._broadcast(m.End(replica.number, replica.match.winner))
            self._finish(replica.match)

    def _disconnect(self, client: _Client, reason: Reason) -> None:
        client.connection.send(m.Bye(reason))
        self._link.drop(client.peer)
        self._remove_client(client, reason)

    def _remove_client(self, client: _Client, reason: Reason) -> None:
        client.connection.state = State.ENDED
        del self._clients[client.peer]
        if not self._guests.pop(client.device, None):
            return
        self._events.append(Dropped(self._names_at(client.device), reason))
        self._update_players()
        self._broadcast(m.Gone(client.device, reason))
        self._broadcast(m.Lineup(self.players))
        if self._referee:
            self._referee.forfeit(client.device)
            if self._referee.is_unplayed and self.stage is Stage.PLAYING:
                self._call_off(self._referee.replica)

    def _call_off(self, replica: MatchReplica) -> None:
        """No guest is left to be told."""
        replica.match.declare(None)
        self.stage = Stage.LOBBY
        self._update_players()
        self._events.append(CalledOff())

    def _update_players(self) -> None:
        if self.stage is Stage.PLAYING:  # Nobody is renamed in mid-match.
            here = {HOST_DEVICE, *self._guests}
            self.players = tuple(player for player in self.players if player.device in here)
        else:
            guests = (player for guest in self._guests.values() for player in guest.players)
            self.players = party_names([*as_players(self.occupants), *guests])

    def _send(self, device: int, message: Message) -> None:
        self._guests[device].connection.send(message)

    def _broadcast(self, message: Message, but: int = HOST_DEVICE) -> None:
        for device in self._guests:
            if device != but:
                self._send(device, message)
