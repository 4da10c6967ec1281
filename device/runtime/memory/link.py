"""Links without sockets: none at all, or a network of the devices in one process."""

from collections.abc import Iterator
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
_Sent = Connected | Received | Disconnected | LinkFailed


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


class _Arrival(NamedTuple):
    sender: "MemoryLink"
    due: int  # In the receiver's polls, of which there is one a tick.
    event: _Sent


class MemoryNetwork:
    """Its entropy repeats, so tests can be exact."""

    def __init__(self) -> None:
        self.delay_ticks = 0
        self.listeners: dict[str, MemoryLink] = {}  # By `host:port`.
        self.entropy = count(1)
        self._hosts = count(100)

    def new_link(self) -> "MemoryLink":
        high, low = divmod(next(self._hosts), 256)
        return MemoryLink(self, f"192.168.{high}.{low}")

    def listener_at(self, address: str, caller: "MemoryLink") -> "MemoryLink | None":
        return self.listeners.get(address)


class MemoryLink:
    def __init__(self, network: MemoryNetwork, host: str) -> None:
        self.is_cut = False  # As with a pulled cable, what is under way waits and is not lost.
        self._network = network
        self._host = host
        self._address: str | None = None  # At which it listens.
        self._peers: dict[int, _FarEnd] = {}
        self._arrivals: list[_Arrival] = []
        self._numbers = count(1)
        self._polls = 0
        self._announced: dict[str, OpenHost] = {}  # Under its app's id.
        self._sought: str | None = None  # The id of the app whose hosts are being discovered.
        self._found = Discovered(())

    @property
    def is_active(self) -> bool:
        return bool(self._peers or self._arrivals or self._sought or self._address)

    def carry_out(self, effect: LinkEffect) -> LinkEvent | None:
        match effect:
            case Listen(port, app_id, name):
                return self._listen(port or _FIRST_FREE_PORT, app_id, name)
            case Discover(app_id):
                self._sought, self._found = app_id, Discovered(())
            case Connect(address, default_port):
                self._connect("".join(address.split()), default_port)
            case Send(peer, data) if far := self._peers.get(peer):
                far.link._expect(self, Received(far.peer, data))
            case HangUp(None):
                self.close()
            case HangUp(int(peer)):
                self._hang_up(peer)
        return None

    def poll(self) -> Iterator[LinkEvent]:
        self._polls += 1
        while event := self._take_arrival():
            if isinstance(event, LinkFailed) or event.peer in self._peers:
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

    def _reaches(self, other: "MemoryLink") -> bool:
        return other is self or not (self.is_cut or other.is_cut)

    def _expect(self, sender: "MemoryLink", event: _Sent) -> None:
        self._arrivals.append(_Arrival(sender, self._polls + 1 + self._network.delay_ticks, event))

    def _take_arrival(self) -> _Sent | None:
        held = set()  # Nothing overtakes what the same sender sent earlier.
        for index, (sender, due, event) in enumerate(self._arrivals):
            if sender not in held and due <= self._polls and self._reaches(sender):
                del self._arrivals[index]
                return event
            held.add(sender)
        return None

    def _listen(self, port: int, app_id: str, name: str | None) -> LinkEvent:
        self._stop_listening()
        self._address = address = f"{self._host}:{port}"
        self._network.listeners[address] = self
        self._announced = {} if name is None else {app_id: OpenHost(name, address)}
        return Listening((address,), next(self._network.entropy))

    def _open_hosts(self, app_id: str) -> Discovered:
        near = filter(self._reaches, self._network.listeners.values())
        return Discovered.of(filter(None, (link._announced.get(app_id) for link in near)))

    def _connect(self, address: str, default_port: int) -> None:
        whole = address if ":" in address else f"{address}:{default_port}"
        far = self._network.listener_at(whole, self)
        if far is None or not self._reaches(far):
            self._expect(self, LinkFailed("unreachable" if far or self.is_cut else "refused"))
            return
        near_peer, far_peer = next(self._numbers), next(far._numbers)
        self._peers[near_peer] = _FarEnd(far, far_peer)
        far._peers[far_peer] = _FarEnd(self, near_peer)
        self._expect(far, Connected(near_peer, far._host))
        far._expect(self, Connected(far_peer, self._host))

    def _hang_up(self, peer: int) -> None:
        if far := self._peers.pop(peer, None):
            far.link._expect(self, Disconnected(far.peer))

    def _stop_listening(self) -> None:
        if self._address:
            del self._network.listeners[self._address]
        self._address = None
