"""Fingers and the mouse. One at a time is the stylus, and any number can hold buttons."""

from ....core.geometry import Rect
from ....runtime.case.controls import Controls
from ....runtime.case.geometry import GLASS
from ..layouts import CaseLayout

_REACH = 8  # A finger this close to a button presses it.
_SLIDE_OFF = 14  # And this far away, lets go of it.


class Pointers:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._stylus: int | None = None
        self._on_buttons: dict[int, Rect] = {}

    def down(self, pointer: int, x: int, y: int, layout: CaseLayout) -> None:
        self.up(pointer)  # In case its last release went missing.
        name, rect = min(layout.buttons.items(), key=lambda button: button[1].distance_to(x, y))
        if GLASS.contains(x, y):
            if self._stylus is None:
                self._stylus = pointer
                self._controls.left_down(x, y)
        elif rect.distance_to(x, y) <= _REACH:
            self._on_buttons[pointer] = rect
            self._controls.key_down(_holder(pointer), name)

    def move(self, pointer: int, x: int, y: int) -> None:
        if pointer == self._stylus:
            self._controls.drag(x, y)
        elif (rect := self._on_buttons.get(pointer)) and rect.distance_to(x, y) > _SLIDE_OFF:
            self.up(pointer)

    def up(self, pointer: int) -> None:
        if pointer == self._stylus:
            self._stylus = None
            self._controls.left_up()
        elif self._on_buttons.pop(pointer, None):
            self._controls.key_up(_holder(pointer))

    def forget_all(self) -> None:
        """Call this with `Controls.blur`, after which no release will come."""
        self._stylus = None
        self._on_buttons.clear()


def _holder(pointer: int) -> str:
    return f"pointer {pointer}"
