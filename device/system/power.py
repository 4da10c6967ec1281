"""The power button: a tap switches the device off or on, and holding it toggles the backlight."""

from ..core.ticks import TICKS_PER_SECOND, Timer


class Power:
    def __init__(self) -> None:
        self.awake = True
        self.backlight = False
        self.hold = Timer(TICKS_PER_SECOND * 3 // 4)  # It runs while a press may yet be a tap.
        self._tap_switches_off = False

    def press(self) -> None:
        self._tap_switches_off = self.awake
        self.awake = True
        self.hold.start(self._toggle_backlight)

    def release(self) -> None:
        if self.hold.wake_in is not None and self._tap_switches_off:
            self.awake = False
        self.hold.stop()

    def _toggle_backlight(self) -> None:
        self.backlight = not self.backlight
