"""Cleans up raw input, and reads the silk screen.

Past this point each pen-down has exactly one pen-up, each key-down one key-up, and pen events
are only those that began on the display.
"""

from collections.abc import Iterator

from msgspec import Struct

from ..core import silk
from ..core.events import Input, KeyDown, KeyUp, PenDown, PenMove, PenUp
from ..core.geometry import DISPLAY
from ..ui.widget import SLOP
from .handwriting.recognizer import MOST_POINTS, Points, is_tap


class Stroke(Struct, tag=True, array_like=True):
    """The pen's whole path, from a pen-down in the writing area until it lifts."""

    points: Points


class KeyboardTap(Struct, tag=True, array_like=True):
    """A tap on the writing area's abc or 123."""

    digits: bool


Reading = Input | Stroke | KeyboardTap


class Digitizer:
    def __init__(self) -> None:
        self.ink: list[tuple[int, int]] = []
        self._keys: list[str] = []
        self._origin: tuple[int, int] | None = None
        self._at = (0, 0)

    def read(self, event: Input) -> Iterator[Reading]:
        match event:
            case KeyDown(name) if name not in self._keys:
                self._keys.append(name)
                yield event
            case KeyUp(name) if name in self._keys:
                self._keys.remove(name)
                yield event
            case KeyDown() | KeyUp():
                pass
            case PenDown(x, y):
                yield from self._lift()
                self._origin = self._at = x, y
                if DISPLAY.contains(x, y):
                    yield event
                elif silk.WRITING.contains(x, y):
                    self.ink = [(x, y)]
            case PenMove(x, y):
                self._at = x, y
                if self.ink:
                    if len(self.ink) < MOST_POINTS:
                        self.ink.append((x, y))
                elif self._origin and DISPLAY.contains(*self._origin):
                    yield event
            case PenUp():
                yield from self._lift()
            case _:
                yield event

    def reset(self) -> list[str]:
        """Drops the stroke under way, and returns the keys that were held."""
        keys, self._keys = self._keys, []
        self._origin, self.ink = None, []
        return keys

    def _lift(self) -> Iterator[Reading]:
        origin, ink = self._origin, self.ink
        self._origin, self.ink = None, []
        if origin is None:
            return
        if ink:
            yield _read_ink(ink)
        if DISPLAY.contains(*origin):
            yield PenUp()
        for name, icon in silk.ICONS.items():
            if icon.contains(*origin) and icon.distance_to(*self._at) <= SLOP:
                yield KeyDown(name)
                yield KeyUp(name)


def _read_ink(ink: Points) -> Stroke | KeyboardTap:
    """Only a tap counts for a mark, since a character may well begin on one."""
    on_digits = silk.DIGITS_MARK.contains(*ink[0])
    if (on_digits or silk.LETTERS_MARK.contains(*ink[0])) and is_tap(ink):
        return KeyboardTap(on_digits)
    return Stroke(ink)
