"""pyglet's event loop, made to sleep for as long as the device does."""

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

import pyglet
from pyglet.app import EventLoop, base  # type: ignore[attr-defined]

from ....core.ticks import TICKS_PER_SECOND
from .signals import on_interrupt

if TYPE_CHECKING:
    from .cocoa import Timer

# On M1 Macs the system runs the loop, and pyglet calls `idle` from a timer at a fixed interval.
_RUNS_ON_A_TIMER = EventLoop is not base.EventLoop
_HARDLY_EVER = 24 * 3600.0


class Loop(EventLoop):
    """Draws nothing by itself. `refresh` does what is due, and gives the seconds to wait next."""

    def __init__(self, refresh: Callable[[], float]) -> None:
        super().__init__()
        self._refresh = refresh
        self._timer: Timer | None = None
        self._is_interrupted = False

    def run_until_ended(self) -> None:
        """Returns after `exit`, Ctrl-C, SIGTERM or the closing of the terminal."""
        pyglet.app.event_loop = self
        with on_interrupt(self._interrupt):
            if _RUNS_ON_A_TIMER:
                self._run_on_own_timer()
            else:
                self.run(None)

    def wake(self) -> None:
        """Follows input with `idle`, in the one loop that does not do so by itself."""
        if self._timer:
            self._timer.fire_in(0)

    def idle(self) -> float:
        if self._is_interrupted:  # `run` forgets an `exit` that came just before it.
            self.exit()
        super().idle()
        wait = self._refresh()
        if (scheduled := self.clock.get_sleep_time(True)) is not None:
            wait = min(wait, scheduled)
        if self._timer:
            self._timer.fire_in(wait)
        return wait

    def enter_blocking(self) -> None:
        """Windows runs only timers while the window is dragged, and a network match must go on."""
        self.clock.unschedule(self._refresh_on_timer)  # Each step of a resize comes here.
        self.clock.schedule_interval(self._refresh_on_timer, 1 / TICKS_PER_SECOND)
        super().enter_blocking()

    def exit_blocking(self) -> None:  # type: ignore[override]
        self.clock.unschedule(self._refresh_on_timer)
        super().exit_blocking()

    def _interrupt(self) -> None:
        self._is_interrupted = True
        self.exit()

    def _refresh_on_timer(self, _elapsed: float) -> None:
        self._refresh()

    def _step(self) -> None:
        pyglet.app.platform_event_loop.dispatch_posted_events()
        self.idle()

    def _run_on_own_timer(self) -> None:
        from .cocoa import Timer

        try:
            with closing(Timer(self._step)) as self._timer:
                self.wake()
                self.run(_HARDLY_EVER)
        finally:
            self._timer = None
