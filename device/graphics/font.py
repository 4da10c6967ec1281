"""Proportional bitmap fonts: measuring, drawing and wrapping text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .glyphs import GAP, Glyphs, clusters, is_mark

_ELLIPSIS = "…"
NO_BREAK_SPACE = "\u00a0"
_SPACES = re.compile(" *")
# Greedy, so it finds the last break. A hyphen counts only inside a word: "-5" stays whole.
_LAST_BREAK = re.compile(r".*(?: |[\w\u0300-\u036f]-(?!\u00a0))", re.DOTALL)

# Cache sizes in characters. Wrapped lines get the most room, because a cache that is smaller than
# the labels of one scrolling page would never hit.
_INK_CACHE_SIZE = 10_000
_WIDTH_CACHE_SIZE = 25_000
_LINE_CACHE_SIZE = 1_000_000
_GLYPH_CACHE_SIZE = 135_000
_CACHE_ENTRY_COST = 32

_Key = TypeVar("_Key", str, tuple[str, int])
_Result = TypeVar("_Result")


class _Cache(dict[_Key, _Result]):
    """Starts afresh when its texts have grown too long. A hit costs only a dictionary's look-up.

    A bound on entries would let a long text that keeps changing fill memory with its copies.
    """

    def __init__(self, compute: Callable[[_Key], _Result], size: int) -> None:
        self._compute: Callable[[_Key], _Result] = compute
        self._size = self._room = size

    def __missing__(self, key: _Key) -> _Result:
        if self._room < 0:
            self.clear()
            self._room = self._size
        self._room -= len(key if isinstance(key, str) else key[0]) + _CACHE_ENTRY_COST
        return self.setdefault(key, self._compute(key))


class Font:
    """One typeface at one size. A character that it lacks shows as a hollow box.

    A combining mark is drawn on the letter before it, or not at all.
    """

    def __init__(self, name: str, *, height: int, ascent: int) -> None:
        self.height: int = height
        self.ascent = ascent
        self._name = name
        self._glyphs = Glyphs(name)
        self._glyph = _Cache(self._glyphs.shown, _GLYPH_CACHE_SIZE).__getitem__
        self._step = _Cache(self._glyph_width, _GLYPH_CACHE_SIZE).__getitem__
        self._advances = _Cache(self._measure, _WIDTH_CACHE_SIZE)
        self._masks = _Cache(self._draw, _INK_CACHE_SIZE)
        self._lines = _Cache(self._wrap, _LINE_CACHE_SIZE)

    def __repr__(self) -> str:
        return f"<Font {self._name}>"

    def width(self, text: str) -> int:
        """The pixels that `text` spans, without the gap after its last glyph."""
        return max(self._advances[text] - GAP, 0)

    def advance(self, text: str) -> int:
        """How far `text` moves the pen: where a cursor after it stands."""
        return self._advances[text]

    def mask(self, text: str) -> NDArray[np.bool_]:
        """The ink of one line of text, as a read-only array of `height` by `width(text)`."""
        return self._masks[text]

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        """Break `text` at newlines and as `line_spans` does. No line ends in a space."""
        return self._lines[text, width]

    def line_spans(self, paragraph: str, width: int) -> tuple[tuple[int, int], ...]:
        """The (start, end) offsets of the lines of a paragraph, which tile it exactly.

        Lines break after spaces and hyphens, and inside a word only if it is too long for a line.
        Spaces stay with the line before, even past `width`. A line holds at least one character,
        except that an empty paragraph is one empty line.
        """
        positions = self._pen_positions(paragraph)
        spans = []
        start = 0
        while start < len(paragraph):
            overflow = bisect_right(positions, positions[start] + width + GAP, start) - 1
            second_letter = bisect_right(positions, positions[start + 1], start) - 1
            end = _line_end(paragraph, start, max(overflow, second_letter))
            spans.append((start, end))
            start = end
        return tuple(spans) or ((0, 0),)

    def shorten(self, text: str, width: int) -> str:
        """`text` if it fits, else its start and "…", or "" if not even that fits."""
        if self.width(text) <= width:
            return text
        room = width - self.width(_ELLIPSIS)
        if room < 0:
            return ""
        # Even with its marks, a letter has fewer characters than pixels, so the rest cannot fit.
        kept = bisect_right(self._pen_positions(text[: room + 1]), room) - 1
        return text[:kept].rstrip(" ") + _ELLIPSIS

    def covers(self, text: str) -> bool:
        """Whether every character of `text` has a glyph of its own."""
        return all(map(self._glyphs.has, filter(None, clusters(text))))

    def _pen_positions(self, text: str) -> list[int]:
        """Where each character starts, and lastly where the pen ends."""
        return list(accumulate(map(self._step, self._parts(text)), initial=0))

    def _parts(self, text: str) -> Sequence[str]:
        """The clusters of `text`. Without marks, which have no width, those are its characters."""
        return text if text.isascii() or all(map(self._step, set(text))) else clusters(text)

    def _glyph_width(self, cluster: str) -> int:
        return int(self._glyph(cluster).shape[1])

    def _measure(self, text: str) -> int:
        return self._pen_positions(text)[-1]

    def _draw(self, text: str) -> NDArray[np.bool_]:
        mask = np.concatenate(list(map(self._glyph, self._parts(text) or [""])), axis=1)[:, :-GAP]
        mask.flags.writeable = False
        return mask

    def _wrap(self, key: tuple[str, int]) -> tuple[str, ...]:
        text, width = key
        return tuple(
            paragraph[start:end].rstrip(" ")
            for paragraph in text.split("\n")
            for start, end in self.line_spans(paragraph, width)
        )


def _line_end(paragraph: str, start: int, overflow: int) -> int:
    """Where the line from `start` ends, given the first character that does not fit on it."""
    if overflow == len(paragraph):
        return overflow
    if (spaces := _SPACES.match(paragraph, overflow)) and spaces.end() > overflow:
        return spaces.end()
    # One character further, so that the pattern sees what follows a last hyphen.
    reach = overflow if paragraph[overflow] == "-" else overflow + 1
    if last_break := _LAST_BREAK.match(paragraph, start, reach):
        return last_break.end()
    for end in range(overflow, start, -1):
        if NO_BREAK_SPACE not in paragraph[end - 1 : end + 1] and not is_mark(paragraph[end]):
            return end
    return overflow


STANDARD = Font("standard", height=11, ascent=9)
BOLD = Font("bold", height=11, ascent=9)
LARGE = Font("large", height=14, ascent=11)
SMALL = Font("small", height=7, ascent=6)
