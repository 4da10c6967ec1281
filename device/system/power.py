"""The power button: a tap switches the device off or on, and holding it toggles the backlight."""

from ..core.ticks import TICKS_PER_SECOND

_HOLD = TICKS_PER_SECOND * 3 // 4


class Power:
    def __init__(self) -> None:
        self.awake = True
        self.backlight = False
        self.wake_in: int | None = None  # Ticks until the press under way becomes a hold.
        self._tap_switches_off = False

    def press(self) -> None:
        self._tap_switches_off = self.awake
        self.awake = True
        self.wake_in = _HOLD

    def release(self) -> None:
        if self.wake_in is not None and self._tap_switches_off:
            self.awake = False
        self.wake_in = None

    def cancel_press(self) -> None:
        """Ends the current press without counting it as a tap or a hold."""
        self.wake_in = None

    def advance(self, ticks: int) -> None:
        if self.wake_in is None:
            return
        self.wake_in -= ticks
        if self.wake_in <= 0:
            self.backlight = not self.backlight
            self.wake_in = None
