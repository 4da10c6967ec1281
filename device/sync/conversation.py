"""A live sync, as the messages that two devices send in turn. It does no input or output.

The caller says what it has seen. The other sends only the rest, in pieces, and then gets what it
lacks in the same way. Nothing is merged before all its pieces are there, so a cut changes nothing.
"""

from collections.abc import Generator, Mapping
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ..core.errors import PalmtopError
from . import files
from .history import Parcel, Seen, State, id_of
from .replica import Replica

T = TypeVar("T")

PIECE_BYTES = 2**18
LONGEST_MESSAGE = 2**22  # A piece, or all that a device has seen.

_RECENT_RUNS = 8
_CONFUSED = "The other device's answer makes no sense. Update Palmtop on both, and sync again."


class _Message(Struct, tag=True, array_like=True):
    pass


class _Summary(Struct, array_like=True):
    """What a device has seen. Two that have met before agree on all but the latest runs."""

    latest: Seen
    older_up_to: int
    digest: str


class _Hello(_Message):
    seen: dict[str, _Summary]


class _SayAll(_Message):
    """The summary was not enough."""


class _Piece(_Message):
    data: Annotated[bytes, Meta(min_length=1, max_length=PIECE_BYTES)]
    left: Annotated[int, Meta(ge=0, le=files.LARGEST)]  # Bytes.


class _Got(_Message):
    pass


_Any = _Hello | _SayAll | _Piece | _Got
_Steps = Generator[_Any, _Any, T]
_decode = msgspec.msgpack.Decoder(_Any).decode


class Conversation:
    """The caller sends its `start()`. Each side then sends its `answer` to each message.

    Once a side `is_over`, it merges what it has `received`, and sends its last answer if it has
    one. So the caller is over only when the other side has stored everything.
    """

    def __init__(self, replica: Replica, *, is_caller: bool) -> None:
        """The `replica` may change meanwhile. What it gains late waits for the next sync."""
        self.received: Parcel = {}
        self.sent: Parcel = {}
        self.is_over = False
        self.progress = 0.0  # Up to 1.
        self._replica = replica
        self._steps = self._call() if is_caller else self._take_call()
        self._first = next(self._steps)

    def start(self) -> bytes:
        return msgspec.msgpack.encode(self._first)

    def answer(self, message: bytes) -> bytes | None:
        """After a `PalmtopError`, hang up."""
        if self.is_over or len(message) > LONGEST_MESSAGE:
            raise PalmtopError(_CONFUSED)
        try:
            return msgspec.msgpack.encode(self._steps.send(_decode(message)))
        except StopIteration as end:
            self.is_over, self.progress = True, 1.0
            return msgspec.msgpack.encode(end.value) if end.value else None
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise PalmtopError(_CONFUSED) from None

    def _call(self) -> _Steps[None]:
        mine = self._replica.seen()
        reply = yield _Hello({app: _summary(seen, _RECENT_RUNS) for app, seen in mine.items()})
        if isinstance(reply, _SayAll):
            reply = yield _Hello({app: _summary(seen, len(seen)) for app, seen in mine.items()})
        received = yield from self._receive(reply, mine)
        theirs = mine | {app: state.seen for app, state in received.items()}
        _expect((yield from self._send(theirs)), _Got)
        self.received = received

    def _take_call(self) -> _Steps[_Got]:
        hello = _expect((yield _Got()), _Hello)  # Nobody sends this first message.
        if (theirs := _expand(hello, self._replica.seen())) is None:
            theirs = _expand(_expect((yield _SayAll()), _Hello), {})
        if theirs is None:
            raise PalmtopError(_CONFUSED)
        reply = yield from self._send(theirs)
        mine = {app: state.seen for app, state in self.sent.items()}
        self.received = yield from self._receive(reply, mine)
        return _Got()

    def _send(self, theirs: Mapping[str, Seen]) -> _Steps[_Any]:
        """Returns the answer to the last piece. Of what I have seen, it sends only what differs."""
        self.sent = self._replica.parcel(theirs)
        states = dict.fromkeys(theirs, State({}, [])) | self.sent
        parcel = {
            app: replace(state, seen=differences, since={})
            for app, state in states.items()
            if (differences := _differences(state.seen, theirs.get(app, {})))
        }
        data, start = files.pack(parcel, compress=True), self.progress
        for end in range(PIECE_BYTES, len(data), PIECE_BYTES):
            _expect((yield _Piece(data[end - PIECE_BYTES : end], len(data) - end)), _Got)
            self.progress = start + end / len(data) / 2
        self.progress = start + 0.5
        return (yield _Piece(data[(len(data) - 1) // PIECE_BYTES * PIECE_BYTES :], 0))

    def _receive(self, message: _Any, mine: Mapping[str, Seen]) -> _Steps[Parcel]:
        piece, start = _expect(message, _Piece), self.progress
        data, size = bytearray(piece.data), len(piece.data) + piece.left
        while piece.left:
            self.progress = start + len(data) / size / 2
            piece = _expect((yield _Got()), _Piece)
            data += piece.data
            if len(data) + piece.left != size:
                raise PalmtopError(_CONFUSED)
        self.progress = start + 0.5
        parcel = files.unpack(bytes(data), "What the other device sent")
        return {app: _completed(state, mine.get(app, {})) for app, state in parcel.items()}


def _expect(message: _Any, kind: type[T]) -> T:
    if not isinstance(message, kind):
        raise PalmtopError(_CONFUSED)
    return message


def _summary(seen: Seen, runs: int) -> _Summary:
    ranked = sorted(seen.items(), key=lambda pair: pair[1], reverse=True)
    return _Summary(dict(ranked[:runs]), ranked[runs][1] if ranked[runs:] else 0, _digest(seen))


def _expand(hello: _Hello, mine: Mapping[str, Seen]) -> dict[str, Seen] | None:
    """What the caller has seen, if that can be told from what I have."""
    theirs = {}
    for app, summary in hello.seen.items():
        older = {run: n for run, n in mine.get(app, {}).items() if n <= summary.older_up_to}
        theirs[app] = older | summary.latest
        if _digest(theirs[app]) != summary.digest:
            return None
    return theirs


def _digest(seen: Seen) -> str:
    return id_of(sorted(seen.items()))


def _differences(seen: Seen, base: Seen) -> Seen:
    return {run: n for run, n in (dict.fromkeys(base, 0) | seen).items() if n != base.get(run)}


def _completed(state: State, base: Seen) -> State:
    return replace(state, seen={run: n for run, n in (base | state.seen).items() if n}, since=base)
