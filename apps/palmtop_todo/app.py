"""The list of tasks, and the screens on which one is edited."""

from datetime import date, time, timedelta
from functools import partial
from typing import Any

import msgspec

from device import (
    App,
    CheckBox,
    Column,
    Command,
    DatePicker,
    Dialog,
    Field,
    Form,
    Item,
    Label,
    ListView,
    Menu,
    Picture,
    PopUp,
    PushButtons,
    Row,
    Screen,
    Spacer,
    TextArea,
    TimePicker,
    Widget,
    Words,
    _,
    cancel_alarm,
    plural,
    set_alarm,
)

from . import categories
from .rows import task_row
from .saved import UNFILED, Order, Saved, Task

_PRIORITIES = {priority: str(priority) for priority in range(1, 6)}
_ORDERS: dict[Order, Words] = {
    "priority": _("Priority"),
    "due": _("Due Date"),
    "category": _("Category"),
    "text": _("Alphabet"),
}


class Details(Screen):
    key: str

    def form(self, app: "ToDo") -> Form:
        task, edit = app.task(self.key), partial(app.edit, self.key)

        def set_due(day: date | None) -> None:
            edit(due=day, alarm=task.alarm if day else None)

        def set_time(alarm: time) -> None:
            soonest_day = app.now.date() + timedelta(days=alarm <= app.now.time())
            edit(alarm=alarm, due=task.due or soonest_day)

        names = categories.options(app.saved, task.category)
        settings = Column(
            PushButtons(_("Priority:"), _PRIORITIES, task.priority, lambda n: edit(priority=n)),
            PopUp(_("Category:"), names, task.category, lambda name: edit(category=name)),
            DatePicker(_("Due:"), task.due, set_due, on_clear=partial(set_due, None)),
            TimePicker(_("Alarm:"), task.alarm, set_time, on_clear=partial(edit, alarm=None)),
            gap=5,
        )
        parts = [Field(_("Task:"), task.text, lambda text: edit(text=text)), settings]
        note = Command(_("Note"), partial(app.open, Note(self.key)))
        if task.note_title:
            parts.append(Item(task.note_title, note.action))
        if task.rings_at and task.rings_at <= app.now:
            parts.append(Label(_("The alarm's time has passed."), align="center"))
        done = Command(_("Done"), app.show_list)
        delete = Command(_("Delete..."), partial(app.ask_to_delete, self.key), shortcut="d")
        return Form(
            _("Details"),
            Column(*parts, gap=5),
            buttons=[done, note, delete],
            menus=[Menu(_("Task"), app.new_command(), delete)],
            corner=CheckBox(_("Completed"), task.done, lambda done: edit(done=done)),
            default=done,
            cancel=done,
        )


class Note(Screen):
    key: str

    def form(self, app: "ToDo") -> Form:
        task = app.task(self.key)
        text = TextArea(_("Note"), task.note, lambda note: app.edit(self.key, note=note))
        return Form(task.text.strip() or _("Note"), text, buttons=[Command(_("Done"), app.close)])


class Show(Screen):
    def form(self, app: "ToDo") -> Form:
        saved = app.saved
        body = Column(
            PopUp(_("Sort by:"), _ORDERS, saved.order, partial(setattr, saved, "order")),
            CheckBox(_("Show Completed"), saved.show_done, partial(setattr, saved, "show_done")),
            gap=6,
        )
        return Dialog(_("Show"), body, buttons=[Command(_("OK"), app.close)])


class ToDo(App[Saved]):
    screens = (Details, Note, Show, categories.Categories, categories.Naming)

    def form(self) -> Form:
        saved, keys = self.saved, self.saved.listed()
        start = keys.index(saved.last_opened) if saved.last_opened in keys else 0
        body = ListView(keys, self._row, gap=1, start=start) if keys else self._empty_list()
        new = self.new_command()
        find = Command(_("Find"), partial(self._find, ""), shortcut="f")
        show = Command(_("Show..."), partial(self.open, Show()))
        finished = [key for key, task in saved.tasks.items() if task.done]
        purge = Command(
            _("Purge..."), partial(self._ask_to_purge, finished), enabled=bool(finished)
        )
        edit = Command(_("Edit Categories..."), partial(self.open, categories.Categories()))
        menus = [Menu(_("Task"), new, find, purge), Menu(_("Options"), show, edit)]
        if saved.query is not None:
            done = Command(_("Done"), partial(self._find, None))
            field = Field(_("Find:"), saved.query, self._find)
            first = Command(_("Details"), lambda: self._open(keys[0]), enabled=bool(keys))
            body = Column(field, body)
            return Form(
                _("To Do"),
                body,
                buttons=[done],
                menus=menus,
                default=first,
                cancel=done,
                focus=field,
            )
        names: dict[str | None, Words] = {None: _("All")}
        names.update(categories.options(saved, saved.category).items())
        choose = partial(setattr, saved, "category")
        corner = PopUp(_("Category"), names, saved.category, choose, caption=False)
        return Form(_("To Do"), body, buttons=[new, find, show], menus=menus, corner=corner)

    def task(self, key: str) -> Task:
        """A screen or an alarm may outlive its task, if the task's record is damaged."""
        return self.saved.tasks.get(key, Task())

    def edit(self, key: str, **changes: Any) -> None:
        """Every edit comes through here, so a task and its alarm always agree."""
        task = self.saved.tasks[key] = msgspec.structs.replace(self.task(key), **changes)
        if task.rings_at:
            set_alarm(self, key, task.rings_at, task.title, screen=Details(key))
        else:
            cancel_alarm(self, key)

    def new_command(self) -> Command:
        return Command(_("New"), self._add, shortcut="n")

    def show_list(self) -> None:
        """Closes every screen. A task that was left blank is dropped."""
        while screen := self.screen:
            if isinstance(screen, Details) and not self.task(screen.key).title:
                self._delete([screen.key])
            self.close()

    def ask_to_delete(self, key: str) -> None:
        def delete() -> None:
            self._delete([key])
            self.show_list()

        question = _("Delete “{task}”?", task=self.task(key).title)
        self.confirm(question, on_yes=delete, title=_("Delete Task"))

    def _row(self, key: str) -> Widget:
        return task_row(
            self.task(key),
            self.now.date(),
            self.say,
            on_check=lambda done: self.edit(key, done=done),
            on_open=partial(self._open, key),
        )

    def _empty_list(self) -> Widget:
        text = _("Nothing to do.\nTap New to add a task.")
        if self.saved.query is not None:
            text = _("Nothing found.")
        icon = Row(Spacer(), Picture(self.picture("icon.txt")), Spacer())
        return Column(Spacer(), icon, Label(text, align="center"), Spacer(), gap=6)

    def _add(self) -> None:
        self.show_list()
        self._find(None)
        self._open(self.saved.tasks.add(Task(category=self.saved.category or UNFILED)))

    def _open(self, key: str) -> None:
        self.saved.last_opened = key
        self.open(Details(key))

    def _find(self, query: str | None) -> None:
        self.saved.query = query

    def _ask_to_purge(self, keys: list[str]) -> None:
        question = plural("Delete {n} completed task?", "Delete {n} completed tasks?", n=len(keys))
        self.confirm(question, on_yes=partial(self._delete, keys), title=_("Purge"))

    def _delete(self, keys: list[str]) -> None:
        for key in keys:
            self.saved.tasks.pop(key, None)
            cancel_alarm(self, key)
