"""Joins visitors to each other. It has no sockets, so it can reach nothing else."""

import asyncio
import hmac
import secrets
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import count, islice

from ....core.events import MOST_OPEN_HOSTS
from ....runtime.relay import messages as m
from .limits import Limits

_OVERHEAD = 64  # Roughly the bytes that a waiting reply takes, besides its data.


class Outbox:
    """The replies that wait for one visitor. Adding one never makes the sender wait."""

    def __init__(self) -> None:
        self.sizes: Counter[int | None] = Counter()  # Of each channel's data, and of all else.
        self.is_due = asyncio.Event()
        self._replies: list[m.Reply] = []

    def add(self, reply: m.Reply) -> None:
        self._replies.append(reply)
        channel, data = (reply.channel, reply.data) if isinstance(reply, m.Data) else (None, b"")
        self.sizes[channel] += _OVERHEAD + len(data)
        self.is_due.set()

    def discard(self, channel: int) -> None:
        del self.sizes[channel]
        self._replies = [
            reply
            for reply in self._replies
            if not (isinstance(reply, m.Data) and reply.channel == channel)
        ]

    def take(self) -> list[m.Reply]:
        replies, self._replies = self._replies, []
        self.sizes.clear()
        self.is_due.clear()
        return replies


@dataclass(eq=False)
class Visitor:
    alias: str
    outbox: Outbox = field(default_factory=Outbox)
    peers: dict[int, "Visitor"] = field(default_factory=dict)  # By channel.
    room: int | None = None
    key: int = 0  # The room's entropy, with which its host gets it back.
    announced_for: str | None = None  # An app's id, as is `watched`.
    watched: str | None = None
    rooms_seen: dict[int, str] | None = None


class Relay:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._hosts: dict[int, Visitor] = {}  # By room.
        self._kept: dict[int, tuple[int, float]] = {}  # By room, its key and expiry; oldest first.
        self._names: dict[str, dict[int, str]] = {}  # By app and room, oldest first.
        self._channels = count(1)
        self._alias_key = secrets.token_bytes(16)

    def admit(self, address: str) -> Visitor:
        """An address keeps its alias, so that an app can lock it out, however it reconnects."""
        return Visitor(hmac.digest(self._alias_key, address.encode(), "sha256")[:8].hex())

    def handle(self, visitor: Visitor, request: m.Request) -> None:
        match request:
            case m.Data() if peer := visitor.peers.get(request.channel):
                self._forward(visitor, peer, request)
            case m.End(channel) if channel in visitor.peers:
                self._end(visitor, channel)
            case m.Host():
                self._host(visitor, request)
            case m.Watch(app_id):
                visitor.watched, visitor.rooms_seen = app_id, None
                self.update_rooms(visitor)
            case m.Call(room):
                self._call(visitor, self._hosts.get(room))

    def update_rooms(self, visitor: Visitor) -> None:
        """Called at each heartbeat, not at each change, so that no host can flood the watchers."""
        if visitor.watched is not None:
            names = dict(islice(self._names.get(visitor.watched, {}).items(), MOST_OPEN_HOSTS))
            if names != visitor.rooms_seen:
                visitor.rooms_seen = names
                visitor.outbox.add(m.Rooms(visitor.watched, names))

    def remove(self, visitor: Visitor) -> None:
        if visitor.room is not None:
            expiry = time.monotonic() + self._limits.kept_room_seconds
            self._kept[visitor.room] = visitor.key, expiry
            if len(self._kept) > self._limits.connections:
                del self._kept[next(iter(self._kept))]
        self._close_room(visitor)
        while visitor.peers:
            self._end(visitor, next(iter(visitor.peers)))

    def _forward(self, sender: Visitor, peer: Visitor, data: m.Data) -> None:
        """A backlog ends that channel alone, or a flood from one guest would end a whole party."""
        peer.outbox.add(data)
        if peer.outbox.sizes[data.channel] > self._limits.unsent_per_channel:
            peer.outbox.discard(data.channel)
            self._end(sender, data.channel)
            sender.outbox.add(m.End(data.channel))

    def _end(self, visitor: Visitor, channel: int) -> None:
        peer = visitor.peers.pop(channel)
        del peer.peers[channel]
        peer.outbox.add(m.End(channel))

    def _host(self, visitor: Visitor, request: m.Host) -> None:
        now = time.monotonic()
        self._kept = {room: kept for room, kept in self._kept.items() if kept[1] > now}
        keys = {key: room for room, (key, _expiry) in self._kept.items()}
        keys |= {host.key: room for room, host in self._hosts.items()}
        self._close_room(visitor)
        if isinstance(request, m.Resume) and request.entropy in keys:
            room, visitor.key = keys[request.entropy], request.entropy
            if room in self._hosts:  # The host's last socket, whose end has not been noticed.
                self.remove(self._hosts[room])
            self._kept.pop(room, None)
        else:
            room = next(n for n in count(1) if n not in self._hosts and n not in self._kept)
            visitor.key = secrets.randbits(64)
        visitor.room, self._hosts[room] = room, visitor
        if request.name is not None:
            visitor.announced_for = request.app_id
            self._names.setdefault(request.app_id, {})[room] = request.name
        visitor.outbox.add(m.Hosting(room, visitor.key))

    def _close_room(self, visitor: Visitor) -> None:
        if visitor.room is None:
            return
        del self._hosts[visitor.room]
        if (app_id := visitor.announced_for) is not None:
            del self._names[app_id][visitor.room]
            if not self._names[app_id]:
                del self._names[app_id]
        visitor.room = visitor.announced_for = None

    def _call(self, caller: Visitor, host: Visitor | None) -> None:
        most = self._limits.channels_per_visitor
        if host is None or host is caller or most in (len(caller.peers), len(host.peers)):
            caller.outbox.add(m.Refused())
            return
        channel = next(self._channels)
        caller.peers[channel], host.peers[channel] = host, caller
        caller.outbox.add(m.Answered(channel, host.alias))
        host.outbox.add(m.Called(channel, caller.alias))
