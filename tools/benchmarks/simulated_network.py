"""An in-memory network for Party games, which delays and splits streams as a seed dictates."""

from collections import deque
from collections.abc import Sequence
from itertools import count

from apps.tetris.computer import ComputerPlayer, computer_players
from apps.tetris.net import Guest, Host, Party, PartyEvent, Started
from apps.tetris.rules import Computer, Event, Person
from device import Connected, Disconnected, LinkEvent, Listening, Random, Received


class Node:
    """One simulated device. It provides its party's link, and stands in for its screens."""

    party: Party

    def __init__(self, network: "Network", address: str) -> None:
        self.address = address
        self.frozen = False  # it neither runs nor reads
        self.players: list[ComputerPlayer] = []
        self.party_events: list[PartyEvent] = []
        self.events: list[Event] = []
        self._network = network
        self._peers: dict[int, Node] = {}
        self._streams: dict[int, deque[tuple[int, LinkEvent]]] = {}

    def listen(self, port: int, name: str) -> None:
        listening = Listening((f"{self.address}:{port}",), self._network.random.below(2**64))
        self._streams[0] = deque([(self._network.now, listening)])

    def connect(self, address: str, default_port: int) -> None:
        host, peer = self._network.nodes[0], next(self._network.peers)
        for near, far in ((self, host), (host, self)):
            near._peers[peer], near._streams[peer] = far, deque()
            near._expect(peer, Connected(peer, far.address))

    def send(self, peer: int, data: bytes) -> None:
        if far := self._peers.get(peer):
            cut = self._network.random.below(len(data))
            for part in filter(None, (data[:cut], data[cut:])):
                far._expect(peer, Received(peer, part))

    def drop(self, peer: int) -> None:
        if far := self._peers.pop(peer, None):
            self._streams.pop(peer).clear()
            far._expect(peer, Disconnected(peer))

    def close(self) -> None:
        for peer in list(self._peers):
            self.drop(peer)

    def tick(self) -> None:
        for stream in list(self._streams.values()):
            while stream and stream[0][0] <= self._network.now:
                self.party.on_link(stream.popleft()[1])
        self._read_events()
        if match := self.party.match:
            events = [event for player in self.players for event in player.tick(match)]
            self.events += self.party.relay(events + match.tick())
        self.party.advance(1)
        self._read_events()

    def _read_events(self) -> None:
        for event in self.party.take_events():
            self.party_events.append(event)
            if isinstance(event, Started) and self.party.match:
                self.players = computer_players(self.party.match, self.party.seed)

    def _expect(self, peer: int, event: LinkEvent) -> None:
        if peer in self._streams:
            self._streams[peer].append((self._network.now + self._network.delay(), event))


class Network:
    """The first node hosts. Each stream keeps its order, as TCP does."""

    def __init__(self, seed: int = 0, delays: Sequence[int] = (0,)) -> None:
        """Each piece of a stream takes one of the `delays`, in ticks."""
        self.random = Random.seeded(seed, "network")
        self.delays = delays
        self.nodes: list[Node] = []
        self.peers = count(1)
        self.now = 0

    def delay(self) -> int:
        return self.random.choice(self.delays)

    def host(self, *occupants: Person | Computer) -> Host:
        node = self._add_node(None)
        node.party = host = Host(node, occupants)
        node.tick()
        return host

    def join(self, code: str, *occupants: Person | Computer, address: str | None = None) -> Node:
        node = self._add_node(address)
        node.party = Guest(node, occupants, self.nodes[0].address, code)
        return node

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self.now += 1
            for node in self.nodes:
                if not node.frozen:
                    node.tick()

    def _add_node(self, address: str | None) -> Node:
        self.nodes.append(Node(self, address or f"device{len(self.nodes)}"))
        return self.nodes[-1]
