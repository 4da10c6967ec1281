"""All that the page keeps in IndexedDB, and the changes that the browser has yet to confirm."""

from collections.abc import Iterable

from ....core.text import _
from ....runtime.alerts import Notify, danger
from ....system.records import Record
from .page import Page, Row, RowKey


class Database:
    def __init__(self, page: Page, notify: Notify, rows: Iterable[Row] | str) -> None:
        """If `rows` is the reason that they could not be read, nothing is ever written."""
        self.is_behind = False  # The last write failed.
        self._page = page
        self._notify = notify
        self._rows: dict[RowKey, Record] = {}
        self._unconfirmed: set[RowKey] = set()
        self._writes = 0
        self._can_write = not isinstance(rows, str)
        if isinstance(rows, str):
            cause = _("This browser's storage cannot be read ({cause}).", cause=rows)
            advice = _("Nothing that you do now is kept, unless you tap Backup.")
            notify(danger(_("Cannot Save"), cause, advice))
        else:
            for (table, owner, name), version, data in rows:
                self._rows[table, owner, name] = Record(version, bytes(data or b""))

    def read(self, table: str) -> dict[tuple[str, str], Record]:
        return {(key[1], key[2]): record for key, record in self._rows.items() if key[0] == table}

    def write(self, table: str, changes: Iterable[tuple[tuple[str, str], Record | None]]) -> None:
        for (owner, name), record in changes:
            self._unconfirmed.add(key := (table, owner, name))
            if record is None:
                self._rows.pop(key, None)
            else:
                self._rows[key] = record
        self.flush()

    def flush(self) -> None:
        """Each write repeats what is unconfirmed, so the last one to succeed leaves it all."""
        if self._can_write and self._unconfirmed:
            self._writes += 1
            self._page.write_rows(self._writes, [self._row(key) for key in self._unconfirmed])

    def confirm(self, number: int) -> None:
        if number == self._writes:
            self._unconfirmed.clear()
            self.is_behind = False

    def report_failure(self, reason: str) -> None:
        self._unconfirmed.update(self._rows)  # The browser may have dropped them all.
        if not self.is_behind:
            self.is_behind = True
            cause = _("This browser's storage cannot be written ({cause}).", cause=reason)
            advice = _("You can play on. Saving resumes by itself as soon as it can.")
            self._notify(danger(_("Cannot Save"), cause, advice))

    def _row(self, key: RowKey) -> Row:
        version, data = self._rows.get(key, (0, None))
        return key, version, data
