"""Decides when an app is stuck. Each host has its own way to check on it and to stop it."""

TIMEOUT_SECONDS = 5.0
# It counts checks rather than seconds, so the time that a computer sleeps does not count.
CHECKS = 10


class AppStuckError(BaseException):
    """Not an `Exception`, so that an app's own `except Exception` cannot swallow it."""

    def __str__(self) -> str:
        return f"no answer for {TIMEOUT_SECONDS:g} seconds"


class StuckCheck:
    """Call `check` `CHECKS` times in every `TIMEOUT_SECONDS`."""

    def __init__(self) -> None:
        self._call: object = None
        self._checks = 0

    def check(self, current_call: object) -> None:
        is_same = current_call is not None and current_call is self._call
        self._call, self._checks = current_call, self._checks + 1 if is_same else 0

    @property
    def is_stuck(self) -> bool:
        return self._checks >= CHECKS

    @property
    def will_not_stop(self) -> bool:
        """True once, when the app has swallowed `AppStuckError` for as long again."""
        return self._checks == 2 * CHECKS
