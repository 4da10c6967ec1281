"""Widgets that choose one of several options."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from ...core.geometry import Rect, Size
from ...core.sound import CLICK
from ...core.text import Words, label_of
from ...graphics.canvas import Canvas
from ...graphics.font import STANDARD
from ...graphics.shades import BLACK, WHITE
from .. import icons
from ..command import closing
from ..menus import place_list
from ..widget import ROW_HEIGHT, DrawState, Layout, Pen, PlacedWidget, Speech, View
from .buttons import BUTTON_HEIGHT, Item
from .captions import Captioned
from .scrolling import Scroller

T = TypeVar("T")

_ARROW_ROOM = 10
_PUSH_PADDING = 8
_NARROWEST_PUSH = 18


class _Chooser(Captioned, Generic[T]):
    role = "chooser"

    def __init__(
        self,
        label: Words,
        options: Mapping[T, Words],
        chosen: T,
        on_change: Callable[[T], object],
        *,
        caption: bool = True,
    ) -> None:
        if not isinstance(options, Mapping):
            raise TypeError(f"the options of {label_of(label)!r} must be a dict of value: name")
        if chosen not in options:
            raise ValueError(f"{chosen!r} is not among the options of {label_of(label)!r}")
        self.label = label
        self._options = options
        self._chosen, self._shown = chosen, options[chosen]
        self._on_change = on_change
        self.has_caption = self.wide = caption

    def value(self, placed: PlacedWidget) -> str:
        return label_of(self._shown)

    def key(self, name: str, placed: PlacedWidget) -> bool:
        if name not in ("left", "right"):
            return False
        self._step(1 if name == "right" else -1)
        return True

    def _step(self, by: int) -> None:
        options = list(self._options)
        self._on_change(options[(options.index(self._chosen) + by) % len(options)])


class PushButtons(_Chooser[T]):
    """A few options side by side. `options` maps each value to what it is called."""

    def control_size(self, layout: Layout) -> Size:
        return Size(sum(self._widths(layout)) + 1, BUTTON_HEIGHT)

    def parts(self, placed: PlacedWidget) -> Mapping[str, Rect]:
        return {label_of(self._options[option]): rect for option, rect in self._buttons(placed)}

    def speech(self, placed: PlacedWidget) -> Speech:
        say = placed.layout.say
        parts = {say(self._options[option]): rect for option, rect in self._buttons(placed)}
        return super().speech(placed)._replace(parts=parts)

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        self.draw_caption(canvas, state.placed)
        for option, rect in self._buttons(state.placed):
            lit = option == self._chosen or (state.pen is not None and rect.contains(*state.pen))
            canvas.fill(rect, BLACK if lit else WHITE)
            canvas.frame(rect)
            canvas.text(self._options[option], rect, paint=WHITE if lit else BLACK, align="center")

    def pen(self, pen: Pen, placed: PlacedWidget) -> None:
        if pen.phase == "up" and placed.is_hit(pen):
            for option, rect in self._buttons(placed):
                if rect.contains(pen.x, pen.y):
                    self._on_change(option)
                    placed.layout.context.sound(CLICK)
                    break

    def activate(self, placed: PlacedWidget) -> None:
        self._step(1)

    def _widths(self, layout: Layout) -> list[int]:
        return [
            max(STANDARD.width(layout.say(name)) + _PUSH_PADDING, _NARROWEST_PUSH)
            for name in self._options.values()
        ]

    def _buttons(self, placed: PlacedWidget) -> list[tuple[T, Rect]]:
        buttons, (x, y, _width, height) = [], self.control_rect(placed)
        for option, width in zip(self._options, self._widths(placed.layout), strict=True):
            buttons.append((option, Rect(x, y, width + 1, height)))  # Neighbours share a frame.
            x += width
        return buttons


class PopUp(_Chooser[T]):
    """Shows the chosen option, and lists them all when tapped."""

    def control_size(self, layout: Layout) -> Size:
        widest = max(STANDARD.width(layout.say(name)) for name in self._options.values())
        return Size(_ARROW_ROOM + widest, ROW_HEIGHT)

    def shown_width(self, layout: Layout) -> int:
        """Of the arrow and the chosen option."""
        return _ARROW_ROOM + STANDARD.width(layout.say(self._shown)) + 1

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        self.draw_caption(canvas, state.placed)
        control = canvas.within(self.control_rect(state.placed))
        control.blit(icons.POP_UP, 0, 4)
        name = Rect(_ARROW_ROOM, 0, control.rect.width - _ARROW_ROOM, ROW_HEIGHT)
        control.text(self._shown, name)
        if state.pen:
            width = self.control_size(state.placed.layout).width
            control.invert(Rect(0, 0, width + 1, ROW_HEIGHT))

    def activate(self, placed: PlacedWidget) -> None:
        context = placed.layout.context
        pick = closing(context.close, self._on_change)
        items = [_Option(name, partial(pick, option)) for option, name in self._options.items()]
        control = self.control_rect(placed).moved(placed.rect.x, placed.rect.y)
        chosen = list(self._options).index(self._chosen)
        context.open(lambda: _OptionList(items, chosen, control))
        context.sound(CLICK)


class _Option(Item):
    role = "option"


class _OptionList(View):
    """Opens with the chosen option over the place where it was shown."""

    slide_to_select = closes_on_outside_tap = True

    def __init__(self, items: list[_Option], chosen: int, anchor: Rect) -> None:
        self._items = items
        self._chosen = chosen
        self._anchor = anchor

    def place(self, layout: Layout) -> None:
        x, y = self._anchor.x + _ARROW_ROOM - 2, self._anchor.y - self._chosen * ROW_HEIGHT
        place_list(layout, Scroller(*self._items, start=self._chosen), x, y)
        chosen = self._items[self._chosen]
        layout.first_focus = next(
            (placed.key for placed in layout.widgets if placed.widget is chosen), None
        )
