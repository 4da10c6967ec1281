"""What the picture of the case depends on, and where a change to that shows."""

from typing import NamedTuple

from ....core.geometry import DISPLAY, Rect
from ....core.silk import ICONS, SILK
from ..geometry import BUTTONS, CASE, ROCKER
from .shapes import bounds_of

# How far a part's shadow, or the ink's width, reaches beyond it.
_REACH = 4

# The display covers the middle.
_AROUND_DISPLAY = (
    Rect(CASE.x, CASE.y, CASE.width, -CASE.y),
    Rect(CASE.x, 0, -CASE.x, SILK.bottom),
    Rect(DISPLAY.right, 0, CASE.right - DISPLAY.right, SILK.bottom),
    SILK,
    Rect(CASE.x, SILK.bottom, CASE.width, CASE.bottom - SILK.bottom),
)


class CaseState(NamedTuple):
    awake: bool = True
    backlight: bool = False
    pressed: frozenset[str] = frozenset()
    ink: tuple[tuple[int, int], ...] = ()


def changed_areas(old: CaseState | None, new: CaseState) -> list[Rect]:
    """What must be painted again to turn one state into another."""
    if old is None or old.backlight != new.backlight:
        return list(_AROUND_DISPLAY)
    names = old.pressed ^ new.pressed | ({"power"} if old.awake != new.awake else set())
    areas = [_area_of(name) for name in names]
    if old.ink != new.ink:
        areas.append(_fresh_ink(old, new))
    return [area for area in areas if area.width and area.height]


def _area_of(name: str) -> Rect:
    if name in ICONS:
        return ICONS[name]
    return (ROCKER if ROCKER.encloses(BUTTONS[name]) else BUTTONS[name]).inset(-_REACH)


def _fresh_ink(old: CaseState, new: CaseState) -> Rect:
    if new.ink[: len(old.ink)] != old.ink:
        return SILK
    tail = new.ink[max(0, len(old.ink) - 1) :]
    return bounds_of(tail, _REACH).intersection(SILK)
