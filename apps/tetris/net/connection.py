"""One peer's stream: its frames, its rate limits, and which message may follow which."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from struct import Struct

import msgspec

from device import TICKS_PER_SECOND

from . import messages as m
from .messages import Message, ProtocolError

LONGEST_MESSAGE = 2048
SILENCE_TICKS = 10 * TICKS_PER_SECOND
PING_TICKS = TICKS_PER_SECOND

# Three times what the busiest well-behaved peer sends. Unused allowance adds up, enough for the
# backlog after the longest stall that does not end the connection.
MESSAGES_PER_TICK = 5
LONGEST_BURST = MESSAGES_PER_TICK * SILENCE_TICKS
# An attack makes its target answer, and a flood of them must not put the target over its own cap.
_ATTACK_COST = 10

HEADER = Struct(">HB")  # the payload's length, and a serial number to detect a repeated frame
_SERIALS = 256


class State(Enum):
    # A host's view of a guest.
    AWAITING_HELLO = auto()
    AWAITING_JOIN = auto()
    JOINED = auto()
    # A guest's view of the host.
    AWAITING_WELCOME = auto()
    WAITING = auto()
    PLAYING = auto()

    ENDED = auto()


# What may be received in each state, and the state that follows. All else breaks the protocol.
TRANSITIONS: Mapping[State, Mapping[type[Message], State]] = {
    State.AWAITING_HELLO: {m.Hello: State.AWAITING_JOIN},
    State.AWAITING_JOIN: {m.Join: State.JOINED},
    State.JOINED: dict.fromkeys((m.Ping, m.Picture, m.Attack, m.Taken, m.Out), State.JOINED),
    State.AWAITING_WELCOME: {m.Welcome: State.WAITING, m.Bye: State.ENDED},
    State.WAITING: {
        **dict.fromkeys((m.Ping, m.Lineup, m.Gone), State.WAITING),
        m.Start: State.PLAYING,
        m.Bye: State.ENDED,
    },
    State.PLAYING: {
        **dict.fromkeys((m.Ping, m.Lineup, m.Gone, m.Picture, m.Garbage, m.Out), State.PLAYING),
        m.End: State.WAITING,
        m.Bye: State.ENDED,
    },
}


def frame(payload: bytes, serial: int) -> bytes:
    return HEADER.pack(len(payload), serial % _SERIALS) + payload


class Connection:
    def __init__(self, state: State, write: Callable[[bytes], None]) -> None:
        self.state = state
        self._write = write
        self._unread = bytearray()
        self._sent = self._received = 0
        self._allowance = LONGEST_BURST
        self._ticks_since_sent = self._ticks_since_received = 0

    @property
    def is_silent(self) -> bool:
        """Only whole messages count, so a peer cannot stay connected by sending single bytes."""
        return self._ticks_since_received >= SILENCE_TICKS

    def send(self, message: Message) -> None:
        self._write(frame(msgspec.json.encode(message), self._sent))
        self._sent += 1
        self._ticks_since_sent = 0

    def receive(self, data: bytes) -> Iterator[Message]:
        """The messages that these bytes complete, until the state is ENDED."""
        self._unread += data
        while self.state is not State.ENDED and (payload := self._next_payload()) is not None:
            message = m.decode(payload)
            self._allowance -= _ATTACK_COST if isinstance(message, m.Attack) else 1
            if self._allowance < 0:
                raise ProtocolError("too many messages")
            if type(message) not in TRANSITIONS[self.state]:
                raise ProtocolError(f"{type(message).__name__} while {self.state.name}")
            self.state = TRANSITIONS[self.state][type(message)]
            self._ticks_since_received = 0
            yield message

    def advance(self, ticks: int) -> None:
        self._allowance = min(self._allowance + MESSAGES_PER_TICK * ticks, LONGEST_BURST)
        self._ticks_since_received += ticks
        self._ticks_since_sent += ticks
        if self._pings and self._ticks_since_sent >= PING_TICKS:
            self.send(m.Ping())

    def wake_in(self) -> int:
        silent_in = SILENCE_TICKS - self._ticks_since_received
        return min(silent_in, PING_TICKS - self._ticks_since_sent) if self._pings else silent_in

    @property
    def _pings(self) -> bool:
        return self.state not in (State.AWAITING_HELLO, State.AWAITING_JOIN)

    def _next_payload(self) -> bytes | None:
        if len(self._unread) < HEADER.size:
            return None
        length, serial = HEADER.unpack_from(self._unread)
        if length > LONGEST_MESSAGE or serial != self._received % _SERIALS:
            raise ProtocolError("a frame is too long or out of turn")
        end = HEADER.size + length
        if len(self._unread) < end:
            return None
        payload = bytes(self._unread[HEADER.size : end])
        del self._unread[:end]
        self._received += 1
        return payload
