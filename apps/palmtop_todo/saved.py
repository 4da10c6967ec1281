"""The tasks, and which of them the list shows."""

from collections.abc import Callable
from datetime import date, datetime, time
from typing import Any, Literal

import msgspec

from device import Collection

Order = Literal["priority", "due", "category", "text"]

UNFILED = ""
_LONGEST_TITLE = 60


class Task(msgspec.Struct, frozen=True):
    text: str = ""
    done: bool = False
    priority: int = 1
    due: date | None = None
    alarm: time | None = None  # On the day that it is due.
    note: str = ""
    category: str = UNFILED

    @property
    def title(self) -> str:
        return self.text.strip() or self.note_title

    @property
    def note_title(self) -> str:
        return self.note.lstrip()[:_LONGEST_TITLE].partition("\n")[0].rstrip()

    @property
    def rings_at(self) -> datetime | None:
        if self.done or self.due is None or self.alarm is None:
            return None
        return datetime.combine(self.due, self.alarm)


_SORT_KEYS: dict[Order, Callable[[Task], Any]] = {
    "priority": lambda task: (task.priority, task.due or date.max),
    "due": lambda task: (task.due or date.max, task.priority),
    "category": lambda task: (task.category == UNFILED, task.category.casefold(), task.priority),
    "text": lambda task: task.title.casefold(),
}


class Saved(msgspec.Struct):
    tasks: Collection[Task] = msgspec.field(default_factory=Collection)
    categories: list[str] = msgspec.field(default_factory=lambda: ["Business", "Personal"])
    category: str | None = None  # The one that the list shows. None shows them all.
    order: Order = "priority"
    show_done: bool = True
    query: str | None = None  # None while Find is closed.
    last_opened: str = ""

    def listed(self) -> list[str]:
        """The keys of the tasks to show, in order."""
        sort_key = _SORT_KEYS[self.order]
        shown = {key: sort_key(task) for key, task in self.tasks.items() if self._shows(task)}
        return sorted(shown, key=shown.__getitem__)

    def rename_category(self, old: str | None, new: str) -> None:
        """From None this adds a category, to UNFILED it deletes one, and to another it merges."""
        names = {name for name in self.categories if name != old} | {new}
        self.categories = sorted(names - {UNFILED}, key=str.casefold)
        for key, task in self.tasks.items():
            if task.category == old:
                self.tasks[key] = msgspec.structs.replace(task, category=new)
        if old is not None and self.category == old:
            self.category = new

    def _shows(self, task: Task) -> bool:
        if self.query is not None:  # Find looks everywhere.
            return self.query.strip().casefold() in f"{task.text}\n{task.note}".casefold()
        return self.category in (None, task.category) and (self.show_done or not task.done)
