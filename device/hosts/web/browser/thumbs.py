"""Fingers on the pad that a phone shows while an app asks for it."""

from dataclasses import dataclass, field
from math import dist

from ....runtime.case.controls import Controls
from ....runtime.case.gamepad import directions
from ..layouts import PadLayout

_REACH = 14  # A thumb this close to the cross, A or B is on it.
_SHORT_REACH = 4  # For the buttons that stop the game.
_DEAD_ZONE = 0.2  # Of the way from the cross's middle to its edge.
_BETWEEN = 8  # A thumb that is no more than this nearer to A than to B presses both.
_FIRE = ("pad_a", "pad_b")


@dataclass
class _Thumb:
    pad: PadLayout
    began_on: str  # "cross", or a button.
    keys: set[str] = field(default_factory=set)


class Thumbs:
    """A thumb keeps its job until it lifts, so that no slip can end in Home.

    On the cross it steers, however far it strays. On A or B it may slide from one to the other.
    """

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._thumbs: dict[int, _Thumb] = {}

    def down(self, pointer: int, x: int, y: int, pad: PadLayout) -> None:
        parts = {"cross": pad.cross, **pad.buttons}
        name = min(parts, key=lambda name: parts[name].distance_to(x, y))
        if parts[name].distance_to(x, y) <= (_REACH if name in ("cross", *_FIRE) else _SHORT_REACH):
            self._thumbs[pointer] = _Thumb(pad, name)
            self.move(pointer, x, y)

    def move(self, pointer: int, x: int, y: int) -> None:
        if thumb := self._thumbs.get(pointer):
            thumb.keys = _keys_under(thumb, x, y)
            self._controls.hold_only(f"thumb {pointer}", thumb.keys)

    def up(self, pointer: int) -> None:
        if self._thumbs.pop(pointer, None):
            self._controls.hold_only(f"thumb {pointer}", ())


def _keys_under(thumb: _Thumb, x: int, y: int) -> set[str]:
    cross, buttons = thumb.pad.cross, thumb.pad.buttons
    if thumb.began_on == "cross":
        middle_x, middle_y = cross.center
        return directions(x - middle_x, y - middle_y, _DEAD_ZONE * cross.width / 2, thumb.keys)
    if thumb.began_on not in _FIRE:
        return {thumb.began_on}
    away = {name: dist(buttons[name].center, (x, y)) for name in _FIRE}
    near = (name for name in _FIRE if buttons[name].distance_to(x, y) <= _REACH)
    return {name for name in near if away[name] <= min(away.values()) + _BETWEEN}
