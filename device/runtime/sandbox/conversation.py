"""One session's side of the talk with a guest: the calls to send, and what came back."""

import numpy as np
from msgspec.structs import replace

from ...core.geometry import DISPLAY
from ...graphics.shades import BLACK, Pixels
from ...packages import pictures
from ...packages.bundle import Bundle
from ...system.alarms.schedule import ALARMS_KEY
from ...system.app_set import AppInfo
from ...system.environment import Environment, Time
from ...system.records.record import Address, Record
from .checks import Checker, check_alarms
from .messages import Advance, Alarms, Call, Look, Reply, Request, Start, Status, Widgets

_ALL_LOOKS = frozenset[Look](["frame", "widgets", "problems"])
_TICKS_BETWEEN_WIDGETS = 12  # In an animation, which no screen reader can follow frame by frame.
_MOST_TICKS_BEHIND = 10
_MOST_FORKS = 10_000
_MOST_PIXELS = 2**25


class Conversation:
    """It outlasts its session by one reply, which brings what the app saved as the user left."""

    def __init__(self, bundle: Bundle, info: AppInfo, environment: Environment) -> None:
        self.bundle = bundle
        self.status, self.widgets = Status(), Widgets()
        self.problems: list[str] = []
        self.pixels: Pixels | None = None
        self.has_begun = self.is_awaiting = False
        self._owner = info.id
        self._environment = environment
        self._launch: tuple[Time, int] | None = None
        self._calls: list[tuple[Time, Call]] = []
        self._stale = _ALL_LOOKS
        self._described_at = 0
        self._sent_at = environment.now
        self._alarms_sent: Record | None = None
        self._checker = Checker({})
        self._sent_only_ticks = True

    def allow_start(self) -> None:
        self._launch = self._environment.time, self._environment.entropy.state

    def add(self, call: Call) -> None:
        alarms = self._alarms_record()
        if self.has_begun and alarms != self._alarms_sent:
            self._calls.append((self._environment.time, Alarms(alarms)))
            self._alarms_sent = alarms
        self._calls.append((self._environment.time, call))

    @property
    def wake_in(self) -> int | None:
        """While the app's state is unknown, it may want every tick."""
        if self.is_awaiting or self._is_due:
            return 1
        return self.status.wake_in and self.status.wake_in - self._ticks_held

    @property
    def is_behind(self) -> bool:
        return self.is_awaiting and self._ticks_held >= _MOST_TICKS_BEHIND

    @property
    def has_saved(self) -> bool:
        """Whether the device has what came of all input so far."""
        is_answered = not self.is_awaiting or self._sent_only_ticks
        return not self.has_begun or (is_answered and self._has_only_ticks)

    def looks_for_a_user(self) -> frozenset[Look]:
        is_animated = self.status.wake_in == 1 and self._has_only_ticks
        is_fresh = self._environment.ticks - self._described_at < _TICKS_BETWEEN_WIDGETS
        return frozenset(["frame"] if is_animated and is_fresh else ["frame", "widgets"])

    def has_request(self, looks: frozenset[Look], *, exactly: bool) -> bool:
        """Ticks that change nothing are held back, unless the looks must be `exactly` of now."""
        if not self.has_begun:
            return self._launch is not None
        return self._is_due or bool(looks & self._stale or (exactly and looks and self._calls))

    def start_request(self, looks: frozenset[Look], *, is_new: bool, has_failed: bool) -> Request:
        assert self._launch
        time, entropy = self._launch
        owned = self._environment.record_cache.owned_by(self._owner)
        records = {at.key: one for at, one in owned.items() if at.key[:1] != "@"}
        self._checker, self.has_begun = Checker(records), True
        if alarms := self._alarms_record():
            records[ALARMS_KEY] = self._alarms_sent = alarms
        files, shown = (self.bundle.files, self._pictures()) if is_new else ({}, {})
        preferences = replace(self._environment.preferences, buttons={})  # They name other apps.
        start = Start(files, shown, records, preferences, entropy, has_failed)
        return self._request([(time, start)], looks)

    def next_request(self, looks: frozenset[Look]) -> Request:
        calls, self._calls = self._calls, []
        return self._request(calls, looks)

    def take_reply(self, message: bytes) -> Reply:
        """Checks it, and stores what it saved, even if the user has left by now."""
        environment, self.is_awaiting = self._environment, False
        reply = self._checker.read(message, environment.ticks)
        if reply.alarms:
            alarms = check_alarms(reply.alarms, environment.alarms.of(self._owner))
            environment.alarms.request(self._owner, alarms, self._sent_at)
        for key, record in reply.records.items():
            environment.record_cache.put(Address(self._owner, key), record)
        for _fork in range(min(reply.forks, _MOST_FORKS)):
            environment.fork_random()  # Later apps then get what they would after a native one.
        self.status = reply.status
        self.problems = self.problems if reply.problems is None else reply.problems
        self.widgets = reply.widgets or self.widgets
        if reply.frame:
            shades = np.frombuffer(reply.frame, np.uint8).reshape(DISPLAY.height, DISPLAY.width)
            self.pixels = np.minimum(shades, BLACK)
        return reply

    @property
    def _ticks_held(self) -> int:
        return sum(call.ticks for _time, call in self._calls if isinstance(call, Advance))

    @property
    def _has_only_ticks(self) -> bool:
        return all(isinstance(call, Advance) for _time, call in self._calls)

    @property
    def _is_due(self) -> bool:
        wake_in = self.status.wake_in
        is_time = wake_in is not None and self._ticks_held >= wake_in
        return is_time or not self._has_only_ticks if self.has_begun else self._launch is not None

    def _request(self, calls: list[tuple[Time, Call]], looks: frozenset[Look]) -> Request:
        if calls:
            self._stale, self._sent_at = _ALL_LOOKS, calls[0][0].now
        looks &= self._stale
        self._stale -= looks
        if "widgets" in looks:
            self._described_at = self._environment.ticks
        self.is_awaiting = True
        self._sent_only_ticks = all(isinstance(call, Advance) for _time, call in calls)
        return Request(calls, looks)

    def _alarms_record(self) -> Record | None:
        return self._environment.record_cache.records.get(Address(self._owner, ALARMS_KEY))

    def _pictures(self) -> dict[str, pictures.Decoded]:
        """A guest cannot decode them."""
        found, room = {}, _MOST_PIXELS
        for key, (width, pixels) in pictures.decode_all(self.bundle.picture_files()):
            if (room := room - len(pixels) // 2) < 0:
                break
            found[key] = width, pixels
        return found
