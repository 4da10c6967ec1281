"""Links without sockets: none at all, or a network of the devices in one process."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ...core.events import (
    Connected,
    Disconnected,
    Discovered,
    LinkEvent,
    LinkFailed,
    Listening,
    OpenHost,
    Received,
)
from ...system.effects import Connect, Discover, HangUp, LinkEffect, Listen, Send

_FIRST_FREE_PORT = 49152


class NoLink:
    is_active = False

    def carry_out(self, effect: LinkEffect) -> LinkEvent | None:
        return LinkFailed("no network") if isinstance(effect, Listen | Connect) else None

    def poll(self) -> Iterator[LinkEvent]:
        return iter(())

    def close(self) -> None:
        pass


class _FarEnd(NamedTuple):
    link: "MemoryLink"
    peer: int  # Its number for this connection.


Network = dict[str, "MemoryLink"]  # Who listens at each `host:port`.


class MemoryLink:
    """Reaches the links that share its `network`. Its entropy repeats, so tests can be exact."""

    def __init__(self, network: Network, hosts: Sequence[str]) -> None:
        self._network = network
        self._hosts = hosts
        self._peers: dict[int, _FarEnd] = {}
        self._arrivals: deque[LinkEvent] = deque()
        self._numbers, self._entropy = count(1), count(1)
        self._announced: dict[str, OpenHost] = {}  # Under its app's id.
        self._sought: str | None = None  # The id of the app whose hosts are being discovered.
        self._found = Discovered(())

    @property
    def is_active(self) -> bool:
        return bool(self._peers or self._arrivals or self._sought) or self in self._network.values()

    def carry_out(self, effect: LinkEffect) -> LinkEvent | None:
        match effect:
            case Listen(port, app_id, name):
                return self._listen(port or _FIRST_FREE_PORT, app_id, name)
            case Discover(app_id):
                self._sought, self._found = app_id, Discovered(())
            case Connect(address, default_port):
                self._connect(address, default_port)
            case Send(peer, data) if far := self._peers.get(peer):
                far.link._arrivals.append(Received(far.peer, data))
            case HangUp(None):
                self.close()
            case HangUp(int(peer)):
                self._hang_up(peer)
        return None

    def poll(self) -> Iterator[LinkEvent]:
        while self._arrivals:
            event = self._arrivals.popleft()
            if isinstance(event, LinkFailed) or getattr(event, "peer", None) in self._peers:
                if isinstance(event, Disconnected):
                    del self._peers[event.peer]
                yield event
        if self._sought and (found := self._open_hosts(self._sought)) != self._found:
            self._found = found
            yield found

    def close(self) -> None:
        self._sought = None
        self._stop_listening()
        for peer in list(self._peers):
            self._hang_up(peer)
        self._arrivals.clear()

    def _listen(self, port: int, app_id: str, name: str | None) -> LinkEvent:
        self._stop_listening()
        addresses = tuple(f"{host}:{port}" for host in self._hosts)
        if addresses[0] in self._network:
            return LinkFailed("port in use")
        self._network.update(dict.fromkeys(addresses, self))
        self._announced = {} if name is None else {app_id: OpenHost(name, addresses[0])}
        return Listening(addresses, next(self._entropy))

    def _open_hosts(self, app_id: str) -> Discovered:
        hosts = (link._announced.get(app_id) for link in self._network.values())
        return Discovered.of(filter(None, hosts))

    def _connect(self, address: str, default_port: int) -> None:
        far = self._network.get(address) or self._network.get(f"{address}:{default_port}")
        if far is None:
            self._arrivals.append(LinkFailed("refused"))
            return
        near_peer, far_peer = next(self._numbers), next(far._numbers)
        self._peers[near_peer] = _FarEnd(far, far_peer)
        far._peers[far_peer] = _FarEnd(self, near_peer)
        self._arrivals.append(Connected(near_peer, far._hosts[0]))
        far._arrivals.append(Connected(far_peer, self._hosts[0]))

    def _hang_up(self, peer: int) -> None:
        if far := self._peers.pop(peer, None):
            far.link._arrivals.append(Disconnected(far.peer))

    def _stop_listening(self) -> None:
        for address in [address for address, link in self._network.items() if link is self]:
            del self._network[address]
