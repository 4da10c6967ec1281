"""Tasks as a CSV file, which spreadsheets read and write."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, time
from io import StringIO
from itertools import islice

from device import Text, _

from .saved import LONGEST_CATEGORY, LONGEST_NOTE, LONGEST_TEXT, PRIORITIES, Task

SUFFIX = ".csv"

_COLUMNS = "Task", "Note", "Category", "Priority", "Due", "Alarm", "Done"
_NAMES = ", ".join(_COLUMNS)
_MOST_ROWS = 50_000
_MOST_ROWS_ABOVE = 20  # A sheet may have a title over its header.
_HEAD_CHARACTERS = 10_000
_DONE = dict.fromkeys(["yes", "true", "x", "1", "ja", "wahr"], True)
_DONE |= dict.fromkeys(["no", "false", "", "0", "nein", "falsch"], False)
_PRIORITIES = {"": 1} | {f"{n}{ending}": n for n in PRIORITIES for ending in ("", ".0")}
# A spreadsheet would run this as a formula, or turn it into a number or a date.
_NOT_TAKEN_AS_TEXT = re.compile(r"'*+(?:\s*[=+\-@]|[\t\r]|(?=.*\d)[\W\d]+(?:[eE]\d+)?\Z)")
_CONTROL_CODE = re.compile(r"\x1b\[[0-9;]*m|[\0-\x08\x0b-\x1f\x7f-\x9f]")
# With slashes and the year last, the day and the month could be either way round.
_DATES = (
    re.compile(r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?:[ T]0?0:00(?::00)?)?"),
    re.compile(r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})"),
)
_TIME = re.compile(r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::00)?\s*(?P<half>[ap]m)?", re.IGNORECASE)


class UnreadableError(Exception):
    def __init__(self, *problems: Text) -> None:
        super().__init__(str(problems[0]))
        self.problems = problems


def write_tasks(tasks: Iterable[Task]) -> bytes:
    """Excel takes it for UTF-8 only with the byte-order mark."""
    writer = csv.writer(file := StringIO(), quoting=csv.QUOTE_ALL)
    writer.writerow(_COLUMNS)
    for task in tasks:
        texts = map(_guarded, (task.text, task.note, task.category))
        alarm = "" if task.alarm is None else f"{task.alarm:%H:%M}"
        writer.writerow([*texts, task.priority, task.due, alarm, "yes" if task.done else "no"])
    return file.getvalue().encode("utf-8-sig")


def read_tasks(text: str) -> list[Task]:
    """All of them, or else an error that names each bad row as a spreadsheet numbers it."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # A note may be longer.
    delimiter, above = _find_header(text)
    rows = list(islice(_rows(text, delimiter), above, above + _MOST_ROWS + 2))
    if len(rows) > _MOST_ROWS + 1:
        raise UnreadableError(_("It has more than {n} rows. Split it.", n=_MOST_ROWS))
    header = _read_header(rows[0])
    tasks, problems = [], []
    for number, row in enumerate(rows[1:], start=above + 2):
        try:
            if "".join(row).strip():
                tasks.append(_task(_cells(header, row)))
        except UnreadableError as error:
            problems.append(_("Row {n}: {problem}", n=number, problem=error.problems[0]))
    if problems:
        raise UnreadableError(*problems)
    return tasks


def _guarded(text: str) -> str:
    """An apostrophe makes a spreadsheet take a cell as text."""
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.match(text) else text


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if cell[:1] == "'" and _NOT_TAKEN_AS_TEXT.match(cell) else cell


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    count = 0
    try:
        for row in csv.reader(
            StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True
        ):
            count += 1
            yield row
    except csv.Error:
        problem = _("a quotation mark is out of place.")
        raise UnreadableError(_("Row {n}: {problem}", n=count + 1, problem=problem)) from None


def _find_header(text: str) -> tuple[str, int]:
    """The delimiter, which spreadsheets choose by country, and the count of rows above."""
    for index, line in enumerate(text[:_HEAD_CHARACTERS].split("\n")[:_MOST_ROWS_ABOVE]):
        for delimiter in ",;\t":
            if "task" in (
                cell.strip().strip('"').strip().lower() for cell in line.split(delimiter)
            ):
                return delimiter, index
    raise UnreadableError(_("It needs a header row with these names: {names}", names=_NAMES))


def _read_header(row: list[str]) -> list[str]:
    header = [name.strip().title() for name in row]
    for name in filter(None, header):
        if name not in _COLUMNS or header.count(name) > 1:
            problem = _("The column “{name}” is unknown or repeated.", name=_short(name))
            raise UnreadableError(problem, _("The columns are: {names}", names=_NAMES))
    return header


def _cells(header: list[str], row: list[str]) -> dict[str, str]:
    unnamed = [cell for name, cell in zip(header, row, strict=False) if not name]
    if any(header[len(row) :]) or "".join(unnamed + row[len(header) :]).strip():
        raise UnreadableError(_("its cells do not match the header."))
    return dict.fromkeys(_COLUMNS, "") | dict(zip(header, row, strict=False))


def _task(cells: dict[str, str]) -> Task:
    priority, done = cells["Priority"].strip(), cells["Done"].strip()
    if priority not in _PRIORITIES:
        raise UnreadableError(_("“{cell}” is no priority from 1 to 5.", cell=_short(priority)))
    if done.lower() not in _DONE:
        raise UnreadableError(_("Done must be yes or no, not “{cell}”.", cell=_short(done)))
    task = Task(
        text=_text(cells, "Task", LONGEST_TEXT).replace("\n", " "),
        note=_text(cells, "Note", LONGEST_NOTE),
        category=_text(cells, "Category", LONGEST_CATEGORY).replace("\n", " ").strip(),
        priority=_PRIORITIES[priority],
        due=_date(cells["Due"].strip()),
        alarm=_time(cells["Alarm"].strip()),
        done=_DONE[done.lower()],
    )
    if not task.label:
        raise UnreadableError(_("it has no task, note or date."))
    if task.alarm is not None and task.due is None:
        raise UnreadableError(_("an alarm needs a due date."))
    return task


def _text(cells: dict[str, str], column: str, longest: int) -> str:
    text = _unguarded(cells[column])
    if len(text) > longest:
        raise UnreadableError(_("{column} has over {n} characters.", column=column, n=longest))
    return _CONTROL_CODE.sub("", text.replace("\v", "\n")).replace("\t", " ")


def _date(cell: str) -> date | None:
    if not cell:
        return None
    for pattern in _DATES:
        if found := pattern.fullmatch(cell):
            with suppress(ValueError):
                return date(int(found["year"]), int(found["month"]), int(found["day"]))
    raise UnreadableError(_("write the date “{cell}” as in 2030-01-31.", cell=_short(cell)))


def _time(cell: str) -> time | None:
    if not cell:
        return None
    if found := _TIME.fullmatch(cell):
        hour, half = int(found["hour"]), (found["half"] or "").lower()
        if half and hour <= 12:
            hour = hour % 12 + (12 if half == "pm" else 0)
        with suppress(ValueError):
            return time(hour, int(found["minute"]))
    raise UnreadableError(_("write the time “{cell}” as in 14:30.", cell=_short(cell)))


def _short(cell: str) -> str:
    return " ".join(cell[:30].split())
