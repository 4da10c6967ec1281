"""Joins a runtime to the page: keeps its time, passes on the scripts' calls, and shows it."""

from collections.abc import Collection, Sequence

from ....core.errors import PalmtopError
from ....core.text import _
from ....core.ticks import TICKS_PER_SECOND
from ....runtime.alerts import warning
from ....runtime.loop import Runtime
from ....runtime.memory.small_ports import MemorySpeaker
from ....runtime.pacing import Pacer
from .database import Database
from .page import Page
from .pairing import PageSync
from .pictures import PictureDecoder
from .presenter import Presenter
from .sandbox import BrowserSandbox
from .small_ports import BrowserClipboard
from .store import BrowserStore
from .user_files import UserFiles
from .user_input import UserInput

_RETRY_SECONDS = 2.0
# A timer stands still while the computer sleeps, and overflows after 24 days. An alarm must ring.
_LONGEST_SLEEP_SECONDS = 30.0
_HIDDEN_SLEEP_TICKS = 2 * TICKS_PER_SECOND
_ROUTINE = {"timer_ended", "rows_written"}  # These bring nothing new for the device to answer.
_TIMED = {"pointer_down", "pointer_move", "pointer_up"}  # These bring their own times.


class PageController:
    def __init__(
        self,
        page: Page,
        runtime: Runtime,
        database: Database,
        store: BrowserStore,
        speaker: MemorySpeaker,
        decoder: PictureDecoder,
        clipboard: BrowserClipboard,
        sandbox: BrowserSandbox,
        modules: Collection[str],
    ) -> None:
        self._page = page
        self._runtime = runtime
        self._database = database
        self._store = store
        self._pacer = Pacer(runtime.ports.clock.seconds)
        self._presenter = Presenter(page, runtime, speaker)
        self._input = UserInput(page, runtime, clipboard, sandbox, self._advance_for_pen)
        files = UserFiles(page, runtime, store, decoder, modules)
        self._sync = PageSync(page, runtime, files.give_sync_file)
        self._parts = self, self._input, files, decoder, self._sync

    def handle(self, method: str, arguments: Sequence[object] = ()) -> object:
        """Calls a method of this or of one of its parts, and shows what came of it."""
        runtime, result = self._runtime, None
        is_urgent = method not in _ROUTINE
        if method not in _TIMED and (is_urgent or self._pacer.is_due(runtime.wake_in)):
            if ticks := self._pacer.take_ticks(self._expected_sleep()):
                runtime.advance(ticks)
            runtime.keep_current()
        receiver = next(part for part in self._parts if hasattr(part, method))
        try:
            result = getattr(receiver, method)(*arguments)
        except PalmtopError as error:
            runtime.post(warning(_("File Error"), str(error)))
        if self._store.was_restored:
            runtime.poll()
        self._sync.do_what_is_due()
        self._presenter.update(self._input.pressed, is_urgent=is_urgent)
        self._input.follow_device()
        self._page.wake_in(self._seconds_to_sleep())
        return result

    def wake(self) -> None:
        """The page has come into view. `handle` does all that is due."""

    def blur(self) -> None:
        self._input.blur()
        self._database.flush_held()  # The page may be about to stop.

    def timer_ended(self) -> None:
        """`handle` does all that is due."""

    def rows_written(self, number: int) -> None:
        was_behind = self._database.is_behind
        self._database.confirm(number)
        if was_behind:
            self._runtime.poll()
        self._sync.note_save()

    def write_failed(self, reason: str) -> None:
        self._database.report_failure(reason)
        self._sync.note_save()

    def _advance_for_pen(self, moment: float, is_down: bool) -> None:
        sleep = self._expected_sleep()
        self._runtime.advance(self._pacer.take_ticks_for_pen(moment, sleep, is_down=is_down))
        self._runtime.keep_current()

    def _expected_sleep(self) -> int | None:
        """A hidden tab wakes seldom, and must keep time all the same, or its peers drop it."""
        is_slowed = self._runtime.ports.link.is_active and self._page.is_hidden()
        return _HIDDEN_SLEEP_TICKS if is_slowed else self._runtime.wake_in

    def _seconds_to_sleep(self) -> float | None:
        waits = [_RETRY_SECONDS] if self._database.is_behind else []
        if (seconds := self._sync.seconds_to_wait()) is not None:
            waits.append(seconds)
        if (ticks := self._runtime.wake_in) is not None:
            waits.append(min(self._pacer.seconds_until(ticks), _LONGEST_SLEEP_SECONDS))
        return min(waits, default=None)
