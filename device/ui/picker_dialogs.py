"""The dialogs in which a date or a time is chosen."""

from collections.abc import Callable, Sequence
from datetime import MAXYEAR, MINYEAR, date, datetime, time
from functools import partial

from ..core.dates import SHORT_MONTHS, format_date
from ..core.geometry import Rect, Size, clamp
from ..core.text import Words, _
from ..graphics.bitmap import Bitmap
from ..graphics.canvas import Canvas
from ..graphics.font import BOLD, LARGE, STANDARD, Font
from ..graphics.shades import BLACK, WHITE
from . import icons
from .command import Action, Command
from .forms import Dialog
from .widget import DOTTED, PAGE_KEYS, DrawState, Key, Layout, Pen, PlacedWidget, Speech, Widget
from .widgets.containers import Column, Row, Spacer
from .widgets.regions import Picture, Region

_WEEK = 7
_MOST_WEEKS = 6
_DAY = Size(21, 11)
_MONTH = Size(24, 12)
_HOUR = Size(24, 15)
_PER_ROW = 6
_ARROW = Size(20, 12)
_READING_WIDTH = 44
_MINUTE_STEP = 5
_MINUTES_A_DAY = 24 * 60


class DateDialog:
    """A tap on a day picks it. The year and the month only turn the calendar."""

    def __init__(
        self,
        chosen: date | None,
        now: Callable[[], datetime],
        pick: Callable[[date], None],
        buttons: Sequence[Command],
    ) -> None:
        self._chosen = chosen
        self._now = now
        self._pick = pick
        self._buttons = buttons
        self._first = (chosen or now().date()).replace(day=1)

    def form(self) -> Dialog:
        first = self._first
        year = _stepper(
            _Arrow(_("Previous Year"), icons.ARROW_LEFT, partial(self._turn, -12)),
            _reading(_("Year", "system picker"), str(first.year), BOLD),
            _Arrow(_("Next Year"), icons.ARROW_RIGHT, partial(self._turn, 12)),
        )
        months = [
            _Cell("month", name, partial(self._turn, n - first.month), lit=n == first.month)
            for n, name in enumerate(SHORT_MONTHS, start=1)
        ]
        body = Column(
            year,
            _Grid(months, _PER_ROW, _MONTH, shared_frames=True),
            Picture(_draw_weekdays, size=(0, BOLD.height)),
            _Grid(self._days(), _WEEK, _DAY),
            gap=1,
        )
        today = Command(_("Today", "system picker"), lambda: self._pick(self._now().date()))
        buttons = [today, *self._buttons]
        return Dialog(_("Set Date"), body, buttons=buttons, on_key=self._key, cancel=buttons[-1])

    def _days(self) -> list[Widget]:
        first, today = self._first, self._now().date()
        length = 31 if first.month == 12 else (first.replace(month=first.month + 1) - first).days
        cells: list[Widget] = [Spacer()] * (_WEEK * _MOST_WEEKS)
        for offset in range(length):
            day = first.replace(day=offset + 1)
            cell = _Day(day, partial(self._pick, day), lit=day == self._chosen, today=today)
            cell.starts_focused = day.day == min((self._chosen or today).day, length)
            cells[first.weekday() + offset] = cell
        return cells

    def _turn(self, months: int) -> None:
        index = self._first.year * 12 + self._first.month - 1 + months
        year, month = divmod(clamp(index, MINYEAR * 12, MAXYEAR * 12 + 11), 12)
        self._first = date(year, month + 1, 1)

    def _key(self, key: Key) -> bool:
        if key.down and key.name in PAGE_KEYS:
            self._turn(PAGE_KEYS[key.name])
        return key.name in PAGE_KEYS


class TimeDialog:
    """The tables set the hour and the minutes in fives, and the arrows any minute between."""

    def __init__(
        self,
        chosen: time | None,
        now: Callable[[], datetime],
        pick: Callable[[time], None],
        buttons: Sequence[Command],
    ) -> None:
        self._time = time(chosen.hour, chosen.minute) if chosen else time((now().hour + 1) % 24)
        self._pick = pick
        self._buttons = buttons

    def form(self) -> Dialog:
        hour, minute = self._time.hour, self._time.minute
        reading = _stepper(
            _Arrow(_("A Minute Earlier"), icons.ARROW_LEFT, partial(self._move, -1)),
            _reading(_("Time", "system picker"), f"{self._time:%H:%M}", LARGE),
            _Arrow(_("A Minute Later"), icons.ARROW_RIGHT, partial(self._move, 1)),
        )
        hours = [
            _Cell("hour", f"{n:02}", partial(self._move, 60 * (n - hour)), lit=n == hour)
            for n in range(24)
        ]
        minutes = [
            _Cell("minute", f":{n:02}", partial(self._move, n - minute), lit=n == minute)
            for n in range(0, 60, _MINUTE_STEP)
        ]
        tables = (_Grid(cells, _PER_ROW, _HOUR, shared_frames=True) for cells in (hours, minutes))
        buttons = [Command(_("OK"), partial(self._pick, self._time)), *self._buttons]
        body = Column(reading, *tables, gap=5)
        return Dialog(_("Set Time"), body, buttons=buttons, cancel=buttons[-1])

    def _move(self, minutes: int) -> None:
        moved = self._time.hour * 60 + self._time.minute + minutes
        self._time = time(*divmod(moved % _MINUTES_A_DAY, 60))


def _stepper(back: Widget, reading: Widget, on: Widget) -> Row:
    return Row(Spacer(), back, reading, on, Spacer(), gap=0)


def _reading(label: Words, text: str, font: Font) -> Region:
    def draw(canvas: Canvas) -> None:
        canvas.text(text, canvas.rect, font=font, align="center")

    return Region("figure", label, draw, value=text, size=(_READING_WIDTH, font.height))


def _draw_weekdays(canvas: Canvas) -> None:
    for column, name in enumerate(canvas.say(_("Mo Tu We Th Fr Sa Su")).split()):
        cell = Rect(column * _DAY.width, 0, _DAY.width, BOLD.height)
        canvas.text(name, cell, font=BOLD, align="center")


class _Grid(Widget):
    """Equal cells in rows, centred. With `shared_frames` a line runs round and between them."""

    wide = True

    def __init__(
        self, cells: Sequence[Widget], columns: int, cell: Size, *, shared_frames: bool = False
    ) -> None:
        self._cells = cells
        self._columns = columns
        self._cell = cell
        self._line = int(shared_frames)

    def measure(self, layout: Layout, width: int) -> Size:
        rows, cell = len(self._cells) // self._columns, self._cell
        return Size(self._columns * cell.width + self._line, rows * cell.height + self._line)

    def place(self, layout: Layout, rect: Rect) -> None:
        size, (width, height), line = self.measure(layout, rect.width), self._cell, self._line
        left = rect.x + (rect.width - size.width) // 2
        layout.add(self, Rect(left, rect.y, *size))
        for index, cell in enumerate(self._cells):
            row, column = divmod(index, self._columns)
            x, y = left + column * width + line, rect.y + row * height + line
            cell.place(layout, Rect(x, y, width - line, height - line))

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        if self._line:
            canvas.fill(canvas.rect, BLACK)  # The cells cover all of it but the lines.


class _Cell(Widget):
    touchable = focusable = True
    has_focus_ring = starts_focused = False

    def __init__(self, role: str, label: Words, action: Action, *, lit: bool) -> None:
        self.role = role
        self.label = label
        self.action = action
        self._lit = lit

    def place(self, layout: Layout, rect: Rect) -> None:
        placed = layout.add(self, rect)
        if self.starts_focused:
            layout.first_focus = placed.key

    def value(self, placed: PlacedWidget) -> bool:
        return self._lit

    def draw(self, canvas: Canvas, state: DrawState) -> None:
        canvas.fill(canvas.rect, WHITE)
        self._draw_face(canvas)
        if state.focused and not (self._lit and self.starts_focused):
            canvas.frame(canvas.rect, DOTTED)
        if self._lit or state.pen:
            canvas.invert(canvas.rect)

    def _draw_face(self, canvas: Canvas) -> None:
        canvas.text(self.label, canvas.rect, align="center")


class _Day(_Cell):
    def __init__(self, day: date, action: Action, *, lit: bool, today: date) -> None:
        super().__init__("day", str(day.day), action, lit=lit)
        self._day = day
        self._is_today = day == today

    def speech(self, placed: PlacedWidget) -> Speech:
        return Speech(placed.layout.say(format_date(self._day, "full")), is_control=True)

    def _draw_face(self, canvas: Canvas) -> None:
        font = BOLD if self._is_today else STANDARD
        canvas.text(self.label, canvas.rect, font=font, align="center")
        if self._is_today:
            canvas.frame(canvas.rect.inset(1, 0), radius=4)


class _Arrow(_Cell):
    """It acts as the pen comes down, and again while the pen stays."""

    repeats = True

    def __init__(self, label: Words, art: Bitmap, action: Action) -> None:
        super().__init__("button", label, action, lit=False)
        self._art = art

    def measure(self, layout: Layout, width: int) -> Size:
        return _ARROW

    def pen(self, pen: Pen, placed: PlacedWidget) -> None:
        if pen.phase == "down" and placed.is_hit(pen):
            self.activate(placed)

    def _draw_face(self, canvas: Canvas) -> None:
        size = self._art.size
        canvas.blit(self._art, (_ARROW.width - size.width) // 2, (_ARROW.height - size.height) // 2)
