"""Fingers and the mouse. The latest on the glass is the stylus, and any number can hold buttons."""

from collections.abc import Callable

from ....core.geometry import Rect
from ....runtime.case.controls import Controls
from ....runtime.case.geometry import GLASS
from ....ui.scene import Scene
from ....ui.widget import SLOP
from ..layouts import CaseLayout
from .thumbs import Thumbs

_REACH = 8  # A finger this close to a button presses it.
_SLIDE_OFF = 14  # And this far away, lets go of it.


class Pointers:
    """A second finger on the glass ends the first one's stroke.

    Once it has lifted, the first can go on dragging. It cannot tap again, since it never came down.
    """

    def __init__(self, controls: Controls, look: Callable[[], Scene]) -> None:
        self._controls = controls
        self._look = look
        self._stylus: int | None = None
        self._on_glass: dict[int, tuple[int, int]] = {}  # Where the device last saw each.
        self._on_buttons: dict[int, Rect] = {}
        self._thumbs = Thumbs(controls)

    def down(self, pointer: int, x: int, y: int, layout: CaseLayout, *, has_pad: bool) -> None:
        self.up(pointer)  # In case its last release went missing.
        name, rect = min(layout.buttons.items(), key=lambda button: button[1].distance_to(x, y))
        pad = layout.pad if has_pad else None
        if GLASS.contains(x, y) and not (pad and pad.hides(x, y)):
            self._stylus, self._on_glass[pointer] = pointer, (x, y)
            self._controls.left_down(x, y)
        elif pad and pad.hides(*rect.center):
            self._thumbs.down(pointer, x, y, pad)
        elif rect.distance_to(x, y) <= _REACH:
            self._on_buttons[pointer] = rect
            self._controls.key_down(_holder(pointer), name)

    def move(self, pointer: int, x: int, y: int) -> None:
        self._thumbs.move(pointer, x, y)
        if self._stylus is None and self._drags_on(pointer, x, y):
            self._stylus = pointer
            self._controls.left_down(*self._on_glass[pointer])
        if pointer == self._stylus:
            self._on_glass[pointer] = x, y
            self._controls.drag(x, y)
        elif (rect := self._on_buttons.get(pointer)) and rect.distance_to(x, y) > _SLIDE_OFF:
            self.up(pointer)

    def up(self, pointer: int) -> None:
        self._thumbs.up(pointer)
        self._on_glass.pop(pointer, None)
        if pointer == self._stylus:
            self._stylus = None
            self._controls.left_up()
        elif self._on_buttons.pop(pointer, None):
            self._controls.key_up(_holder(pointer))

    def _drags_on(self, pointer: int, x: int, y: int) -> bool:
        """Whether a finger that had to wait now drags on something that follows strokes."""
        at = self._on_glass.get(pointer)
        if at is None or max(abs(x - at[0]), abs(y - at[1])) <= SLOP:
            return False
        control = self._look().control_at(*at)
        return control is not None and not control.widget.takes_near_taps


def _holder(pointer: int) -> str:
    return f"pointer {pointer}"
