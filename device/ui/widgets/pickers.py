"""Controls that show a date or a time, and open a dialog to choose another."""

from collections.abc import Callable
from datetime import date, datetime, time
from typing import Generic, TypeVar

from ...core.dates import format_date
from ...core.geometry import Size
from ...core.sound import CLICK
from ...core.text import Words, _, label_of
from ...graphics.canvas import Canvas
from ...graphics.font import STANDARD
from ..command import Command, closing
from ..picker_dialogs import DateDialog, TimeDialog
from ..widget import DOTTED, DrawState, Layout, PlacedWidget
from .buttons import BUTTON_HEIGHT
from .captions import Captioned

T = TypeVar("T", date, time)

_NOTHING = _("None", "system picker")
_PADDING = 8


class _Picker(Captioned, Generic[T]):
    _dialog: Callable[..., DateDialog | TimeDialog]
    _chosen: T | None

    def __init__(
        self,
        label: Words,
        shown: Words,
        on_change: Callable[[T], object],
        on_clear: Callable[[], object] | None,
    ) -> None:
        self.label = label
        self._shown = shown
        self._on_change: Callable[[T], object] = on_change
        self._on_clear = on_clear

    def control_size(self, layout: Layout) -> Size:
        return Size(STANDARD.width(layout.say(self._shown)) + _PADDING, BUTTON_HEIGHT)

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        self.draw_caption(canvas, state.placed)
        width = self.control_size(state.placed.layout).width
        box = self.control_rect(state.placed)._replace(width=width)
        canvas.frame(box, DOTTED)
        canvas.text(self._shown, box, align="center")
        if state.pen:
            canvas.invert(box.inset(1))

    def activate(self, placed: PlacedWidget) -> None:
        context = placed.layout.context
        buttons = [Command(_("Cancel"), context.close)]
        if self._on_clear:
            buttons.insert(0, Command(_NOTHING, closing(context.close, self._on_clear)))
        pick = closing(context.close, self._on_change)
        context.open(self._dialog(self._chosen, lambda: context.session.now, pick, buttons).form)
        context.sound(CLICK)


class DatePicker(_Picker[date]):
    """Shows a date, and opens a calendar when tapped. With `on_clear` that has a None button."""

    role = "date"
    _dialog = DateDialog

    def __init__(
        self,
        label: Words,
        chosen: date | None,
        on_change: Callable[[date], object],
        *,
        on_clear: Callable[[], object] | None = None,
    ) -> None:
        if isinstance(chosen, datetime) or not isinstance(chosen, date | None):
            remedy = "A datetime gives one with .date()"
            raise TypeError(f"{label_of(label)!r} needs a date or None, not {chosen!r}. {remedy}")
        super().__init__(label, format_date(chosen) if chosen else _NOTHING, on_change, on_clear)
        self._chosen = chosen

    def value(self, placed: PlacedWidget) -> str | None:
        return None if self._chosen is None else self._chosen.isoformat()


class TimePicker(_Picker[time]):
    """Shows a time of day, and opens a table of hours and minutes when tapped."""

    role = "time"
    _dialog = TimeDialog

    def __init__(
        self,
        label: Words,
        chosen: time | None,
        on_change: Callable[[time], object],
        *,
        on_clear: Callable[[], object] | None = None,
    ) -> None:
        if not isinstance(chosen, time | None):
            remedy = "A datetime gives one with .time()"
            raise TypeError(f"{label_of(label)!r} needs a time or None, not {chosen!r}. {remedy}")
        super().__init__(label, f"{chosen:%H:%M}" if chosen else _NOTHING, on_change, on_clear)
        self._chosen = chosen

    def value(self, placed: PlacedWidget) -> str | None:
        return None if self._chosen is None else str(self._shown)
