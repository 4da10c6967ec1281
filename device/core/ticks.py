"""Device time is counted in whole ticks."""

from collections.abc import Callable

TICKS_PER_SECOND = 60
AUTO_REPEAT = 24, 4  # The delay and the interval for held keys and scroll arrows.


def soonest(*waits: int | None) -> int | None:
    """The shortest of these waits, where None stands for waiting forever."""
    return min((wait for wait in waits if wait is not None), default=None)


class Timer:
    """Runs an action after `delay` ticks and then, if there is an `interval`, again and again."""

    def __init__(self, delay: int, interval: int | None = None) -> None:
        self.wake_in: int | None = None
        self._delay, self._interval = delay, interval

    def start(self, action: Callable[[], object]) -> None:
        self._action, self.wake_in = action, self._delay

    def stop(self) -> None:
        self.wake_in = None

    def advance(self, ticks: int) -> None:
        if self.wake_in is None:
            return
        self.wake_in -= ticks
        if self.wake_in <= 0:
            self.wake_in = self._interval
            self._action()
