"""The base classes of widgets and views, and the layout that places them.

Widgets are throw-away descriptions, made afresh whenever the state may have changed. Whatever
must outlast one, such as a cursor, is kept in the layout's memory under the widget's key.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Literal, NamedTuple, Protocol, TypeVar, cast

import msgspec

from ..core.geometry import Rect, Size
from ..core.sound import CLICK, Tone
from ..core.text import Text, Translator, Words, label_of
from ..graphics.canvas import Canvas
from ..graphics.pattern import Pattern
from ..graphics.shades import BLACK
from .command import Action, Command, Menu

T = TypeVar("T")
Stored = dict[Hashable, Any]  # No value is ever changed in place.

ROW_HEIGHT = 12
SLOP = 6  # The pixels that a finger may roll during a tap.
PAGE_KEYS = {"scroll_up": -1, "scroll_down": 1}
DOTTED = Pattern("#. .#")
_REACH = 4  # How far a tap may miss a small control: on a phone, about a millimetre and a half.
_LARGEST_SMALL_SIDE = 20
_DEPTH = 4  # Such a tap lands this far inside, so that a finger may roll as it lifts.

# Dithered letters cannot be read, so with 2 shades a widget shows in another way that it is off.
_DISABLED_INK = {16: 8, 4: 5, 2: BLACK}


class Pen(NamedTuple):
    """The stylus, in the widget's own coordinates. Each `down` gets exactly one `up`."""

    phase: Literal["down", "move", "up"]
    x: int
    y: int
    cancelled: bool = False  # The stroke was cut short, so its `up` is no tap.


class Key(NamedTuple):
    """A key going down or up. Each press that a form takes ends with exactly one `up`."""

    name: str
    down: bool


class Modifiers(NamedTuple):
    shift: bool
    ctrl: bool


class DrawState(NamedTuple):
    """What drawing needs to know beyond the widget's own description."""

    placed: "PlacedWidget"
    pen: tuple[int, int] | None  # Where the stylus presses the widget, while it does.
    focused: bool


class Node(msgspec.Struct, frozen=True, repr_omit_defaults=True):
    """A widget as tests and tools see it."""

    role: str
    label: str
    value: object
    enabled: bool
    rect: Rect
    parts: Mapping[str, Rect] = {}


class Speech(NamedTuple):
    """A widget as a screen reader tells it, in the device's language."""

    name: str
    is_control: bool
    parts: Mapping[str, Rect] = {}  # In the widget's own coordinates.


class Services(Protocol):
    """What the toolkit gets from the app's session: time, language, clipboard and speaker."""

    @property
    def ticks(self) -> int:
        """A steady count, by which gestures are timed."""

    @property
    def now(self) -> datetime: ...
    def translator(self) -> Translator: ...
    def copy(self, text: str) -> None: ...
    def ask_to_paste(self) -> None: ...
    def system_sound(self, tone: Tone) -> None: ...


class WidgetContext(Protocol):
    """What a widget may ask of the form stack."""

    @property
    def session(self) -> Services: ...
    @property
    def modifiers(self) -> Modifiers: ...
    def open(self, describe: "Callable[[], View]") -> None: ...
    def close(self) -> None: ...
    def open_menu(self) -> None: ...
    def open_keyboard(self) -> None: ...
    def sound(self, tone: Tone) -> None: ...


class Widget:
    """The base of all widgets. Apps use it in annotations; only the toolkit subclasses it."""

    role = ""  # A widget with no role is decoration: it has no node and takes no input.
    label: Words = ""
    enabled = True
    touchable = False
    focusable = False
    takes_text = False
    repeats = False  # While the pen stays on it, it gets `down` again and again.
    takes_near_taps = True  # If it is small, it gets a tap that lands just beside it.
    is_known_by_label = True  # If false, one in the same place is the same, whatever its label.
    action: Action | None = None  # What a tap runs, with a click.
    has_focus_ring = True  # If false, the widget draws its own focus mark.
    wide = False  # It stretches to the available width.
    tall = False  # It stretches to the available height.

    def measure(self, layout: "Layout", width: int) -> Size:
        """The size that it wants, when it can have up to this width."""
        return Size(0, 0)

    def height_at(self, layout: "Layout", width: int) -> int:
        """The height alone, which a long list can tell without measuring its text."""
        return self.measure(layout, width).height

    def caption_width(self, layout: "Layout") -> int:
        return 0

    def indented(self, indent: int) -> "Widget":
        """The same widget, with its control this far in, to line up with others in a column."""
        return self

    def place(self, layout: "Layout", rect: Rect) -> None:
        layout.add(self, rect)

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        pass

    def value(self, placed: "PlacedWidget") -> object:
        return None

    def parts(self, placed: "PlacedWidget") -> Mapping[str, Rect]:
        """The places inside it that can be tapped by name."""
        return {}

    def speech(self, placed: "PlacedWidget") -> Speech:
        """Its label, and its value too if that is a text or a figure which says more."""
        name, value = placed.layout.say(self.label), self.value(placed)
        if type(value) in (str, int, float) and value not in ("", name):
            name = f"{name.removesuffix(':')}: {value}"
        return Speech(name, self.touchable)

    def pen(self, pen: Pen, placed: "PlacedWidget") -> None:
        if pen.phase == "up" and placed.is_hit(pen):
            self.activate(placed)

    def keeps_pen(self, placed: "PlacedWidget") -> bool:
        """Whether the stroke on it is its own, and must not scroll the list around it."""
        return False

    def activate(self, placed: "PlacedWidget") -> Action | None:
        """Acts on a tap, Space or Enter. It may return what to do when the key comes up."""
        if self.action:
            placed.layout.context.sound(CLICK)
            self.action()
        return None

    def key(self, name: str, placed: "PlacedWidget") -> bool:
        """Offers a key to the focused widget; true if it was used."""
        return False

    def ink(self, canvas: Canvas) -> int:
        return BLACK if self.enabled else _DISABLED_INK[canvas.shades]


class View:
    """What a layer of the form stack shows: a form, a dialog, an open menu or list."""

    opaque = False  # Nothing under it shows.
    slide_to_select = False  # The pen may slide from one widget to the next, as through a menu.
    closes_on_outside_tap = False
    memory_prefix = ""  # Sets its scroll positions apart, where it shares a form's memory.
    menus: Sequence[Menu] = ()
    default: Command | None = None
    cancel: Command | None = None
    on_key: Callable[[Key], bool] | None = None
    repeat: Sequence[str] = ()  # The keys that go down again and again while `on_key` takes them.
    focus: Widget | None = None

    def place(self, layout: "Layout") -> None:
        raise NotImplementedError

    def key(self, name: str, layout: "Layout") -> bool:
        """Offers a key ahead of the standard navigation; true if it was used."""
        return False


class PlacedWidget(NamedTuple):
    """A widget in its place. Drawing, hit-testing and nodes all use this one rectangle."""

    widget: Widget
    rect: Rect
    key: Hashable
    layout: "Layout"
    row: Hashable = None  # In a list, this changes when another item may have taken the row.

    def is_hit(self, pen: Pen) -> bool:
        inside = self.rect.contains(self.rect.x + pen.x, self.rect.y + pen.y)
        return inside and not pen.cancelled

    def is_same_as(self, old: "PlacedWidget") -> bool:
        """Whether this is the same widget, described again; figures in its label may differ."""
        if self.key == old.key:
            return True
        match self.widget.label, old.widget.label:
            case Text(wording), Text(old_wording) if wording == old_wording:
                return self.widget.role == old.widget.role and self.rect.overlaps(old.rect)
        return False

    def node(self) -> Node:
        widget, rect = self.widget, self.rect
        parts = {name: part.moved(rect.x, rect.y) for name, part in widget.parts(self).items()}
        return Node(
            widget.role, label_of(widget.label), widget.value(self), widget.enabled, rect, parts
        )


class WidgetMemory:
    """One layout's access to the values that its layer stores by widget key.

    Layout may have to adjust a value, such as a scroll position in a list that has shrunk. The
    adjustment belongs to that layout until `commit`, so laying out and drawing store nothing.
    """

    def __init__(self, stored: Stored, adjusted: Mapping[Hashable, Any]) -> None:
        self._stored = stored
        self.adjusted = dict(adjusted)

    def __contains__(self, key: Hashable) -> bool:
        return key in self.adjusted or key in self._stored

    def get(self, key: Hashable, default: T) -> T:
        return cast(T, self.adjusted.get(key, self._stored.get(key, default)))

    def adjust(self, key: Hashable, value: object) -> None:
        """For layout: the value holds in this layout alone."""
        self.adjusted[key] = value

    def store(self, key: Hashable, value: object) -> None:
        """For input handlers: the value holds in later layouts too."""
        self.adjusted.pop(key, None)
        self._stored[key] = value

    def commit(self) -> None:
        self._stored.update(self.adjusted)
        self.adjusted.clear()


class Layout:
    """A view laid out: its widgets in drawing order, each in its place."""

    def __init__(
        self, view: View, translator: Translator, memory: WidgetMemory, context: WidgetContext
    ) -> None:
        self.view = view
        self.say = translator.say
        self.memory = memory
        self.context = context
        self.widgets: list[PlacedWidget] = []
        self.commands = [command for menu in view.menus for command in menu.commands]
        self.first_focus: Hashable = None
        self.positions: dict[str, int] = {}  # The memory that outlasts a restart, with defaults.
        self._key_counts: dict[Hashable, int] = {}
        self._scope: Hashable = None
        self._row: Hashable = None
        view.place(self)

    def key_for(self, role: str, label: Words = "") -> Hashable:
        """A key that stays the same from one description of a screen to the next."""
        name = self._scope, role, label_of(label)
        return name, self._count(name)

    def position_key(self, kind: str) -> str:
        """A memory key that can be listed in `positions`. These keys are a stored format."""
        return f"{kind} {self._count(kind)}"

    @contextmanager
    def scope(self, scope: Hashable, row: Hashable) -> Iterator[None]:
        """Tells the widgets of one row from those with the same labels in other rows."""
        outer = self._scope, self._row
        self._scope, self._row = scope, row
        yield
        self._scope, self._row = outer

    def add(self, widget: Widget, rect: Rect, key: Hashable = None) -> PlacedWidget:
        if key is None and (widget.role or widget.touchable):
            key = self.key_for(widget.role, widget.label)
        placed = PlacedWidget(widget, rect, key, self, self._row)
        self.widgets.append(placed)
        return placed

    def find(self, key: Hashable) -> PlacedWidget | None:
        if key is None:
            return None
        return next((placed for placed in self.widgets if placed.key == key), None)

    def find_again(self, old: PlacedWidget) -> PlacedWidget | None:
        return self.find(old.key) or next(
            (placed for placed in self.widgets if placed.is_same_as(old)), None
        )

    def hit_test(self, x: int, y: int) -> PlacedWidget | None:
        for placed in reversed(self.widgets):
            if placed.widget.touchable and placed.rect.contains(x, y):
                return placed if placed.widget.enabled else None
        return None

    def is_dismissed_at(self, x: int, y: int) -> bool:
        """Whether a tap here misses an open menu or list, and so closes it."""
        on_view = any(placed.rect.contains(x, y) for placed in self.widgets)
        return self.view.closes_on_outside_tap and not on_view

    def aim(self, x: int, y: int) -> tuple[int, int]:
        """Where a pen-down counts as landing. A finger may well be just beside a small control."""
        touchable = (placed for placed in self.widgets if placed.widget.touchable)
        nearest = min(touchable, key=lambda placed: placed.rect.distance_to(x, y), default=None)
        if nearest is None or not nearest.widget.takes_near_taps or self.is_dismissed_at(x, y):
            return x, y
        rect = nearest.rect
        is_small = min(rect.width, rect.height) <= _LARGEST_SMALL_SIDE
        if not (is_small and 0 < rect.distance_to(x, y) <= _REACH):
            return x, y
        core = rect.inset(min(_DEPTH, (rect.width - 1) // 2), min(_DEPTH, (rect.height - 1) // 2))
        return core.nearest_point(x, y)

    def focusable(self) -> list[PlacedWidget]:
        return [one for one in self.widgets if one.widget.focusable and one.widget.enabled]

    def with_roles(self) -> list[PlacedWidget]:
        """All but the decoration."""
        return [placed for placed in self.widgets if placed.widget.role]

    def _count(self, name: Hashable) -> int:
        self._key_counts[name] = self._key_counts.get(name, 0) + 1
        return self._key_counts[name]
