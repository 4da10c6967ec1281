"""The open menu bar with one pull-down showing, and the panel that pop-up lists share with it."""

from collections.abc import Sequence

from ..core.geometry import Rect, clamp
from ..core.text import Words, _
from ..graphics.canvas import Canvas
from ..graphics.font import BOLD
from ..graphics.shades import BLACK, WHITE
from .command import Command, Menu, closing, is_letter
from .widget import ROW_HEIGHT, DrawState, Layout, Pen, PlacedWidget, Speech, View, Widget
from .widgets.buttons import Item
from .widgets.regions import Picture
from .widgets.scrolling import BAR_ROOM, Scroller

_BAR = Rect(1, 1, 157, 12)
_PULL_DOWN_TOP = 14
_ROOM = Rect(1, 1, 157, 157)  # Inside this, frame and shadow stay on the display.
_TALLEST_LIST = 12 * ROW_HEIGHT
_OPEN_MENU = "open menu"
_KEY_CAPS = {"escape": _("Esc"), "enter": _("Enter"), "space": _("Space")}


class MenuBar(View):
    slide_to_select = closes_on_outside_tap = True

    def __init__(self, menus: Sequence[Menu]) -> None:
        self._menus = menus

    def place(self, layout: Layout) -> None:
        _place_panel(layout, _BAR)
        x = _BAR.x + 2
        for index, menu in enumerate(self._menus):
            width = _title_width(layout, menu)
            is_open = index == self._open(layout)
            layout.add(_MenuTitle(menu.title, index, is_open), _BAR._replace(x=x, width=width))
            if is_open:
                items = Scroller(*(_MenuItem(layout, command) for command in menu.commands))
                place_list(layout, items, x, _PULL_DOWN_TOP)
            x += width

    def key(self, name: str, layout: Layout) -> bool:
        if name in ("left", "right") and self._menus:
            step = 1 if name == "right" else -1
            layout.memory.store(_OPEN_MENU, (self._open(layout) + step) % len(self._menus))
            return True
        for menu in self._menus:
            for command in menu.commands:
                if command.shortcut == name and command.enabled and name not in _KEY_CAPS:
                    layout.context.close()
                    command.action()
                    return True
        return False

    def _open(self, layout: Layout) -> int:
        return min(layout.memory.get(_OPEN_MENU, 0), len(self._menus) - 1)


def fits_in_bar(layout: Layout, menus: Sequence[Menu]) -> bool:
    return sum(_title_width(layout, menu) for menu in menus) <= _BAR.width - 2


def _place_panel(layout: Layout, rect: Rect) -> None:
    """Its frame and shadow lie outside the rectangle."""
    layout.add(Picture(_draw_panel), Rect(rect.x - 1, rect.y - 1, rect.width + 3, rect.height + 3))


def place_list(layout: Layout, rows: Scroller, x: int, y: int) -> None:
    """The rows on a panel, with their corner as near to this place as the display allows."""
    width, height = rows.measure(layout, _ROOM.width)
    width = min(width + 2 + (BAR_ROOM if height > _TALLEST_LIST else 0), _ROOM.width)
    height = min(height, _TALLEST_LIST)
    x, y = clamp(x, _ROOM.x, _ROOM.right - width), clamp(y, _ROOM.y, _ROOM.bottom - height)
    _place_panel(layout, rect := Rect(x, y, width, height))
    rows.place(layout, rect)


def _draw_panel(canvas: Canvas) -> None:
    box = Rect(0, 0, canvas.rect.width - 1, canvas.rect.height - 1)
    canvas.fill(box.moved(1, 1), BLACK, radius=1)
    canvas.fill(box, BLACK, radius=1)
    canvas.fill(box.inset(1), WHITE)


def _title_width(layout: Layout, menu: Menu) -> int:
    return BOLD.width(layout.say(menu.title)) + 8


def _shortcut_name(key: str | None) -> Words:
    if key is None:
        return ""
    return f"⟋{key.upper()}" if is_letter(key) else _KEY_CAPS.get(key, key.upper())


class _MenuTitle(Widget):
    role = "menu"
    touchable = True

    def __init__(self, title: Words, index: int, is_open: bool) -> None:
        self.label = title
        self._index = index
        self._is_open = is_open

    def value(self, placed: PlacedWidget) -> bool:
        return self._is_open

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        canvas.text(self.label, canvas.rect, font=BOLD, align="center")
        if self._is_open:
            canvas.invert(canvas.rect)

    def pen(self, pen: Pen, placed: PlacedWidget) -> None:
        if placed.is_hit(pen):
            placed.layout.memory.store(_OPEN_MENU, self._index)


class _MenuItem(Item):
    role = "menuitem"

    def __init__(self, layout: Layout, command: Command) -> None:
        action = closing(layout.context.close, command.action)
        super().__init__(command.label, action, detail=_shortcut_name(command.shortcut))
        self.enabled = command.enabled

    def speech(self, placed: PlacedWidget) -> Speech:
        return Speech(placed.layout.say(self.label), is_control=True)  # Not its shortcut's symbol.
