"""Parties in memory, and peers that send whatever a test wants."""

import msgspec

from apps.tetris.net import Guest, Host, Player
from apps.tetris.net import messages as m
from apps.tetris.net.connection import HEADER, frame
from apps.tetris.rules import HEIGHT, Computer, GarbageSent, Person, Well
from device import Connected, Listening, Received
from tools.benchmarks.simulated_network import Network

ANN, BO, CY = Person("Ann"), Person("Bo"), Person("Cy")
COMPUTER = Computer("Computer 1", 1)
ROW = 0b0111111111
SETTLE_TICKS = 8  # ticks in which a message crosses an undelayed network


def lobby(*devices, delay=0):
    """A network with a host and a guest for each further list of occupants."""
    network = Network(delays=[delay])
    host = network.host(*devices[0])
    for occupants in devices[1:]:
        network.join(host.code, *occupants)
    network.run(SETTLE_TICKS + 3 * delay)
    return network, *(node.party for node in network.nodes)


def started_match(*devices, delay=0):
    network, host, *guests = lobby(*devices, delay=delay)
    host.start(seed=1)
    network.run(SETTLE_TICKS + delay)
    return network, host, *guests


def names(party):
    return [player.name for player in party.players]


def top_out(party, *seats):
    party.relay([event for seat in seats for event in party.match.top_out(seat)])


def attack(party, seat, rows=(ROW,)):
    party.relay([GarbageSent(seat, party.match.next_living(seat), rows)])


def meters(party):
    return [len(seat.board.garbage) for seat in party.match.seats]


def picture(seat, number=1, **changes):
    fields = {"rows": Well().rows, "falling": None, "upcoming": "T", "garbage": (), "lines": 0}
    return {"type": "picture", "number": number, "seat": seat} | fields | changes


def assert_drawable(party):
    for seat in party.match.seats if party.match else ():
        assert len(seat.board.picture()) == HEIGHT
        assert seat.board.shadow() is None or seat.board.well.fits(seat.board.shadow())
        assert seat.occupant.name.isprintable()


class RecordingLink:
    """A link that only records the calls made to it."""

    def __init__(self):
        self.ports, self.dropped, self.sent, self.closed = [], [], {}, False

    def listen(self, port, name):
        self.ports.append(port)

    def connect(self, address, default_port):
        self.address = address

    def send(self, peer, data):
        self.sent.setdefault(peer, []).append(m.decode(data[HEADER.size :]))

    def drop(self, peer):
        self.dropped.append(peer)

    def close(self):
        self.closed = True


class FakePeer:
    """The far end of one of a party's connections."""

    def __init__(self, party, link, peer, address="fake"):
        self.party, self.link, self.peer, self.serial = party, link, peer, 0
        party.on_link(Connected(peer, address))

    def framed(self, message):
        self.serial += 1
        payload = message if isinstance(message, bytes) else msgspec.json.encode(message)
        return frame(payload, self.serial - 1)

    def send(self, *messages):
        self.write(b"".join(map(self.framed, messages)))

    def write(self, data):
        self.party.on_link(Received(self.peer, data))

    def request_join(self, code, name="Bo"):
        self.send(m.Hello(m.VERSION), m.Join(code, (Player(name, False),)))
        return self

    @property
    def received(self):
        return self.link.sent.get(self.peer, [])

    @property
    def disconnect_reason(self):
        return self.received[-1].reason if self.peer in self.link.dropped else None


def open_host(entropy=1):
    link = RecordingLink()
    host = Host(link, [ANN])
    host.on_link(Listening(("here:7410",), entropy))
    return host, link


def host_with_fake_guests():
    """A match of the host in seat 0 and two fake guests."""
    host, link = open_host()
    fake_peers = [FakePeer(host, link, peer).request_join(host.code) for peer in (1, 2)]
    host.start(seed=1)
    return host, *fake_peers


def guest_of_fake_host():
    """A match of a fake host in seat 0 and the guest."""
    link = RecordingLink()
    guest = Guest(link, [BO], "there", "code")
    fake_peer = FakePeer(guest, link, 1)
    fake_peer.send(
        m.Welcome(1, (Player("Ann", False), Player("Bo", False, 1))), m.Start(1, 1, False)
    )
    return guest, fake_peer
