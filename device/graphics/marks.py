"""Puts a mark, such as an accent, on a letter. Both are arrays as high as their font."""

import numpy as np
from numpy.typing import NDArray

Glyph = NDArray[np.bool_]

TURNED_COMMA = "\u0312"
APOSTROPHE = "\u0315"
HOOK = "\u0321"
TAIL = "\u0322"
COMMA = "\u0326"
DIALYTIKA_TONOS = "\u0344"
_CEDILLA = "\u0327"
_OGONEK = "\u0328"

# Circumflex, macron, breve, diaeresis and ring may grow by a column to sit in the very middle.
# A caron may not: without its point it would be a breve.
_ELASTIC = "\u0302\u0304\u0306\u0308\u030a"
_LOWEST_LETTER = 4


def add_mark(letter: Glyph, character: str, mark: Glyph) -> Glyph | None:
    """The letter with the mark that `character` names, or None if there is no room for it."""
    spare = letter.shape[1] - mark.shape[1]
    if character == APOSTROPHE:
        beside = np.flatnonzero(letter[_ink_rows(mark)].any(axis=0))
        return _overlay(letter, mark, int(beside.max(initial=-2)) + 2)
    if character == TAIL:
        return _overlay(letter, mark, spare + 1)
    if character in (HOOK, _OGONEK):
        return _overlay(letter, mark, spare)
    if character in (COMMA, _CEDILLA):
        return _overlay(letter, mark, spare // 2)
    if character in _ELASTIC and spare > 0 and spare % 2:
        middle = mark.shape[1] // 2
        mark, spare = np.insert(mark, middle, mark[:, middle], axis=1), spare - 1
    rows = _ink_rows(mark)
    # A tall letter shrinks to leave a blank row under the mark, as far as it stays legible.
    while (top := _ink_rows(letter)[0]) <= len(rows) and _height(letter) > _LOWEST_LETTER:
        letter = _shrink(letter)
    if top < len(rows):
        return None
    raised = np.roll(mark, max(top - len(rows) - 1, 0) - rows[0], axis=0)
    return _overlay(letter, raised, (spare + 1) // 2)


def _ink_rows(glyph: Glyph) -> list[int]:
    return [int(row) for row in np.flatnonzero(glyph.any(axis=1))]


def _height(glyph: Glyph) -> int:
    return len(_ink_rows(glyph))


def _shrink(letter: Glyph) -> Glyph:
    """One row lower: without the inner row that is most like its neighbours."""

    def loss(row: int) -> list[int]:
        return sorted(int((letter[row] != letter[other]).sum()) for other in (row - 1, row + 1))

    dropped = min(_ink_rows(letter)[1:-1], key=loss)
    return np.pad(np.delete(letter, dropped, axis=0), ((1, 0), (0, 0)))


def _overlay(letter: Glyph, mark: Glyph, x: int) -> Glyph:
    """The mark starts at the letter's column `x`. The result is wide enough for both."""
    left, right = min(x, 0), max(letter.shape[1], x + mark.shape[1])
    both = np.zeros((len(letter), right - left), np.bool_)
    both[:, -left : letter.shape[1] - left] = letter
    both[:, x - left : x - left + mark.shape[1]] |= mark
    return both
