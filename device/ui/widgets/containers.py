"""Widgets that arrange other widgets."""

from collections.abc import Iterator

from ...core.geometry import Rect, Size, check_whole
from ..widget import Layout, Widget


class Spacer(Widget):
    """Takes up the spare room in a row or a column."""

    wide = tall = True

    def place(self, layout: Layout, rect: Rect) -> None:
        pass


class Stack(Widget):
    """Widgets from top to bottom. Controls with captions line up."""

    wide = True

    def __init__(self, children: tuple[Widget, ...], gap: int) -> None:
        self._children = check_widgets(*children)
        check_whole(gap)
        self._gap = gap

    def measure(self, layout: Layout, width: int) -> Size:
        sizes = [child.measure(layout, width) for child in self._lined_up(layout)]
        height = sum(size.height for size in sizes) + _gaps(self._children, self._gap)
        return Size(max((size.width for size in sizes), default=0), height)

    def height_at(self, layout: Layout, width: int) -> int:
        return sum(self._heights(layout, width)) + _gaps(self._children, self._gap)

    def _heights(self, layout: Layout, width: int) -> Iterator[int]:
        return (child.height_at(layout, width) for child in self._lined_up(layout))

    def _lined_up(self, layout: Layout) -> tuple[Widget, ...]:
        indent = max((child.caption_width(layout) for child in self._children), default=0)
        return tuple(child.indented(indent) for child in self._children)


class Column(Stack):
    """A stack that shares its spare height among the children that take it."""

    def __init__(self, *children: Widget, gap: int = 3) -> None:
        super().__init__(children, gap)
        self.tall = any(child.tall for child in children)

    def place(self, layout: Layout, rect: Rect) -> None:
        children = self._lined_up(layout)
        heights = _share(
            [child.height_at(layout, rect.width) for child in children],
            [child.tall for child in children],
            rect.height - _gaps(self._children, self._gap),
        )
        y = rect.y
        for child, height in zip(children, heights, strict=True):
            width = rect.width if child.wide else child.measure(layout, rect.width).width
            child.place(layout, Rect(rect.x, y, width, height))
            y += height + self._gap


class Row(Widget):
    """Widgets from left to right, centred on one line or with their tops level."""

    wide = True

    def __init__(self, *children: Widget, gap: int = 4, top: bool = False) -> None:
        self._top = top
        self._children = check_widgets(*children)
        check_whole(gap)
        self._gap = gap
        self.tall = any(child.tall and not isinstance(child, Spacer) for child in children)

    def measure(self, layout: Layout, width: int) -> Size:
        wanted = sum(child.measure(layout, width).width for child in self._children)
        wanted += _gaps(self._children, self._gap)
        return Size(min(width, wanted), self.height_at(layout, width))

    def height_at(self, layout: Layout, width: int) -> int:
        return max((size.height for size in self._sizes(layout, width)), default=0)

    def place(self, layout: Layout, rect: Rect) -> None:
        x = rect.x
        for child, size in zip(self._children, self._sizes(layout, rect.width), strict=True):
            height = rect.height if child.tall else size.height
            if self._top:
                y, height = rect.y, min(height, rect.height)
            else:
                y = rect.y + (rect.height - height) // 2
            child.place(layout, Rect(x, y, size.width, height))
            x += size.width + self._gap

    def _sizes(self, layout: Layout, width: int) -> list[Size]:
        widths = _share(
            [child.measure(layout, width).width for child in self._children],
            [child.wide for child in self._children],
            width - _gaps(self._children, self._gap),
        )
        return [
            Size(share, child.height_at(layout, share))
            for child, share in zip(self._children, widths, strict=True)
        ]


class Surface(Widget):
    """A form's body with each widget at a fixed place on the display, later ones on top."""

    def __init__(self, *placed: tuple[Rect, Widget]) -> None:
        for place, _child in placed:
            check_whole(*place)
        self._placed = placed

    def place(self, layout: Layout, rect: Rect) -> None:
        for place, child in self._placed:
            child.place(layout, place)


def check_widgets(*children: Widget) -> tuple[Widget, ...]:
    """Raises for a child that is no widget, while the traceback still shows the author's line."""
    for child in children:
        if not isinstance(child, Widget):
            raise TypeError(
                f"a {type(child).__name__} is no widget. Text goes in a Label, a Command in a "
                "Button, and a list of widgets needs a * before it"
            )
    return children


def _gaps(children: tuple[Widget, ...], gap: int) -> int:
    return gap * max(len(children) - 1, 0)


def _share(wanted: list[int], flexible: list[bool], room: int) -> list[int]:
    """Splits spare room evenly among flexible children, and takes a shortfall from the largest."""
    shares = list(wanted)
    takers = [index for index, flexes in enumerate(flexible) if flexes]
    spare = room - sum(wanted)
    if spare < 0:
        takers.sort(key=lambda index: -wanted[index])
    for done, index in enumerate(takers):
        change = spare // (len(takers) - done) if spare > 0 else max(spare, -wanted[index])
        shares[index] += change
        spare -= change
    return shares
