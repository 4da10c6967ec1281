"""The speaker port. Sound has a thread to itself, so no failure of it can stop the window."""

import atexit
import os
import threading
import time
from collections.abc import Callable, Sequence
from ctypes import CDLL
from functools import lru_cache
from queue import Empty, SimpleQueue

from ....core.sound import Tone, Volume
from ....runtime.synthesis import SAMPLE_RATE, synthesize
from ....system.effects import Loop, Music
from .openal_output import LIBRARY, OpenALOutput
from .output import Output
from .pyglet_output import PygletOutput, is_pyglet_thread
from .timeline import CHUNK_SECONDS, NOTHING, Change, Timeline

_REST_AFTER_SAMPLES = SAMPLE_RATE
STUCK_AFTER_SECONDS = 10.0

_samples_of = lru_cache(1)(synthesize)  # The last music often goes on after a pause.


def open_output() -> Output:
    try:
        library = CDLL(LIBRARY)
    except OSError:
        return PygletOutput()
    return OpenALOutput(library)


class ThreadSpeaker:
    """The first failure goes to `log`, as one line, and from then on it is silent."""

    def __init__(self, log: Callable[[str], None]) -> None:
        self._log = log
        self._next: tuple[Sequence[Tone], Volume] | None = None
        self._next_loop: Loop | None = None
        self._changes: SimpleQueue[Change | None] = SimpleQueue()  # None is the end.
        self._thread: threading.Thread | None = None
        self._busy_since: float | None = None
        self._has_failed = False

    def play(self, tones: Sequence[Tone], volume: Volume) -> None:
        """Only takes note, so that the picture that goes with a sound never waits for it."""
        self._next = tones, volume

    def loop(self, music: Music | None, start_ms: float) -> None:
        self._next_loop = Loop(music, start_ms)

    def flush(self) -> None:
        """Starts the latest sound, which cuts off the one before, and the latest music."""
        if (since := self._busy_since) and time.monotonic() - since > STUCK_AFTER_SECONDS:
            self._fail("the sound system does not answer")
        if self._has_failed or not (self._next or self._next_loop):
            return
        change = Change(self._next and synthesize(*self._next))
        if loop := self._next_loop:
            start = round(loop.start_ms * SAMPLE_RATE / 1000)
            music = _samples_of(loop.music.tones, loop.music.volume) if loop.music else NOTHING
            change = Change(change.sound, music, start)
        self._next = self._next_loop = None
        # A quiet run never pays for the sound libraries.
        if self._thread is None and change.is_audible:
            self._thread = threading.Thread(target=self._serve, name="speaker", daemon=True)
            self._thread.start()
        if self._thread:
            self._changes.put(change)

    def close(self) -> None:
        if self._thread is None:
            return
        self._changes.put(None)
        self._thread.join(1 if self._has_failed else STUCK_AFTER_SECONDS)
        if self._thread.is_alive():
            self._fail("the sound system does not answer")
            # This comes after the last save, and before pyglet's tidying, which would hang too.
            atexit.register(os._exit, 0)

    def _serve(self) -> None:
        other_threads = threading.excepthook
        threading.excepthook = lambda failure: (
            self._fail(repr(failure.exc_value))
            if failure.thread is self._thread or is_pyglet_thread(failure.thread)
            else other_threads(failure)
        )
        self._busy_since = time.monotonic()
        output = open_output()
        try:
            self._play_changes(output)
        finally:
            output.close()
            self._busy_since = None

    def _play_changes(self, output: Output) -> None:
        timeline, is_resting = Timeline(), True
        while not self._has_failed:
            changes = self._take(None if is_resting else CHUNK_SECONDS / 2)
            now = round(time.monotonic() * SAMPLE_RATE)
            for change in changes:
                if change is None:
                    return
                timeline.apply(change, now)
            is_resting = not changes and timeline.is_over(now - _REST_AFTER_SAMPLES)
            if is_resting:
                output.rest()
            elif not changes:
                output.feed()
            elif timeline.is_over(now):
                output.stop()
            else:
                output.start(timeline.chunks(now))

    def _take(self, timeout: float | None) -> list[Change | None]:
        """Waits for a change, and returns all that have come."""
        self._busy_since = None
        try:
            changes = [self._changes.get(timeout=timeout)]
        except Empty:
            changes = []
        self._busy_since = time.monotonic()
        while not self._changes.empty():
            changes.append(self._changes.get())
        return changes

    def _fail(self, cause: str) -> None:
        if not self._has_failed:
            self._has_failed = True
            self._log(f"Sound is off until the next start: {' '.join(cause.split())}")
