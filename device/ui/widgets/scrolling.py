"""Scrolling by whole lines and rows, so that nothing is ever cut through."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise, takewhile
from typing import NamedTuple

from ...core.geometry import Rect, clamp
from ...core.text import _
from ...graphics.canvas import Canvas
from ...graphics.pattern import Pattern
from ...graphics.shades import BLACK
from .. import icons
from ..widget import ROW_HEIGHT, DrawState, Layout, Pen, PlacedWidget, Speech, Widget, WidgetMemory
from .containers import Stack
from .labels import Label

_BAR_WIDTH = 7
BAR_ROOM = _BAR_WIDTH + 3
_ARROW_HEIGHT = 10
_SHORTEST_THUMB = 6
_DOTTED = Pattern("#. .#", paper=None)


@dataclass
class ScrollBar(Widget):
    """Keeps the number of the first visible line in the layout's memory, under `memory_key`.

    `pitch` gives the pixels from the top of any line to the top of the next.
    """

    role = "scrollbar"
    label = _("Scroll")
    touchable = repeats = True

    memory: WidgetMemory
    memory_key: str
    last: int
    page: int
    scrolls: Rect
    pitch: Callable[[int], int] = lambda _line: ROW_HEIGHT
    on_scroll: Callable[[int], object] | None = None

    @property
    def first(self) -> int:
        return self.memory.get(self.memory_key, 0)

    def place(self, layout: Layout, rect: Rect) -> None:
        if not self.last:
            return
        layout.positions[self.memory_key] = 0
        # The gutter counts as part of the bar, to make a thin target easier to hit.
        layout.add(self, Rect(rect.right - BAR_ROOM + 1, rect.y, BAR_ROOM - 1, rect.height))

    def value(self, placed: PlacedWidget) -> dict[str, int]:
        return {"first": self.first, "last": self.last}

    def parts(self, placed: PlacedWidget) -> Mapping[str, Rect]:
        arrow = Rect(0, 0, placed.rect.width, _ARROW_HEIGHT)
        return {
            "Scroll Up": arrow,
            "Scroll Down": arrow.moved(0, placed.rect.height - arrow.height),
        }

    def speech(self, placed: PlacedWidget) -> Speech:
        name, *arrows = map(placed.layout.say, (self.label, _("Scroll Up"), _("Scroll Down")))
        return Speech(name, True, dict(zip(arrows, self.parts(placed).values(), strict=True)))

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        first, rect = self.first, canvas.rect
        x = rect.width - _BAR_WIDTH
        canvas.stamp(icons.ARROW_UP, x, 3, BLACK if first else _DOTTED)
        canvas.stamp(icons.ARROW_DOWN, x, rect.height - 7, BLACK if first < self.last else _DOTTED)
        track, thumb = self._track(state.placed)
        canvas.fill(Rect(x + 2, _ARROW_HEIGHT, 3, track), _DOTTED)
        top = _ARROW_HEIGHT + (track - thumb) * first // self.last
        canvas.fill(Rect(x + 2, top, 3, thumb), BLACK)

    def pen(self, pen: Pen, placed: PlacedWidget) -> None:
        track, thumb = self._track(placed)
        along = pen.y - _ARROW_HEIGHT
        if 0 <= along < track:
            if pen.phase != "up":
                share = (along - thumb / 2) / max(track - thumb, 1)
                self.scroll(lines=round(share * self.last) - self.first)
        elif pen.phase == "down":
            self.scroll(lines=-1 if along < 0 else 1)

    def keeps_pen(self, placed: PlacedWidget) -> bool:
        return True

    def scroll(self, *, lines: int = 0, pages: int = 0) -> bool:
        before = self.first
        if pages:
            page = self.page if pages > 0 else self._page_ending_at(before)
            lines += pages * max(page - 1, 1)
        first = clamp(before + lines, 0, self.last)
        self.memory.store(self.memory_key, first)
        if self.on_scroll and first != before:
            self.on_scroll(first)
        return first != before

    def drag(self, pixels: float) -> float | None:
        """Scrolls to the nearest line. Returns the pixels left over, or None at either end."""
        first = before = self.first
        while first < self.last and pixels > self.pitch(first) / 2:
            pixels, first = pixels - self.pitch(first), first + 1
        while first > 0 and -pixels > self.pitch(first - 1) / 2:
            pixels, first = pixels + self.pitch(first - 1), first - 1
        self.scroll(lines=first - before)
        at_end = (first == 0 and pixels < 0) or (first == self.last and pixels > 0)
        return None if at_end else pixels

    def _page_ending_at(self, line: int) -> int:
        """Lines may differ in height, so the page above need not hold as many as this one."""
        heights = accumulate(map(self.pitch, range(line, -1, -1)))
        return sum(1 for _ in takewhile(lambda height: height <= self.scrolls.height, heights))

    def _track(self, placed: PlacedWidget) -> tuple[int, int]:
        """The lengths of the track and of the thumb on it."""
        track = placed.rect.height - 2 * _ARROW_HEIGHT
        return track, max(track * self.page // (self.last + self.page), _SHORTEST_THUMB)


def scroll_bars(layout: Layout) -> list[ScrollBar]:
    return [placed.widget for placed in layout.widgets if isinstance(placed.widget, ScrollBar)]


class _ScrollUnit(NamedTuple):
    """The smallest thing that scrolls into view: one line of a label, or any other widget whole."""

    child: int
    line: int
    top: int
    bottom: int


class Scroller(Stack):
    """A column that gets a scroll bar when it needs one.

    Child `start` comes into view at first, and again whenever `start` changes.
    """

    tall = True

    def __init__(self, *children: Widget, gap: int = 0, start: int = 0) -> None:
        super().__init__(children, gap)
        self._start = start

    def place(self, layout: Layout, rect: Rect) -> None:
        memory_key = layout.position_key("scroller")
        bottoms = accumulate(height + self._gap for height in self._heights(layout, rect.width))
        overflows = any(bottom - self._gap > rect.height for bottom in bottoms)
        width = rect.width - BAR_ROOM if overflows else rect.width
        steps = self._steps(layout, width)
        if not steps:
            return
        pitches = [below.top - step.top for step, below in pairwise(steps)] + [ROW_HEIGHT]
        lines = Lines(len(steps), lambda n: steps[n].bottom - steps[n].top, pitches.__getitem__)
        start = min(bisect_left(steps, self._start, key=lambda step: step.child), len(steps) - 1)
        bar = lines.scroll_bar(layout, memory_key, rect, self._start, start)
        shown, origin = steps[bar.first : bar.first + bar.page], steps[bar.first].top
        children = self._lined_up(layout)
        for index, group in groupby(shown, key=lambda step: step.child):
            child, own = children[index], list(group)
            if isinstance(child, Label):
                child = child.excerpt(own[0].line, own[-1].line + 1)
            own_width = width if child.wide else child.measure(layout, width).width
            top, bottom = own[0].top - origin, own[-1].bottom - origin
            child.place(layout, Rect(rect.x, rect.y + top, own_width, bottom - top))
        bar.place(layout, rect)

    def _steps(self, layout: Layout, width: int) -> list[_ScrollUnit]:
        steps, y = [], 0
        for index, height in enumerate(self._heights(layout, width)):
            child = self._children[index]
            pitch = child.font.height if isinstance(child, Label) else max(height, 1)
            for line, top in enumerate(range(y, y + height, pitch)):
                steps.append(_ScrollUnit(index, line, top, top + pitch))
            y += height + self._gap
        return steps


class Lines(NamedTuple):
    """What scrolls. `pitch` gives the pixels from the top of a line to the top of the next."""

    total: int
    height: Callable[[int], int]
    pitch: Callable[[int], int]

    def fitting_from(self, first: int, room: int) -> int:
        """How many lines show from this one down. One always does."""
        stop = first + 1
        while stop < self.total and (room := room - self.pitch(stop - 1)) >= self.height(stop):
            stop += 1
        return stop - first

    def first_to_show(self, wanted: int, room: int) -> int:
        """The earliest line that can stand at the top with this one still in view."""
        first, room = wanted, room - self.height(wanted)
        while first and (room := room - self.pitch(first - 1)) >= 0:
            first -= 1
        return first

    def scroll_bar(self, layout: Layout, key: str, rect: Rect, wish: int, line: int) -> ScrollBar:
        """`wish` is the app's `start`. Its `line` comes into view whenever that changes."""
        memory, wish_key = layout.memory, f"{key} start"
        first, last = memory.get(key, 0), self.first_to_show(self.total - 1, rect.height)
        if memory.get(wish_key, 0) != wish:
            memory.adjust(wish_key, wish)
            first = clamp(first, self.first_to_show(line, rect.height), line)
        memory.adjust(key, first := clamp(first, 0, last))
        if last:
            layout.positions[wish_key] = 0
        return ScrollBar(memory, key, last, self.fitting_from(first, rect.height), rect, self.pitch)
