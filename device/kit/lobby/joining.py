"""The screen on which a guest picks a host, or types its address, and types the code."""

from functools import partial
from typing import Any

from ...core.events import OpenHost
from ...core.text import _
from ...graphics.font import BOLD
from ...system.screens import Screen
from ...ui.binding import bind
from ...ui.command import Command
from ...ui.forms import Form
from ...ui.text.fields import Field
from ...ui.widget import Widget
from ...ui.widgets.buttons import Item
from ...ui.widgets.containers import Column, Spacer
from ...ui.widgets.labels import Label
from ...ui.widgets.lists import ListView
from .member import DEFAULT_PORT

_CODE_LIMIT = 20


class Joining(Screen):
    """Stays open, with what was typed, until the host lets this device in."""

    address: str = ""
    code: str = ""
    at_code: bool = False  # The cursor starts in the code's field.

    def form(self, app: Any) -> Form:
        title = _("Join a Party")
        cancel = Command(_("Cancel"), partial(self._cancel, app))
        if app.lobby.attendance.is_connecting:
            waiting = Label(_("Connecting..."), font=BOLD)
            return Form(title, waiting, buttons=[cancel], default=cancel, cancel=cancel)
        address = Field(_("Address:"), *bind(self, lambda s: s.address))
        code = Field(_("Code:"), *bind(self, lambda s: s.code), limit=_CODE_LIMIT)
        connect = Command(_("Connect"), partial(self._connect, app))
        return Form(
            title,
            Column(*self._hosts(app), address, code),
            buttons=[connect, cancel],
            default=connect,
            cancel=cancel,
            focus=code if self.at_code else None,
        )

    def _hosts(self, app: Any) -> list[Widget]:
        if not (hosts := app.lobby.attendance.open_hosts):
            advice = _(
                "Tap Host on another device, and it appears here. If it does not, type the"
                " address that it shows."
            )
            return [Label(_("Looking for hosts..."), font=BOLD), Label(advice), Spacer()]

        def row(host: OpenHost) -> Item:
            # The address tells two hosts of one name apart.
            detail = host.address.removesuffix(f":{DEFAULT_PORT}")
            choose = partial(self._ask_for_code, app, host.address)
            return Item(host.name, choose, detail=detail, chosen=host.address == self.address)

        addresses = [host.address for host in hosts]
        chosen = addresses.index(self.address) if self.address in addresses else 0
        return [Label(_("Tap a host, and type its code.")), ListView(hosts, row, start=chosen)]

    def _cancel(self, app: Any) -> None:
        was_connecting = app.lobby.attendance.is_connecting
        app.lobby.attendance.leave()
        app.link.discover() if was_connecting else app.close()

    def _ask_for_code(self, app: Any, address: str) -> None:
        app.close()  # Opened afresh, it takes the focus back even if the user has moved it.
        app.open(Joining(address, self.code, at_code=True))

    def _connect(self, app: Any) -> None:
        if self.address.strip() and not self.code.strip():
            # Enter after the address must not use up one of the five tries.
            self._ask_for_code(app, self.address)
            advice = _("Type the code too. The host shows it under its address.")
            app.alert(advice, title=_("Code"))
        else:
            app.lobby.attendance.begin_joining(self.address, self.code)
