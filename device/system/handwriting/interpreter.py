"""Turns strokes into text, keys and shortcuts, following any shift or command stroke."""

from collections.abc import Container
from typing import Literal, NamedTuple

from ...core import silk
from ...core.events import Typed
from ...core.geometry import DISPLAY
from ...core.ticks import TICKS_PER_SECOND, Timer
from .recognizer import Alphabet, Points, recognize, size_of
from .strokes import accented_forms

Case = Literal["lower", "shift", "caps lock"]
Prefix = Literal["dot", "accent", "command"]

_HELP_REACH = DISPLAY.height // 4
_LARGEST_ACCENT = 2 / 3  # Of its letter's size, on the side of the letters.
_SELECT_ALL = "a"
_SLANTING_MARKS = "áà"
_KEYS = {"backspace": "backspace", "return": "enter", "left": "left", "right": "right"}
_NEXT_CASE: dict[Case, Case] = {"lower": "shift", "shift": "caps lock", "caps lock": "lower"}
_ALPHABET_AFTER: dict[Prefix, Alphabet] = {
    "dot": "punctuation",
    "accent": "accents",
    "command": "letters",
}


class Press(NamedTuple):
    key: str


class Shortcut(NamedTuple):
    letter: str


class Retype(NamedTuple):
    """Takes the place of the letter that was just written."""

    text: str


class _Letter(NamedTuple):
    text: str
    size: int


Outcome = Typed | Retype | Press | Shortcut | Literal["help", "refused"] | None


class StrokeInterpreter:
    def __init__(self) -> None:
        self.command_timer = Timer(3 * TICKS_PER_SECOND)  # How long a command awaits its letter.
        self._case: Case = "lower"
        self._prefix: Prefix | None = None
        self._letter: _Letter | None = None  # The last stroke's, which may yet get an accent.
        self._is_writing = False  # Nothing but writing has happened since a stroke wrote.

    @property
    def state(self) -> Case | Prefix:
        """What the next stroke will be read as."""
        return self._prefix or self._case

    def read(
        self, points: Points, *, has_field: bool, shortcuts: Container[object] = ()
    ) -> Outcome:
        """With no field to write in, only commands count, so that no stroke steers a game.

        `shortcuts` are the app's own.
        """
        self.command_timer.stop()
        prefix, self._prefix = self._prefix, None
        letter, self._letter = self._letter, None
        if _asks_for_help(points):
            return "help"
        accented = _accents_for(letter, points) if letter and not prefix else {}
        alphabet = _ALPHABET_AFTER[prefix] if prefix else _side(points)
        meaning = recognize(points, alphabet, "".join(accented))
        if meaning is None:
            self._letter = letter
            return "refused"
        if meaning in accented:
            return Retype(accented[meaning])
        if prefix and meaning in ("backspace", "dot", "command"):
            return None
        if prefix == "command":
            # Select All would let the next stroke wipe the text. Amid writing, an accent was meant.
            selects_all = has_field and meaning == _SELECT_ALL and meaning not in shortcuts
            if selects_all and self._is_writing:
                acute = letter and accented_forms(letter.text).get("á")
                typed = self._typed(meaning if acute else "á", size_of(points))
                return Retype(acute + typed.text) if acute else typed
            self._is_writing = False
            return Shortcut(meaning) if len(meaning) == 1 else "refused"
        if meaning == "command":
            self._prefix, self._letter = "command", letter
            self.command_timer.start(self._forget_prefix)
            return None
        return self._write(meaning, size_of(points)) if has_field else "refused"

    def forget_letter(self) -> None:
        """The last letter may not stand before the cursor, so no accent must replace it."""
        self._letter = None

    def stop_writing(self) -> None:
        """The user has tapped or pressed something."""
        self._letter, self._is_writing = None, False

    def leave_field(self) -> None:
        self._case = "lower"
        if self._prefix != "command":
            self._prefix = None

    def _forget_prefix(self) -> None:
        self._prefix = None

    def _write(self, meaning: str, size: int) -> Outcome:
        self._is_writing = True
        if meaning == "shift":
            self._case = _NEXT_CASE[self._case]
            return None
        if meaning in ("dot", "accent"):
            self._prefix = "dot" if meaning == "dot" else "accent"
            return None
        if meaning not in _KEYS:
            return self._typed(" " if meaning == "space" else meaning, size)
        was_shifted = self._take_case() == "shift"
        return None if meaning == "backspace" and was_shifted else Press(_KEYS[meaning])

    def _take_case(self) -> Case:
        case, self._case = self._case, "lower" if self._case == "shift" else self._case
        return case

    def _typed(self, text: str, size: int) -> Typed:
        # In capitals, ß would become "SS".
        text = text if self._take_case() == "lower" or text == "ß" else text.upper()
        self._letter = _Letter(text, size)
        return Typed(text)


def _accents_for(letter: _Letter, points: Points) -> dict[str, str]:
    """Among letters, a full-sized acute is the command stroke, and a grave the accent stroke."""
    forms = accented_forms(letter.text)
    if _side(points) == "digits":
        return forms
    is_small = size_of(points) <= _LARGEST_ACCENT * letter.size
    return {mark: forms[mark] for mark in _SLANTING_MARKS if is_small and mark in forms}


def _side(points: Points) -> Alphabet:
    """The side that holds most of the stroke's width, wherever it started."""
    across = [x for x, _y in points]
    return "digits" if min(across) + max(across) >= 2 * silk.DIGITS.x else "letters"


def _asks_for_help(points: Points) -> bool:
    across = [x for x, _y in points]
    return points[-1][1] < _HELP_REACH and max(across) - min(across) < DISPLAY.width // 2
