"""A month of daily puzzles, with the time of each that is solved."""

from calendar import monthrange
from datetime import date, timedelta
from functools import partial

from device import (
    BLACK,
    BOLD,
    DARK,
    LIGHT,
    SMALL,
    STANDARD,
    TICKS_PER_SECOND,
    WHITE,
    Bitmap,
    Canvas,
    Command,
    Figure,
    Form,
    Label,
    Picture,
    Rect,
    Region,
    Screen,
    Surface,
    Text,
    _,
    format_date,
)

from .. import words
from ..controller import Controller
from ..rules import PUZZLE_GROUPS, Puzzle
from .grid import Placed

_MONTH = Rect(26, 17, 108, 11)
_PREVIOUS, _NEXT = Rect(3, 16, 22, 13), Rect(135, 16, 22, 13)
_WEEKDAYS = Rect(3, 29, 154, 7)
_FIRST_DAY = Rect(3, 36, 22, 18)
_STREAK = Rect(109, 147, 48, 12)
_WEEK = 7
_HOUR = 3600 * TICKS_PER_SECOND
_LEFT = Bitmap.parse("....# ...## ..### .#### ##### .#### ..### ...## ....#")
_RIGHT = Bitmap.parse("#.... ##... ###.. ####. ##### ####. ###.. ##... #....")
_TODAY_LEFT, _TODAY_RIGHT = Bitmap.parse("#. ## #."), Bitmap.parse(".# ## .#")


class Calendar(Screen):
    month: date  # its first day

    def form(self, app: Controller) -> Form:
        first = self.month
        last = first.replace(day=monthrange(first.year, first.month)[1])
        name = format_date(first, "month")
        placed: Placed = [(_MONTH, Label(name, font=BOLD, align="center"))]
        if first > date.min:
            placed.append((_PREVIOUS, self._arrow(_("Previous Month"), _LEFT, first, -1)))
        # With the clock set back, what was played lies in the future, and must stay in reach.
        if last < max([app.today, *app.solved, *app.saved.begun]):
            placed.append((_NEXT, self._arrow(_("Next Month"), _RIGHT, last, 1)))
        placed.append((_WEEKDAYS, Picture(_draw_weekdays)))
        for offset in range(last.day):
            row, column = divmod(first.weekday() + offset, _WEEK)
            rect = _FIRST_DAY.moved(column * _FIRST_DAY.width, row * _FIRST_DAY.height)
            placed.append((rect, _day(app, first + timedelta(offset))))
        placed.append((_STREAK, Figure(_("Streak:"), app.streak)))
        done = Command(_("OK"), app.close)
        return Form(_("Calendar"), Surface(*placed), buttons=[done], default=done)

    def _arrow(self, label: Text, art: Bitmap, edge: date, step: int) -> Region:
        def turn() -> None:
            self.month = (edge + timedelta(step)).replace(day=1)

        return Region("button", label, art, on_tap=turn)


def _day(app: Controller, day: date) -> Region:
    def play() -> None:
        app.close()
        app.show_puzzle(day)

    puzzle = app.puzzle_on(day)
    is_open = puzzle is not None or day <= app.today
    solved = puzzle if puzzle and not puzzle.in_play else None
    value = {
        "found": len(puzzle.found) if puzzle else 0,
        "time": words.duration(solved.ticks) if solved else None,
        "on_time": bool(solved and solved.on_time),
    }
    return Region(
        "day",
        day.isoformat(),
        partial(_draw_day, day, puzzle, is_open, day == app.today),
        value=value,
        spoken=partial(_spoken, app, day, puzzle),
        on_tap=play if is_open else None,
    )


def _spoken(app: Controller, day: date, puzzle: Puzzle | None) -> Text:
    if puzzle is None:
        state = _("not played") if day <= app.today else _("still to come")
    elif puzzle.in_play:
        state = _("{n} of {all} found", n=len(puzzle.found), all=PUZZLE_GROUPS)
    elif puzzle.on_time:
        state = _("solved in {time}", time=words.duration(puzzle.ticks))
    else:
        state = _("solved late in {time}", time=words.duration(puzzle.ticks))
    if day == app.today:
        return _("Today, {date}: {state}", date=format_date(day, "long"), state=state)
    return _("{date}: {state}", date=format_date(day, "long"), state=state)


def _draw_weekdays(canvas: Canvas) -> None:
    for column, name in enumerate(canvas.say(_("Mo Tu We Th Fr Sa Su")).split()):
        cell = Rect(column * _FIRST_DAY.width, 0, _FIRST_DAY.width - 1, SMALL.height)
        canvas.text(name, cell, font=SMALL, align="center")


def _draw_day(
    day: date, puzzle: Puzzle | None, is_open: bool, is_today: bool, canvas: Canvas
) -> None:
    """A day that counts for the streak is black, and one that cannot be played yet has no box."""
    box, ink = Rect(0, 0, canvas.rect.width - 1, canvas.rect.height - 1), BLACK
    if puzzle and puzzle.on_time:
        canvas.fill(box, BLACK, radius=2)
        ink = WHITE
    elif is_open:
        canvas.frame(box, BLACK if puzzle or is_today or canvas.shades == 2 else LIGHT, radius=2)
    elif canvas.shades > 2:
        ink = DARK
    number = box._replace(height=STANDARD.height) if puzzle else box
    canvas.text(
        str(day.day), number, font=BOLD if is_today else STANDARD, paint=ink, align="center"
    )
    if is_today:
        for arrow, x in (_TODAY_LEFT, 1), (_TODAY_RIGHT, box.right - 3):
            canvas.stamp(arrow, x, number.center[1] - 1, ink)
    if puzzle:
        note = Rect(0, box.bottom - SMALL.height - 1, box.width, SMALL.height)
        canvas.text(_progress(puzzle), note, font=SMALL, paint=ink, align="center")


def _progress(puzzle: Puzzle) -> str:
    if puzzle.in_play:
        return f"{len(puzzle.found)}/{PUZZLE_GROUPS}"
    return f"{puzzle.ticks // _HOUR}h+" if puzzle.ticks >= _HOUR else words.duration(puzzle.ticks)
