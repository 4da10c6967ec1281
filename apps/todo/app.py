"""The list of tasks, and the screens on which one is edited."""

from datetime import date, time, timedelta
from functools import partial

from device import (
    STANDARD,
    Button,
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
    Scroller,
    Spacer,
    TextArea,
    TimePicker,
    Widget,
    Words,
    _,
    bind,
    format_date,
    plural,
)

from . import categories, transfer
from .controller import Controller
from .rows import CONFLICT, task_row
from .saved import LONGEST_NOTE, LONGEST_TEXT, PRIORITIES, UNFILED, Order, Task

_FIELD_WIDTH = 100  # Pixels. The Task field shows at least this much, in any language.
_PRIORITIES = {priority: str(priority) for priority in PRIORITIES}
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
            edit(due=day, alarm=task.alarm if day else None, due_follows_alarm=False)

        def set_time(alarm: time) -> None:
            edit(alarm=alarm)
            if task.due is None or task.due_follows_alarm:
                soonest_day = app.now.date() + timedelta(days=alarm <= app.now.time())
                edit(due=soonest_day, due_follows_alarm=True)

        names = categories.options(app.saved, task.category)
        settings = Column(
            PushButtons(_("Priority:"), _PRIORITIES, task.priority, lambda n: edit(priority=n)),
            PopUp(_("Category:"), names, task.category, lambda name: edit(category=name)),
            DatePicker(_("Due:"), task.due, set_due, on_clear=partial(set_due, None)),
            TimePicker(_("Alarm:"), task.alarm, set_time, on_clear=partial(edit, alarm=None)),
            gap=5,
        )
        field = Field(_("Task:"), task.text, lambda text: edit(text=text), limit=LONGEST_TEXT)
        note = Command(_("Note"), partial(app.open, Note(self.key)))
        more: list[Widget] = []
        if app.saved.tasks.rivals(self.key):
            keep = Command(_("Keep Both"), partial(app.saved.tasks.keep_rivals, self.key))
            more.append(Row(Label(CONFLICT), Spacer(), Button(keep)))
        if (until := app.alarms.snoozed_until(self.key)) and until > app.now:
            more.append(Label(_("Snoozed until {time}.", time=f"{until:%H:%M}"), align="center"))
        elif task.rings_at and task.rings_at <= app.now:
            more.append(Label(_("The alarm's time has passed."), align="center"))
        if task.note_title:
            more.append(Item(task.note_title, note.action))
        if STANDARD.width(task.text) > _FIELD_WIDTH:
            more.append(Label(task.text))
        done = Command(_("Done"), app.show_list)
        delete = Command(_("Delete..."), partial(app.ask_to_delete, self.key), shortcut="d")
        return Form(
            _("Details"),
            Column(field, settings, Scroller(*more, gap=2), gap=5),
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
        text = TextArea(
            _("Note"), task.note, lambda note: app.edit(self.key, note=note), limit=LONGEST_NOTE
        )
        return Form(task.text.strip() or _("Note"), text, buttons=[Command(_("Done"), app.close)])


class Show(Screen):
    def form(self, app: "ToDo") -> Form:
        saved = app.saved
        body = Column(
            PopUp(_("Sort by:"), _ORDERS, *bind(saved, lambda s: s.order)),
            CheckBox(_("Show Completed"), *bind(saved, lambda s: s.show_done)),
            gap=6,
        )
        return Dialog(_("Show"), body, buttons=[Command(_("OK"), app.close)])


class ToDo(Controller):
    def form(self) -> Form:
        saved, (keys, completed) = self.saved, self.listing.shown()
        start = keys.index(saved.last_opened) if saved.last_opened in keys else 0
        body = ListView(keys, self._row, gap=1, start=start) if keys else self._empty_list()
        new = self.new_command()
        find = Command(_("Find"), partial(self._find, ""), shortcut="f")
        show = Command(_("Show..."), partial(self.open, Show()))
        ask_to_purge = partial(self._ask_to_purge, completed)
        purge = Command(_("Purge..."), ask_to_purge, enabled=bool(completed))
        trash = self.trash.command(
            saved.tasks, lambda task: task.label, details=self._describe, on_put_back=self._put_back
        )
        edit = Command(_("Edit Categories..."), partial(self.open, categories.Categories()))
        menus = [
            Menu(_("Task"), new, find, purge, *transfer.commands(self), trash),
            Menu(_("Options"), show, edit),
        ]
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
        names: dict[str | None, Words] = {None: categories.ALL}
        for key, name in categories.options(saved, saved.category).items():
            # A category may have got that name in another language.
            names[key] = f"“{key}”" if key == self.say(categories.ALL) else name
        corner = PopUp(_("Category"), names, *bind(saved, lambda s: s.category), caption=False)
        return Form(_("To Do"), body, buttons=[new, find, show], menus=menus, corner=corner)

    def start(self) -> None:
        super().start()
        if isinstance(self.screen, Details | Note) and self.screen.key not in self.saved.tasks:
            self.show_list()  # Another device has deleted it, or its record was set aside.

    def on_sync(self) -> None:
        self.start()

    def screen_for(self, key: str) -> Screen:
        return Details(key)

    def new_command(self) -> Command:
        return Command(_("New"), self._add, shortcut="n")

    def show_list(self) -> None:
        """Closes every screen. A task that was left blank is dropped."""
        while screen := self.screen:
            if isinstance(screen, Details) and not self.task(screen.key).label:
                self.delete(screen.key)
            self.close()

    def ask_to_delete(self, key: str) -> None:
        def delete() -> None:
            self.delete(key)
            self.show_list()

        question = _("Delete “{task}”?", task=self.task(key).label)
        self.confirm(question, on_yes=delete, title=_("Delete Task"))

    def _row(self, key: str) -> Widget:
        return task_row(self, key, partial(self._open, key))

    def _empty_list(self) -> Widget:
        text = _("Nothing to do.\nTap New to add a task.")
        if self.saved.query is not None:
            text = _("Nothing found.")
        icon = Row(Spacer(), Picture(self.picture("icon.txt")), Spacer())
        return Column(Spacer(), icon, Label(text, align="center"), Spacer(), gap=6)

    def _add(self) -> None:
        self.show_list()
        self._find(None)
        key = self.saved.tasks.add(Task())
        self.edit(key, category=self.saved.category or UNFILED)
        self._open(key)

    def _open(self, key: str) -> None:
        self.saved.last_opened = key
        self.open(Details(key))

    def _find(self, query: str | None) -> None:
        self.saved.query = query

    def _ask_to_purge(self, keys: list[str]) -> None:
        question = plural("Delete {n} completed task?", "Delete {n} completed tasks?", n=len(keys))
        self.confirm(question, on_yes=partial(self.delete, *keys), title=_("Purge"))

    def _put_back(self, key: str) -> None:
        """Its category may be gone by now, and the list may be showing another."""
        saved, task = self.saved, self.task(key)
        self.edit(key)
        saved.rename_category(None, task.category)
        saved.last_opened, saved.query = key, None
        saved.category = saved.category if saved.category == task.category else None
        saved.show_done |= task.done

    def _describe(self, task: Task) -> str:
        lines: list[Words] = [task.label]
        if task.due:
            lines.append(_("Due {day}", day=format_date(task.due)))
        if task.alarm is not None:
            lines.append(_("Alarm at {time}", time=f"{task.alarm:%H:%M}"))
        return "\n".join(map(self.say, [*lines, "", task.note])).strip()
