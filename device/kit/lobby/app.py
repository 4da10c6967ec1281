"""The class that a game for several devices is made of."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

import msgspec

from ...core.events import LinkEvent
from ...core.text import Words, _
from ...core.ticks import soonest
from ...system.app import App, Saved
from ...ui.forms import Form
from .lobby import Lobby
from .messages import Codec
from .party import Party
from .players import MOST_SEATS


class MultiplayerApp(App[Saved]):
    """An app with a lobby. Its own `wake_in`, `advance` and `on_link` must call these too."""

    title: ClassVar[Words] = _("Party")
    """Of the lobby."""

    messages: ClassVar[Sequence[type[msgspec.Struct]]] = ()
    """The structs that its devices send each other."""

    seats: ClassVar[Collection[int]] = (2,)
    """The numbers of players with which a match can start."""

    def __init__(self, saved: Saved, *session: Any) -> None:
        super().__init__(saved, *session)
        party = getattr(saved, "party", None)
        if not isinstance(party, Party):
            raise TypeError("Saved needs `party: Party = msgspec.field(default_factory=Party)`")
        if not self.seats or not set(self.seats) <= set(range(2, MOST_SEATS + 1)):
            raise ValueError(f"`seats` takes numbers from 2 to {MOST_SEATS}, as in range(2, 5)")
        self.lobby: Lobby = Lobby(self, Codec(self.messages), party)

    def on_start(self, seed: int) -> None:
        """A match begins. The seed is the same on every device."""

    def on_message(self, seat: int, message: Any) -> None:
        """One of `messages` has come from this seat. It has its types, but may break the rules."""

    def on_leave(self, seat: int) -> None:
        """The player in this seat is gone for good."""
        self.lobby.call_off()

    def on_lobby(self) -> None:
        """Anything in the lobby may have changed."""

    def match_form(self) -> Form:
        """The screen of a match, while it is played and when it is over."""
        raise NotImplementedError(f"{type(self).__name__} needs a match_form() method")

    def form(self) -> Form:
        lobby = self.lobby
        if lobby.stage == "waiting":
            return lobby.waiting_form()
        if lobby.stage != "lobby":
            return self.match_form()
        first, _second = buttons = lobby.commands()
        corner = lobby.status() if lobby.notice else None
        return Form(self.title, lobby.panel(), buttons=buttons, corner=corner, default=first)

    def wake_in(self) -> int | None:
        return soonest(self.lobby.wake_in(), super().wake_in())

    def advance(self, ticks: int) -> None:
        self.lobby.advance(ticks)
        super().advance(ticks)  # The app may be a `GameApp` too.

    def on_link(self, event: LinkEvent) -> None:
        self.lobby.on_link(event)
