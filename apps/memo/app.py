"""The list of memos, and the page on which one is written."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from device import (
    App,
    Column,
    Command,
    Field,
    Form,
    Item,
    Label,
    ListView,
    Menu,
    Picture,
    Row,
    Screen,
    Spacer,
    Text,
    TextArea,
    Widget,
    _,
    bind,
    search_key,
)

from . import archive, importing
from .saved import LONGEST_MEMO, Saved, title_of

_CONFLICT = _("Conflict")


class Page(Screen):
    bookmark: int = 0

    def form(self, app: "Memo") -> Form:
        saved = app.saved
        done = Command(_("Done"), app.show_list)
        back, on = partial(app.turn, -1), partial(app.turn, 1)
        paging = (
            Command(_("Previous"), back, enabled=saved.place > 0, shortcut="k"),
            Command(_("Next"), on, enabled=saved.place + 1 < len(saved.memos), shortcut="j"),
        )
        rivals = saved.memos.rivals(saved.opened or "")
        keep = Command(_("Keep Both"), partial(saved.memos.keep_rivals, saved.opened or ""))
        menu = Menu(
            _("Memo"),
            app.new_command(),
            *paging,
            Command(_("Export"), app.export, enabled=not saved.is_blank, shortcut="e"),
            Command(_("Delete..."), app.ask_to_delete, enabled=not saved.is_blank, shortcut="d"),
            *([keep] if rivals else []),
        )
        text = TextArea(
            _("Text"),
            saved.text,
            saved.write,
            limit=LONGEST_MEMO,
            start=self.bookmark,
            on_move=bind(self, lambda s: s.bookmark).set,
        )
        title = _("Memo {n} of {total}", n=saved.place + 1, total=len(saved.memos))
        mark = Label(_CONFLICT) if rivals else None
        return Form(title, text, buttons=[done, *paging], menus=[menu], corner=mark, cancel=done)


class Memo(App[Saved]):
    retired_fields = {"pile": list[str], "draft": str}  # noqa: RUF012

    def upgrade(self, old: dict[str, Any]) -> None:
        if any(old.values()):
            self.saved.take_in(old.get("pile", []), old.get("draft", ""))

    def start(self) -> None:
        self._search_key = cache(search_key)
        self.on_sync()

    def on_sync(self) -> None:
        if self.saved.opened is not None and self.saved.opened not in self.saved.memos:
            self.close()  # Another device has deleted it, or its record was set aside.
        self.saved.resume(on_page=isinstance(self.screen, Page))

    def form(self) -> Form:
        saved = self.saved
        new = self.new_command()
        take = Command(_("Import..."), self._import, shortcut="i")
        give = Command(_("Export All"), self._export_all, enabled=bool(saved.memos), shortcut="e")
        clear = Command(_("Show All"), partial(self._find, ""), enabled=bool(saved.query))
        trash = self.trash.command(saved.memos, title_of, details=str, on_put_back=self._show_row)
        keys = list(saved.memos)
        places: Sequence[int] = saved.found(self._search_key) if saved.query else range(len(keys))

        def read(place: int) -> Command:
            return Command(title_of(saved.memos[keys[place]]), partial(self._read, place))

        def row(place: int) -> Item:
            command = read(place)
            mark = _CONFLICT if saved.memos.rivals(keys[place]) else ""
            return Item(command.label, command.action, detail=mark)

        body = self._note(_("No memos yet.\nTap New to write one."))
        if keys:
            last_read = min(bisect_left(places, saved.place), len(places) - 1)
            rows = ListView(places, row, start=last_read)
            nothing = self._note(_("Nothing found."))
            body = Column(Field(_("Find:"), saved.query, self._find), rows if places else nothing)
        return Form(
            _("Memo"),
            body,
            buttons=[new, clear] if saved.query else [new],
            menus=[Menu(_("Memo"), new, take, give, clear, trash)],
            default=read(places[0]) if places and saved.query else None,
            cancel=clear,
        )

    def new_command(self) -> Command:
        return Command(_("New"), self.add_memo, shortcut="n")

    def add_memo(self) -> None:
        self.saved.add_blank()
        self._show_page()

    def show_list(self) -> None:
        self.saved.close_memo()
        self.close()

    def turn(self, step: int) -> None:
        self.saved.turn(step)
        self._show_page()

    def export(self) -> None:
        self.files.give(f"{title_of(self.saved.text)}.txt", self.saved.text.encode())

    def ask_to_delete(self) -> None:
        question = _("Delete “{title}”?", title=title_of(self.saved.text))
        self.confirm(question, on_yes=self._delete, title=_("Delete Memo"))

    def _note(self, text: Text) -> Widget:
        """The icon and text that are shown when the list is empty."""
        icon = Row(Spacer(), Picture(self.picture("icon.txt")), Spacer())
        return Column(Spacer(), icon, Label(text, align="center"), Spacer(), gap=6)

    def _export_all(self) -> None:
        packed = archive.pack(list(self.saved.memos.values()), self.now.date())
        self.files.give(self.say(_("Memos")) + archive.SUFFIX, packed)

    def _import(self) -> None:
        def show(key: str) -> None:
            self._show_row(key)
            self._read(self.saved.place)

        self.files.take(importing.SUFFIXES, partial(importing.import_file, self, show))

    def _delete(self) -> None:
        self.saved.write("")
        self.saved.query = ""
        self.show_list()

    def _find(self, query: str) -> None:
        self.saved.query, self.saved.place = query, 0

    def _show_row(self, key: str) -> None:
        self.saved.query, self.saved.place = "", list(self.saved.memos).index(key)

    def _read(self, place: int) -> None:
        self.saved.open_memo(place)
        self._show_page(self.saved.first_match() if self.saved.query else 0)

    def _show_page(self, bookmark: int = 0) -> None:
        self.close()
        self.open(Page(bookmark))
