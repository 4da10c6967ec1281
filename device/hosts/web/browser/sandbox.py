"""The sandbox port, in a browser. `page/sandbox.js` confines the guest and bounds its messages."""

from collections.abc import Callable

from ....core.errors import PalmtopError
from ....runtime.sandbox.messages import LONGEST_REPLY
from .page import Page, PageGuest


class BrowserGuest:
    def __init__(self, guest: PageGuest) -> None:
        self.is_busy = False
        self.answers = 0
        self._guest = guest

    @property
    def progress(self) -> int:
        return self._guest.progress()

    def send(self, message: bytes) -> None:
        self.is_busy = True
        self._guest.send(message)

    def receive(self, seconds: float | None) -> bytes | None:
        """A page cannot wait, and the runtime asks that only of a host that is closing."""
        if (arrival := self._guest.receive()) is None:
            return None
        if isinstance(arrival, str):
            raise PalmtopError(arrival)
        self.is_busy, self.answers = False, self.answers + 1
        return arrival

    def close(self) -> None:
        self.is_busy = False
        self._guest.close()


class BrowserSandbox:
    may_wait = False

    def __init__(self, page: Page) -> None:
        self._page = page
        self._guest: BrowserGuest | None = None

    def open(self) -> BrowserGuest:
        self._guest = BrowserGuest(self._page.open_guest(LONGEST_REPLY))
        return self._guest

    def expect_answer(self) -> Callable[[], bool] | None:
        """If the guest has yet to answer the input so far, this gives a test of whether it has."""
        if not ((guest := self._guest) and guest.is_busy):
            return None
        enough = guest.answers + 2  # The input may wait behind a request that is on its way.
        return lambda: not guest.is_busy or guest.answers >= enough
