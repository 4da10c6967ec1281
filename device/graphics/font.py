"""Proportional bitmap fonts: measuring, drawing and wrapping text.

Each font is a file of text art in `fonts/`, read on first use. Blank lines split the file into
blocks. A block has a line of names (a character, `U+XXXX` or `fallback`) and under it one line
for each pixel row, with the glyphs side by side: `#` is ink and `.` is paper.
"""

import re
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate, repeat
from pathlib import Path
from typing import Generic, TypeVar, TypeVarTuple

import numpy as np
from numpy.typing import NDArray

_FONT_FOLDER = Path(__file__).with_name("fonts")
_GAP = 1
_FALLBACK = "fallback"
_ELLIPSIS = "…"
_NO_BREAK_SPACE = "\u00a0"
_SPACES = re.compile(" *")
# Greedy, so it finds the last break. A hyphen counts only inside a word: "-5" stays whole.
_LAST_BREAK = re.compile(r".*(?: |\w-(?!\u00a0))", re.DOTALL)

# Cache sizes in characters. Wrapped lines get the most room, because a cache that is smaller than
# the labels of one scrolling page would never hit.
_INK_CACHE_SIZE = 10_000
_WIDTH_CACHE_SIZE = 25_000
_LINE_CACHE_SIZE = 1_000_000
_CACHE_ENTRY_COST = 32

_Options = TypeVarTuple("_Options")
_Result = TypeVar("_Result")


class _TextCache(Generic[*_Options, _Result]):
    """An LRU cache bounded by the length of its texts.

    A bound on entries would let a long text that keeps changing fill memory with its copies.
    """

    def __init__(self, compute: Callable[[str, *_Options], _Result], size: int) -> None:
        self._compute = compute
        self._room = size
        self._results: OrderedDict[tuple[str, tuple[*_Options]], _Result] = OrderedDict()

    def get(self, text: str, *options: *_Options) -> _Result:
        key = (text, options)
        result = self._results.get(key)
        if result is not None:
            self._results.move_to_end(key)
            return result
        result = self._results[key] = self._compute(text, *options)
        self._room -= len(text) + _CACHE_ENTRY_COST
        while self._room < 0:
            (oldest, _), _ = self._results.popitem(last=False)
            self._room += len(oldest) + _CACHE_ENTRY_COST
        return result


class Font:
    """One typeface at one size. A character that it lacks shows as a hollow box."""

    def __init__(self, name: str, *, height: int, ascent: int) -> None:
        self.height: int = height
        self.ascent = ascent
        self._name = name
        self._advance_cache = _TextCache(self._measure, _WIDTH_CACHE_SIZE)
        self._mask_cache = _TextCache(self._draw, _INK_CACHE_SIZE)
        self._wrap_cache = _TextCache(self._wrap, _LINE_CACHE_SIZE)

    def __repr__(self) -> str:
        return f"<Font {self._name}>"

    def width(self, text: str) -> int:
        """The pixels that `text` spans, without the gap after its last glyph."""
        return self._advance_cache.get(text) - _GAP if text else 0

    def advance(self, text: str) -> int:
        """How far `text` moves the pen: where a cursor after it stands."""
        return self._advance_cache.get(text)

    def mask(self, text: str) -> NDArray[np.bool_]:
        """The ink of one line of text, as a read-only array of `height` by `width(text)`."""
        return self._mask_cache.get(text)

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        """Break `text` at newlines and as `line_spans` does. No line ends in a space."""
        return self._wrap_cache.get(text, width)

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
            overflow = bisect_right(positions, positions[start] + width + _GAP, start) - 1
            end = _line_end(paragraph, start, max(overflow, start + 1))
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
        # No more characters than pixels can fit, so the rest need not be measured.
        kept = bisect_right(self._pen_positions(text[:room]), room) - 1
        return text[:kept].rstrip(" ") + _ELLIPSIS

    def covers(self, text: str) -> bool:
        """Whether every character of `text` has a glyph of its own."""
        return all(character in self._glyphs for character in text)

    @cached_property
    def _glyphs(self) -> dict[str, NDArray[np.bool_]]:
        art = _FONT_FOLDER / f"{self._name}.txt"
        return _parse_glyphs(art.read_text(encoding="utf-8"))

    @cached_property
    def _advances(self) -> dict[str, int]:
        return {character: glyph.shape[1] for character, glyph in self._glyphs.items()}

    def _pen_positions(self, text: str) -> list[int]:
        """Where each character starts, and lastly where the pen ends."""
        advances = map(self._advances.get, text, repeat(self._advances[_FALLBACK]))
        return list(accumulate(advances, initial=0))

    def _measure(self, text: str) -> int:
        return self._pen_positions(text)[-1]

    def _draw(self, text: str) -> NDArray[np.bool_]:
        if text:
            glyphs = list(map(self._glyphs.get, text, repeat(self._glyphs[_FALLBACK])))
            mask = np.concatenate(glyphs, axis=1)[:, :-_GAP]
        else:
            mask = np.zeros((self.height, 0), dtype=np.bool_)
        mask.flags.writeable = False
        return mask

    def _wrap(self, text: str, width: int) -> tuple[str, ...]:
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
        if _NO_BREAK_SPACE not in paragraph[end - 1 : end + 1]:
            return end
    return overflow


def _parse_glyphs(art: str) -> dict[str, NDArray[np.bool_]]:
    """The glyphs of a font file by character, each with its gap on the right."""
    glyphs, gap = {}, "." * _GAP
    for block in art.strip().split("\n\n"):
        names, *rows = (line.split() for line in block.splitlines())
        pixels = "".join(gap.join(row) + gap for row in rows).encode("ascii")
        ink = np.frombuffer(pixels, np.uint8).reshape(len(rows), -1) == ord("#")
        left = 0
        for name, top_row in zip(names, rows[0], strict=True):
            character = chr(int(name[2:], 16)) if name.startswith("U+") else name
            right = left + len(top_row) + _GAP
            glyphs[character], left = ink[:, left:right], right
    return glyphs


STANDARD = Font("standard", height=11, ascent=9)
BOLD = Font("bold", height=11, ascent=9)
LARGE = Font("large", height=14, ascent=11)
SMALL = Font("small", height=7, ascent=6)
