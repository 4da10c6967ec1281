"""The drawing surface."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from ..core.geometry import DISPLAY, Rect, check_whole
from ..core.text import ENGLISH, Translator, Words
from . import shapes
from .bitmap import Bitmap, not_a_bitmap
from .font import STANDARD, Font
from .pattern import Paint, Pattern
from .shades import BLACK, Mask, Pixels, blend

Align = Literal["left", "center", "right"]

_Edges = tuple[int, int, int, int]  # left, top, right and bottom, on the page
_Part = tuple[slice, slice]

_MOST_PLACES_CACHED = 200
_UNPAINTED = BLACK + 1  # A bitmap's clear pixel while it is drawn on. Any paint clears this bit.


class DrawnText(NamedTuple):
    """A piece of text as it was drawn, for checks on the layout."""

    text: str
    ink: Rect
    clipped: bool


class _CacheEntry(NamedTuple):
    key: object
    before: bytes
    after: Pixels


# What `Canvas.cached` last drew at each place.
Cache = dict[tuple[tuple[int, int], Rect, _Edges], _CacheEntry]


class Page(msgspec.Struct):
    """The frame being drawn, shared by every canvas that draws on it."""

    translator: Translator = ENGLISH
    shades: int = 16
    drawn_text: list[DrawnText] | None = None
    cache: Cache = {}
    pixels: Pixels = msgspec.field(
        default_factory=lambda: np.zeros((DISPLAY.height, DISPLAY.width), np.uint8)
    )


class Canvas:
    """A rectangle of the display with its own origin. Nothing drawn on it can leave it.

    Shades run from 0, white, to 15, black. An `opacity` below 1 blends with what is behind.
    """

    # A frame takes a hundred calls or more, whose arithmetic costs more than their pixels do.
    # So clipping uses plain numbers, with a short cut for a shape that is wholly inside.
    __slots__ = ("_clip", "_origin", "_page", "_rect")

    def __init__(
        self,
        page: Page,
        origin: tuple[int, int] = (0, 0),
        rect: Rect = DISPLAY,
        clip: _Edges = (0, 0, DISPLAY.width, DISPLAY.height),
    ) -> None:
        self._page = page
        self._origin = origin
        self._rect = rect
        self._clip = clip

    @property
    def rect(self) -> Rect:
        return self._rect

    @property
    def shades(self) -> int:
        """How many shades the display shows. It dithers the others, unless art avoids them."""
        return self._page.shades

    def within(self, rect: Rect) -> "Canvas":
        """A canvas for this part, with its origin at the part's corner."""
        x, y, width, height = rect
        x, y = x + self._origin[0], y + self._origin[1]
        clip = self._clipped((x, y, x + width, y + height))
        return Canvas(self._page, (x, y), Rect(0, 0, width, height), clip)

    def fill(self, rect: Rect, paint: Paint, *, radius: int = 0, opacity: float = 1) -> None:
        mask = _rounded(rect.width, rect.height, radius) if radius else None
        self._paint(rect, paint, mask, opacity)

    def frame(self, rect: Rect, paint: Paint = BLACK, *, radius: int = 0, width: int = 1) -> None:
        """An outline just inside the rectangle."""
        self._paint(rect, paint, _outline(rect.width, rect.height, radius, width))

    def line(
        self, x0: int, y0: int, x1: int, y1: int, paint: Paint = BLACK, *, width: int = 1
    ) -> None:
        """A line that includes both its ends. A thick one has round ends."""
        if width != 1:
            area = self._visible_around([(x0, y0), (x1, y1)], _checked_width(width, 1))
            self._paint(area, paint, shapes.stroke(area, (x0, y0), (x1, y1), width))
        elif x0 == x1 or y0 == y1:
            rect = Rect(min(x0, x1), min(y0, y1), abs(x1 - x0) + 1, abs(y1 - y0) + 1)
            self._paint(rect, paint, None)
        else:
            area = self._visible_around([(x0, y0), (x1, y1)], 0)
            self._paint(area, paint, shapes.hairline(area, (x0, y0), (x1, y1)))

    def ellipse(self, rect: Rect, paint: Paint = BLACK, *, width: int = 0) -> None:
        """Filled, or with a `width` an outline just inside the rectangle."""
        check_whole(*rect)
        area = self._visible_around([(rect.x, rect.y), (rect.right, rect.bottom)], 0)
        self._paint(area, paint, shapes.ellipse(area, rect, _checked_width(width, 0)))

    def polygon(
        self, points: Iterable[tuple[int, int]], paint: Paint = BLACK, *, width: int = 0
    ) -> None:
        """Filled, or with a `width` the lines from each point to the next and back to the first."""
        corners = [(x, y) for x, y in points]
        edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
        if not _checked_width(width, 0) and corners:
            area = self._visible_around(corners, 0)
            self._paint(area, paint, shapes.interior(area, edges))
        for start, end in edges:
            self.line(*start, *end, paint, width=width or 1)

    def invert(self, rect: Rect) -> None:
        target, _part = self._visible_pixels(*rect)
        target ^= BLACK

    def blit(self, bitmap: Bitmap, x: int, y: int, *, opacity: float = 1) -> None:
        try:
            pixels, mask = bitmap.pixels, bitmap.mask
        except AttributeError:
            raise not_a_bitmap(bitmap) from None
        height, width = pixels.shape
        target, part = self._visible_pixels(x, y, width, height)
        if part:
            pixels, mask = pixels[part], None if mask is None else mask[part]
        _mix(target, pixels, mask, opacity)

    def stamp(self, shape: Bitmap, x: int, y: int, paint: Paint, *, opacity: float = 1) -> None:
        """Paints a bitmap's outline, whatever its own shades."""
        if not isinstance(shape, Bitmap):
            raise not_a_bitmap(shape)
        self._paint(Rect(x, y, *shape.size), paint, shape.mask, opacity)

    def text(
        self,
        words: Words,
        rect: Rect,
        *,
        font: Font = STANDARD,
        paint: Paint = BLACK,
        align: Align = "left",
        wrap: bool = False,
    ) -> None:
        """Halfway down `rect`. What does not fit on one line wraps, or ends in an ellipsis."""
        whole = self.say(words)
        if wrap:
            lines = font.wrap(whole, rect.width)
            top = rect.y + (rect.height - len(lines) * font.height) // 2
            for index, line in enumerate(lines):
                row = Rect(rect.x, top + index * font.height, rect.width, font.height)
                self.text(line, row, font=font, paint=paint, align=align)
            return
        shown = font.shorten(whole, rect.width)
        mask = font.mask(shown)
        height, width = mask.shape
        spare = rect.width - width
        if (indent := {"left": 0, "center": spare // 2, "right": spare}.get(align)) is None:
            raise ValueError(f"align is 'left', 'center' or 'right', not {align!r}")
        box = Rect(rect.x + indent, rect.y + (rect.height - height) // 2, width, height)
        self._paint(box, paint, mask)
        if self._page.drawn_text is not None and mask.any():
            rows = np.flatnonzero(mask.any(axis=1))
            ink = Rect(box.x, box.y + int(rows[0]), width, int(rows[-1] - rows[0]) + 1)
            ink = ink.moved(*self._origin)
            edges = ink.x, ink.y, ink.right, ink.bottom
            # The user's own text may be any length; ours was written to fit.
            cut = shown != whole and not isinstance(words, str)
            is_clipped = cut or self._clipped(edges) != edges
            self._page.drawn_text.append(DrawnText(whole, ink, is_clipped))

    def cached(self, key: object, draw: Callable[["Canvas"], object]) -> None:
        """Calls `draw(self)`, unless it last drew here with an equal key, over the same pixels.

        The key holds all that the drawing depends on, as values that never change in place.
        """
        target, _part = self._visible_pixels(*self.rect)
        place, before = (self._origin, self.rect, self._clip), target.tobytes()
        kept = self._page.cache.get(place)
        if kept and kept.key == key and kept.before == before:
            target[...] = kept.after
            return
        draw(self)
        if len(self._page.cache) >= _MOST_PLACES_CACHED:
            self._page.cache.clear()
        self._page.cache[place] = _CacheEntry(key, before, target.copy())

    def say(self, words: Words) -> str:
        """The words in the device's language, for measuring or wrapping them."""
        return self._page.translator.say(words)

    def _paint(self, rect: Rect, paint: Paint, mask: Mask | None, opacity: float = 1) -> None:
        target, part = self._visible_pixels(*rect)
        if part and mask is not None:
            mask = mask[part]
        if isinstance(paint, Pattern):
            height, width = target.shape
            seen = rect.moved(part[1].start, part[0].start) if part else rect
            inked = paint.inked(seen.x, seen.y, width, height)
            if paint.paper is not None:
                _mix(target, paint.paper, ~inked if mask is None else mask & ~inked, opacity)
            paint, mask = paint.ink, inked if mask is None else mask & inked
        _mix(target, paint, mask, opacity)

    def _visible_pixels(
        self, x: int, y: int, width: int, height: int
    ) -> tuple[Pixels, _Part | None]:
        """The page's pixels under a rectangle, and its visible part unless that is all."""
        page_x, page_y = x + self._origin[0], y + self._origin[1]
        edges = page_x, page_y, page_x + width, page_y + height
        left, top, right, bottom = seen = self._clipped(edges)
        if seen is edges and type(right) is type(bottom) is int:
            return self._page.pixels[top:bottom, left:right], None
        # If the canvas itself lies between pixels, the caller's own numbers are not at fault.
        check_whole(*self._origin, x, y, width, height, *seen)
        part = np.s_[top - page_y : bottom - page_y, left - page_x : right - page_x]
        return self._page.pixels[top:bottom, left:right], part

    def _visible_around(self, points: list[tuple[int, int]], margin: int) -> Rect:
        """The visible part of the box around these points."""
        xs, ys = zip(*points, strict=True)
        check_whole(*xs, *ys)
        box = Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1).inset(-margin)
        left, top, right, bottom = self._clip
        seen = Rect(left - self._origin[0], top - self._origin[1], right - left, bottom - top)
        area = box.intersection(seen)
        check_whole(*area)
        return area

    def _clipped(self, edges: _Edges) -> _Edges:
        """Returns the same tuple object if nothing is clipped, which callers test with `is`."""
        left, top, right, bottom = edges
        least_x, least_y, most_x, most_y = self._clip
        if least_x <= left <= right <= most_x and least_y <= top <= bottom <= most_y:
            return edges
        left, top = max(left, least_x), max(top, least_y)
        return left, top, max(left, min(right, most_x)), max(top, min(bottom, most_y))


def drawn_on(bitmap: Bitmap, draw: Callable[[Canvas], object]) -> Bitmap:
    """A copy of the bitmap, with what `draw` draws on it. What it paints is no longer clear."""
    if not isinstance(bitmap, Bitmap):
        raise not_a_bitmap(bitmap)
    pixels = bitmap.pixels.copy()
    if bitmap.mask is not None:
        pixels[~bitmap.mask] = _UNPAINTED
    draw(Canvas(Page(pixels=pixels), rect=Rect(0, 0, *bitmap.size), clip=(0, 0, *bitmap.size)))
    return Bitmap(pixels & BLACK, None if bitmap.mask is None else pixels < _UNPAINTED)


def visible_part(canvas: Canvas, camera: Rect | None) -> tuple[Pixels, Rect]:
    """The page's pixels that the canvas can draw on, and what part of a world they show."""
    pixels, part = canvas._visible_pixels(*canvas.rect)
    x, y = (camera.x, camera.y) if camera else (0, 0)
    check_whole(x, y)
    if part:
        x, y = x + part[1].start, y + part[0].start
    return pixels, Rect(x, y, pixels.shape[1], pixels.shape[0])


def _checked_width(width: int, least: int) -> int:
    check_whole(width)
    if width < least:
        raise ValueError(f"width must be {least} or more, not {width}")
    return width


def _mix(target: Pixels, source: Pixels | int, mask: Mask | None, opacity: float) -> None:
    if isinstance(source, int) and not 0 <= source <= BLACK:
        raise ValueError(f"a shade runs from 0 to {BLACK}, and {source} does not")
    if opacity < 1:
        source = blend(source, target, opacity)
    if mask is None:
        target[...] = source
    else:
        np.copyto(target, source, where=mask, casting="unsafe")


@lru_cache(maxsize=256)
def _rounded(width: int, height: int, radius: int) -> Mask:
    rows, columns = np.ogrid[: max(height, 0), : max(width, 0)]
    # How far each pixel reaches into a corner's square, across and down.
    across = np.maximum(radius - np.minimum(columns, width - 1 - columns), 0)
    down = np.maximum(radius - np.minimum(rows, height - 1 - rows), 0)
    return np.asarray(across**2 + down**2 <= radius**2 + radius // 2)


@lru_cache(maxsize=256)
def _outline(width: int, height: int, radius: int, thickness: int) -> Mask:
    check_whole(thickness)
    outline = _rounded(width, height, radius).copy()
    hollow = _rounded(width - 2 * thickness, height - 2 * thickness, max(radius - thickness, 0))
    outline[thickness:-thickness, thickness:-thickness] &= ~hollow
    return outline
