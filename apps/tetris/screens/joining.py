"""The address and the code: as a host shows them, and as a guest picks or types them."""

from functools import partial

from device import (
    BOLD,
    SMALL,
    STANDARD,
    Canvas,
    Column,
    Command,
    Field,
    Figure,
    Form,
    Item,
    Label,
    ListView,
    OpenHost,
    Rect,
    Region,
    Screen,
    Spacer,
    Widget,
    _,
)

from ..net import DEFAULT_PORT, Guest, Host
from ..play.controller import Controller
from ..play.lineups import OwnSeats
from .widgets import Placed

_CODE_LIMIT = 20
_GAP = 3


def invitation(app: Controller, host: Host, area: Rect) -> list[Placed]:
    """A tap on the address lists them all, for a computer that is on several networks."""

    def draw(canvas: Canvas) -> None:
        canvas.text(_("Address"), canvas.rect)
        taken = STANDARD.width(canvas.say(_("Address"))) + _GAP
        room = canvas.rect._replace(x=taken, width=canvas.rect.width - taken)
        font = next((f for f in (BOLD, STANDARD) if f.width(host.address) <= room.width), SMALL)
        canvas.text(host.address, room, font=font, align="right")

    advice = _("A guest on the same network can type any of these:")
    show_all = partial(app.alert, advice, *host.addresses, title=_("Address"))
    line = area._replace(height=STANDARD.height)
    return [
        (line, Region("figure", _("Address"), draw, value=host.address, on_tap=show_all)),
        (line.moved(0, line.height), Figure(_("Code"), host.code)),
    ]


class Joining(Screen):
    """Stays open, with what was typed, until the host lets this device in."""

    seats: OwnSeats
    address: str = ""
    code: str = ""
    at_code: bool = False  # The cursor starts in the code's field.

    def form(self, app: Controller) -> Form:
        title = _("Join a Party")
        if app.network:
            stop = Command(_("Cancel"), partial(_stop_connecting, app))
            waiting = Label(_("Connecting..."), font=BOLD)
            return Form(title, waiting, buttons=[stop], default=stop, cancel=stop)
        address = Field(_("Address:"), self.address, partial(setattr, self, "address"))
        code = Field(_("Code:"), self.code, partial(setattr, self, "code"), limit=_CODE_LIMIT)
        connect = Command(_("Connect"), partial(self._connect, app))
        cancel = Command(_("Cancel"), partial(_cancel, app))
        return Form(
            title,
            Column(*self._hosts(app), address, code),
            buttons=[connect, cancel],
            default=connect,
            cancel=cancel,
            focus=code if self.at_code else None,
        )

    def _hosts(self, app: Controller) -> list[Widget]:
        if not app.open_hosts:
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

        addresses = [host.address for host in app.open_hosts]
        chosen = addresses.index(self.address) if self.address in addresses else 0
        heading = Label(_("Tap a host, and type its code."))
        return [heading, ListView(app.open_hosts, row, start=chosen)]

    def _ask_for_code(self, app: Controller, address: str) -> None:
        app.close()  # Opened afresh, it takes the focus back even if the user has moved it.
        app.open(Joining(self.seats, address, self.code, at_code=True))

    def _connect(self, app: Controller) -> None:
        if self.address.strip() and not self.code.strip():
            # Enter after the address must not use up one of the five tries.
            self._ask_for_code(app, self.address)
            advice = _("Type the code too. The host shows it under its address.")
            app.alert(advice, title=_("Code"))
            return
        app.stop_discovering()
        occupants = self.seats.occupants(app.saved.roster)
        app.enter_party(Guest(app.link, occupants, self.address, self.code))


def _stop_connecting(app: Controller) -> None:
    app.leave_party()
    app.link.discover()


def _cancel(app: Controller) -> None:
    app.stop_discovering()
    app.close()
