"""The limits of a foreign app. A reply that breaks one is dropped whole, and the app is stopped."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw
from msgspec.msgpack import decode

from ...core.ticks import TICKS_PER_SECOND
from ...system.alarms.schedule import LONGEST_TEXT, MOST_ALARMS, Alarm, Schedule
from ...system.effects import Fault, GiveFile, ListFiles, Music, Place, Play
from ...system.faults import LONGEST_CAUSE
from ...system.records.record import Address, Record, RecordCache
from ..alerts import printable
from .messages import LONGEST_REPLY, MOST_WISHES, AlarmRequest, Reply, ShownNode

MOST_RECORDS = 50_000
MOST_DATA_BYTES = 50 * 2**20
MOST_LAYERS = 30  # Alerts and dialogs that are open at once.
LONGEST_SOUND_SECONDS = 300

_MOST_PAST_ALARMS = 2000  # Answered ones stay for a while.
_MOST_ALARM_BYTES = 2 * 2**20  # The device reads them all at every start.
_MOST_VALUE_BYTES = 2**20
_MOST_WIDGET_BYTES = 8 * 2**20
_MOST_SOUND_BYTES = 4 * 2**20
_MOST_PARTS = 10_000
_DEEPEST_VALUE = 20
_LONGEST_TRACEBACK = 20_000
_TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND
_TOO_MANY_RECORDS = "It stored over 50,000 records."
_TOO_MUCH_DATA = "It stored more than 50 MB."
_TOO_LARGE_ALARMS = "It set over 2 MB of alarms."


class _Outline(msgspec.Struct):
    """The parts of a reply that may be millions of small objects, and take seconds to read."""

    wishes: Annotated[list[Raw], Meta(max_length=MOST_WISHES)] = []
    widgets: Raw = Raw()


class _Kind(msgspec.Struct, array_like=True):
    name: str


class LimitError(Exception):
    """Its message says what the app did."""


class Allowance:
    """An amount for each minute of the device's time. What is not used up is not saved."""

    def __init__(self, amount: int, excess: str) -> None:
        self._amount, self._excess = amount, excess
        self._used, self._ticks = 0.0, 0

    def spend(self, amount: float, ticks: int) -> None:
        regained = (ticks - self._ticks) * self._amount / _TICKS_PER_MINUTE
        self._used, self._ticks = max(self._used - regained, 0) + amount, ticks
        if self._used > self._amount:
            raise LimitError(self._excess)


class Checker:
    """Follows one session, since some limits are on what adds up over several replies."""

    def __init__(self, records: Mapping[str, Record]) -> None:
        self._sizes = {key: len(key) + len(record.data) for key, record in records.items()}
        self._size = sum(self._sizes.values())
        self._bytes = Allowance(500 * 2**20, "It sent more than 500 MB in a minute.")
        self._files = Allowance(20, "It saved more than 20 files in a minute.")
        self._file_bytes = Allowance(100 * 2**20, "It saved over 100 MB of files in a minute.")
        self._sound = Allowance(1800, "It started more than 30 minutes of sound in a minute.")
        self._music: Music | None = None

    def read(self, message: bytes, ticks: int) -> Reply:
        _require(len(message) <= LONGEST_REPLY, "It sent more than 64 MB at once.")
        try:
            _check_outline(message)
            reply = decode(message, type=Reply)
        except (msgspec.DecodeError, ValueError, OverflowError, RecursionError) as error:
            detail = printable(str(error))[:LONGEST_CAUSE]
            raise LimitError(f"It sent what the device cannot read: {detail}") from None
        self._bytes.spend(len(message) - len(reply.frame or b""), ticks)
        for wish in reply.wishes:
            if isinstance(wish, GiveFile):
                self._files.spend(1, ticks)
                self._file_bytes.spend(len(wish.data), ticks)
            elif isinstance(wish, Play | Music):
                self._check_sound(wish, ticks)
        if reply.widgets:
            _check_nodes(reply.widgets.nodes)
        check_layers(max(reply.status.layers, sum(type(w) is ListFiles for w in reply.wishes)))
        self._check_records(reply.records)
        reply.fault = reply.fault and _as_text(reply.fault)
        return reply

    def _check_sound(self, wish: Play | Music, ticks: int) -> None:
        seconds = sum(tone.ms for tone in wish.tones) / 1000
        _require(seconds <= LONGEST_SOUND_SECONDS, "It played a sound of over 5 minutes.")
        if wish == self._music:
            seconds = 0  # It begins again, and the host still has its samples.
        elif isinstance(wish, Music) and wish.tones:
            self._music = wish
        self._sound.spend(max(seconds, len(wish.tones) / 100), ticks)

    def _check_records(self, changes: Mapping[str, Record | None]) -> None:
        count, size = len(self._sizes), self._size
        for key, record in changes.items():
            _require(key.isprintable() and key[:1] not in "@", "It wrote a record of the system's.")
            self._size -= self._sizes.pop(key, 0)
            if record:
                _require(abs(record.version) < 2**63, "It wrote a record with no valid version.")
                self._sizes[key] = len(key) + len(record.data)
                self._size += self._sizes[key]
        # Data that was over a limit before may stay so, and shrink.
        _require(len(self._sizes) <= max(count, MOST_RECORDS), _TOO_MANY_RECORDS)
        _require(self._size <= max(size, MOST_DATA_BYTES), _TOO_MUCH_DATA)


def check_data(owner: str, records: Mapping[Address, Record]) -> None:
    """Holds what an image brings for an app to what that app could have stored."""
    own = {at: record for at, record in records.items() if at.owner == owner}
    saved = [at for at in own if not at.key.startswith("@")]  # The others are the system's.
    _require(len(saved) <= MOST_RECORDS, _TOO_MANY_RECORDS)
    _require(sum(len(at.key) + len(own[at].data) for at in own) <= MOST_DATA_BYTES, _TOO_MUCH_DATA)
    _check_schedule([*Schedule(RecordCache(own)).of(owner).values()], [])


def check_alarms(
    requests: Mapping[str, AlarmRequest | None], stored: Mapping[str, Alarm]
) -> dict[str, Alarm | None]:
    screens = sum(len(one.screen) for one in requests.values() if one)
    _require(screens <= _MOST_ALARM_BYTES, _TOO_LARGE_ALARMS)
    alarms = {name: _alarm(one) if one else None for name, one in requests.items()}
    _check_schedule([one for one in {**stored, **alarms}.values() if one], [*stored.values()])
    return alarms


def _check_schedule(after: list[Alarm], before: list[Alarm]) -> None:
    waiting, waited = (sum(one.is_waiting for one in some) for some in (after, before))
    _require(waiting <= max(waited, MOST_ALARMS), f"It set more than {MOST_ALARMS} alarms.")
    _require(len(after) <= _MOST_PAST_ALARMS, "It set more than 2,000 alarms in a month.")
    size, size_before = (len(msgspec.json.encode(some)) for some in (after, before))
    _require(size <= max(size_before, _MOST_ALARM_BYTES), _TOO_LARGE_ALARMS)


def check_layers(count: int) -> None:
    _require(count <= MOST_LAYERS, f"It opened more than {MOST_LAYERS} alerts at once.")


def is_shallow(value: Any, depth: int = _DEEPEST_VALUE) -> bool:
    """A deeper value might be read here, and then overflow the stack wherever it is written."""
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if not isinstance(value, list | tuple):
        return True
    return depth > 0 and all(is_shallow(item, depth - 1) for item in value)


def _check_outline(message: bytes) -> None:
    outline = decode(message, type=_Outline)
    sounds = (one for one in outline.wishes if decode(one, type=_Kind).name in ("Play", "Music"))
    _require(sum(map(len, sounds)) <= _MOST_SOUND_BYTES, "It sent over 4 MB of sound at once.")
    _require(len(outline.widgets) <= _MOST_WIDGET_BYTES, "Its widgets take over 8 MB.")


def _check_nodes(nodes: Sequence[ShownNode]) -> None:
    """A page makes an element of each node and each part."""
    parts = sum(len(node.parts) + len(node.spoken_parts) for node in nodes)
    values = sum(len(node.other_value) for node in nodes)
    _require(parts <= _MOST_PARTS, "Its widgets have over 10,000 parts.")
    _require(values <= _MOST_VALUE_BYTES, "Its widgets have over 1 MB of values.")


def _alarm(request: AlarmRequest) -> Alarm:
    try:
        screen = msgspec.json.decode(request.screen)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise LimitError("It set an alarm whose screen is no JSON.") from None
    _require(is_shallow(screen), "It set an alarm whose screen is nested too deeply.")
    return Alarm(request.when, request.text[:LONGEST_TEXT], screen)


def _as_text(fault: Fault) -> Fault:
    """It goes to a terminal and a log, where a control character would be more than text."""

    def line(text: str) -> str:
        return printable(text[:LONGEST_CAUSE])

    place = fault.place and Place(line(fault.place.file), fault.place.line, line(fault.place.code))
    lines = fault.traceback[-_LONGEST_TRACEBACK:].expandtabs(4).split("\n")
    return Fault("", line(fault.cause), place, "\n".join(map(printable, lines)))


def _require(condition: bool, excess: str) -> None:
    if not condition:
        raise LimitError(excess)
