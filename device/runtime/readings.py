"""What a host may read of the machine, besides its display."""

from collections.abc import Sequence
from datetime import datetime

from ..system.machine import Machine


class Readings:
    machine: Machine

    @property
    def awake(self) -> bool:
        return self.machine.power.awake

    @property
    def backlight(self) -> bool:
        return self.machine.power.backlight

    @property
    def ink(self) -> Sequence[tuple[int, int]]:
        """The stroke that is being written on the silk screen."""
        return self.machine.digitizer.ink

    @property
    def toast(self) -> str:
        return self.machine.toast.text

    @property
    def now(self) -> datetime:
        return self.machine.environment.now

    @property
    def language(self) -> str:
        return self.machine.preferences.language

    @property
    def takes_text(self) -> bool:
        """Whether a field has the focus."""
        return self.awake and bool(self.machine.supervisor.run(lambda s: s.takes_text()))

    @property
    def takes_buttons(self) -> bool:
        return self.machine.session.takes_buttons

    @property
    def takes_pad(self) -> bool:
        return self.machine.session.takes_pad

    @property
    def asked_field(self) -> object:
        return self.machine.supervisor.run(lambda session: session.asked_field())

    @property
    def current_call(self) -> object:
        return self.machine.supervisor.current_call

    def has_app(self, app_id: str) -> bool:
        return self.machine.app_set.find(app_id) is not None
