"""The link port in a browser, which can reach other devices only through `palmtop serve`."""

from ....core.events import LinkEvent, LinkFailed
from ....core.text import _
from ....runtime.alerts import Notify, warning
from ....runtime.memory.link import NoLink
from ....runtime.ports import Link
from ....runtime.relay.link import ALERT_TITLE, RETRY_SECONDS, RelayLink
from ....system.effects import HangUp, LinkEffect, Send
from .page import Page

_NOT_SERVED = warning(
    ALERT_TITLE,
    _("Network play is not available on this page."),
    _("It works on the page that palmtop serve shows."),
)


def browser_link(page: Page, notify: Notify) -> Link:
    if not page.has_relay():
        return _ExportedPageLink(page, notify)
    return RelayLink(page.open_relay, page.seconds, notify)


class _ExportedPageLink(NoLink):
    """An app could only say that there is no network, which would puzzle a user who has one."""

    def __init__(self, page: Page, notify: Notify) -> None:
        self._page = page
        self._notify = notify
        self._alert_at = 0.0

    def carry_out(self, effect: LinkEffect) -> LinkEvent | None:
        now = self._page.seconds()
        if not isinstance(effect, Send | HangUp) and now >= self._alert_at:
            self._alert_at = now + RETRY_SECONDS  # An app may try again without end.
            self._notify(_NOT_SERVED)
        return super().carry_out(effect) and LinkFailed("no network", explained=True)
