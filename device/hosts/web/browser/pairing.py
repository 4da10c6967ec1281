"""Keeps a paired page in step with its server. The key stays in `page/pairing.js`."""

import os
from collections.abc import Callable, Mapping
from datetime import datetime

from ....core.errors import PalmtopError
from ....core.text import Words, _
from ....runtime.loop import Runtime
from ....runtime.sync_offers import describe_news
from ....runtime.sync_progress import SyncProgress
from ....sync.call import GREETING_SECONDS, SILENCE_SECONDS, Call, explain, shared
from ....sync.channel import GREETING_BYTES, CloseCode, GarbledError
from ....sync.history import Seen
from ....sync.placing import News
from .page import Page

_PAUSE_SECONDS = 1.0  # After a change, so that a word is not sent letter by letter.
_LONGEST_PUT_OFF_SECONDS = 10.0
_LONGEST_RETRY_SECONDS = 60.0
_STALE_SECONDS = 3.0  # A socket may have died unnoticed while the page slept.
_FAILURES_UNTOLD = 1  # That one may be such a socket.


class PageSync:
    """After a sync the socket stays open, and the server closes it when it has news."""

    def __init__(self, page: Page, runtime: Runtime, give_file: Callable[[], None]) -> None:
        self._page, self._runtime = page, runtime
        self._give_file = give_file
        self._screen = SyncProgress(runtime, self.sync_cancel)
        self._is_paired = self._is_shown = False
        self._call: Call | None = None
        self._heard_at = self._patience = 0.0
        self._due: float | None = None
        self._changed_at: float | None = None  # The first change that no call has taken yet.
        self._shared: dict[str, Seen] | None = None  # As of the last sync.
        self._failures = 0
        self._told: Words | None = None

    # What the scripts report.

    def sync_now(self) -> None:
        """The page has a key, and has started, come back into view or found the network."""
        self._is_paired = True
        if self._call is None or self._page.seconds() > self._heard_at + _STALE_SECONDS:
            self._begin()

    def sync_pressed(self, is_paired: bool, is_served: bool) -> None:
        if not is_paired:
            self._offer_other_ways(is_served)
            return
        self._is_shown = True
        self.sync_now()
        self._show_progress()

    def unpaired(self) -> None:
        self._is_paired, self._due = False, None
        self.sync_cancel()

    def sync_cancel(self) -> None:
        """The next change, or a return to the page, starts it again."""
        self._call, self._is_shown = None, False
        self._page.close_sync()

    def sync_frame(self, frame: memoryview) -> None:
        if (call := self._call) is None:
            return
        try:
            for answer in call.answer(bytes(frame)):
                self._page.send_sync(answer)
        except PalmtopError as error:
            is_garbled = isinstance(error, GarbledError)
            self._fail(explain(CloseCode.GARBLED) if is_garbled else str(error))
            return
        self._runtime.store_histories()
        self._heard_at, self._patience = self._page.seconds(), SILENCE_SECONDS
        if call.conversation.is_over:
            self._call, self._shared = None, shared(call.conversation)
            self._runtime.merge(call.conversation.received, self._finish)
        else:
            self._show_progress()

    def sync_closed(self, code: int) -> None:
        if code == CloseCode.CHANGED and self._call is None:
            self._begin()
        elif self._call is None:
            self._plan(_PAUSE_SECONDS)
        else:
            self._fail(explain(code))

    # What the controller asks.

    def note_save(self) -> None:
        if self._is_paired and self._call is None and self._has_news():
            now = self._page.seconds()
            self._changed_at = now if self._changed_at is None else self._changed_at
            self._due = min(now + _PAUSE_SECONDS, self._changed_at + _LONGEST_PUT_OFF_SECONDS)

    def do_what_is_due(self) -> None:
        if (wait := self.seconds_to_wait()) is None:
            return
        # A phone soon stops a page that is out of sight, so a change cannot wait then.
        is_last_chance = self._changed_at is not None and self._page.is_hidden()
        if self._call is None and (wait <= 0 or is_last_chance):
            self._begin()
        elif wait <= 0:
            self._fail(explain(None))

    def seconds_to_wait(self) -> float | None:
        due = self._heard_at + self._patience if self._call else self._due
        return None if due is None else max(due - self._page.seconds(), 0)

    def _has_news(self) -> bool:
        seen = self._runtime.replica.seen()
        self._runtime.store_histories()
        return seen != self._shared

    def _plan(self, seconds: float) -> None:
        """A page that is out of sight waits until it is back."""
        if self._is_paired and not self._page.is_hidden():
            self._due = self._page.seconds() + seconds

    def _begin(self) -> None:
        self._call = Call(self._runtime.replica, self._page, os.urandom(GREETING_BYTES))
        self._runtime.store_histories()
        self._due = self._changed_at = None
        self._heard_at, self._patience = self._page.seconds(), GREETING_SECONDS
        self._page.open_sync()

    def _finish(self, news: Mapping[str, News]) -> None:
        runtime = self._runtime
        self._failures, self._told = 0, None
        self._page.show_synced(runtime.now.isoformat(timespec="seconds"))
        if self._is_shown:
            self._is_shown = False
            self._screen.finish(describe_news(news, runtime.ports.apps.bundles, runtime.language))
        self.note_save()

    def _fail(self, reason: Words) -> None:
        """An automatic sync says why off the display, where it stops no game and takes no key."""
        was_shown = self._is_shown
        self.sync_cancel()
        self._failures += 1
        self._plan(min(2.0 ** min(self._failures, 8), _LONGEST_RETRY_SECONDS))
        if was_shown:
            self._screen.fail(reason, self._last_sync())
        elif self._failures <= _FAILURES_UNTOLD:
            return
        is_new, self._told = not was_shown and reason != self._told, reason
        note = _("Not synced. {reason}", reason=reason)
        self._page.show_sync_failure(self._runtime.say(note) if is_new else "")

    def _show_progress(self) -> None:
        if self._is_shown and self._call:
            self._screen.show(self._call.conversation.progress, self._last_sync())

    def _last_sync(self) -> datetime | None:
        return datetime.fromisoformat(when) if (when := self._page.last_sync()) else None

    def _offer_other_ways(self, is_served: bool) -> None:
        if is_served:
            how = _("To pair this browser, scan the code that palmtop serve --sync shows.")
            question, on_yes = _("Enter its link by hand instead?"), self._page.ask_for_link
        else:
            how = _("This page syncs by file. To merge another device's file, tap Restore.")
            question, on_yes = _("Save a sync file with this device's data?"), self._give_file
        self._runtime.ask(_("Sync"), (how, question), on_yes)
