"""Spells text as strokes in the writing area."""

import unicodedata

from ..core import silk
from ..core.geometry import Rect
from ..system.handwriting.strokes import accented_forms, sections

Stroke = list[tuple[int, int]]

_EDITING = {
    " ": "space",
    "\b": "backspace",
    "\n": "return",
    "⟋": "command",
    "←": "left",
    "→": "right",
}
_PREFIXES = {
    "letters": None,
    "digits": None,
    "punctuation": "dot",
    "symbols": "dot",
    "accents": "accent",
}
_WIDTH, _HEIGHT = 30, 38


def strokes_for(text: str) -> list[Stroke]:
    return [stroke for one in unicodedata.normalize("NFC", text) for stroke in _spell(one)]


def _spell(character: str) -> list[Stroke]:
    if character in _EDITING:
        return [_stroke("editing", _EDITING[character])]
    small = character.lower()
    for section, prefix in _PREFIXES.items():
        if small in sections()[section] and character in (small, small.upper()):
            before = ["shift"] * (small != character) + ([prefix] if prefix else [])
            return [*(_stroke("editing", name) for name in before), _stroke(section, small)]
    letter = unicodedata.normalize("NFD", character)[0]
    for mark, form in accented_forms(letter).items():
        if form == character:
            return [*_spell(letter), _stroke("marks", mark)]
    raise ValueError(f"no stroke writes {character!r}. Use type() for it")


def _stroke(section: str, meaning: str) -> Stroke:
    x, y = (silk.DIGITS if section in ("digits", "marks") else silk.LETTERS).center
    box = Rect(x - _WIDTH // 2, y - _HEIGHT // 2, _WIDTH, _HEIGHT)
    path = sections()[section][meaning][0]
    return [(round(box.x + x * box.width), round(box.y + y * box.height)) for x, y in path]
