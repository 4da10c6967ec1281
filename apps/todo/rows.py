"""One task as a row of the list: check box, priority, text, marks and due date."""

from collections.abc import Callable
from datetime import date

from device import (
    BOLD,
    STANDARD,
    Bitmap,
    Canvas,
    CheckBox,
    Item,
    Region,
    Row,
    Widget,
    Words,
    _,
    format_date,
)

from .controller import Controller

CONFLICT = _("Conflict")

_HEIGHT = 12
_MARK_WIDTH = 10
_LONGEST_TEXT = 260  # Pixels, or about three lines, so that one task never fills the list.
_HALF_A_YEAR = 182
_BELL = Bitmap.parse("...#... ..###.. .#####. .#####. .#####. ####### ....... ..###..")
_NOTE = Bitmap.parse("#####.. #...##. #...### #.....# #.###.# #.....# #.###.# #.....# #######")
_UNEQUAL = Bitmap.parse(".....#. ....#.. ####### ...#... ...#... ####### ..#.... .#.....")


def task_row(app: Controller, key: str, on_open: Callable[[], None]) -> Widget:
    task, today = app.task(key), app.now.date()
    possible = (
        (_UNEQUAL, CONFLICT, app.saved.tasks.rivals(key)),
        (_NOTE, _("Note"), task.note_title),
        (_BELL, _("Alarm"), task.rings_at),
    )
    marks = [(mark, name) for mark, name, has in possible if has]
    is_late = task.due is not None and task.due < today and not task.done
    due = app.say(_due(task.due, today)) + "!" * is_late
    font = BOLD if is_late else STANDARD

    def draw_priority(canvas: Canvas) -> None:
        canvas.text(str(task.priority), canvas.rect, font=BOLD, align="center")

    def draw_due(canvas: Canvas) -> None:
        for number, (mark, _name) in enumerate(marks):
            canvas.blit(mark, number * _MARK_WIDTH, 1)
        canvas.text(due, canvas.rect, font=font, align="right")

    def spoken() -> str:
        facts = [name for _mark, name in marks]
        if task.due:
            day = format_date(task.due, "long")
            facts.append(_("Overdue since {day}", day=day) if is_late else _("Due {day}", day=day))
        return ", ".join(map(app.say, facts))

    def on_check(done: bool) -> None:
        app.edit(key, done=done)

    parts: list[Widget] = [
        CheckBox(_("Done: {task}", task=task.label), task.done, on_check, caption=False),
        Region("priority", _("Priority:"), draw_priority, value=task.priority, size=(8, _HEIGHT)),
        Item(STANDARD.shorten(task.title, _LONGEST_TEXT) or task.label, on_open, wrap=True),
    ]
    if width := len(marks) * _MARK_WIDTH + font.width(due):
        size = width, _HEIGHT
        parts.append(
            Region("due", _("Due:"), draw_due, value=due, size=size, on_tap=on_open, spoken=spoken)
        )
    return Row(*parts, gap=0, top=True)


def _due(day: date | None, today: date) -> Words:
    """There is no room for a whole date, and from far away the year says most."""
    if day is None:
        return ""
    is_far = day.year != today.year and abs((day - today).days) > _HALF_A_YEAR
    return str(day.year) if is_far else format_date(day, "short")
