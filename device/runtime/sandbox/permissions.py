"""Carries out a foreign app's wishes, as far as the user has allowed them."""

from collections.abc import Callable
from functools import partial

from ...core.events import PAD_KEYS, FileRead, KeyDown, KeyUp, LinkEvent, LinkFailed
from ...core.text import Text, Translator, Words, _
from ...core.ticks import TICKS_PER_SECOND
from ...system import effects
from ...system.base_session import BaseSession
from ...system.digitizer import Reading
from ...system.effects import LinkEffect
from ...system.grants import grant, grants_of, may_use_data
from ...ui import icons
from ...ui.alerts import Alert, warning
from ...ui.command import Action, Command
from ...ui.forms import Dialog
from ...ui.widget import Key
from .checks import Allowance, LimitError
from .messages import Wish

_CLIPBOARD_TICKS = 2 * TICKS_PER_SECOND  # How long after the user's input the app may use it.
_MOST_HELD = 100
_CONTROL = {"lctrl", "rctrl"}


class Permissions:
    """It asks nothing about an app of a replay that was not foreign when it was recorded."""

    def __init__(
        self, session: BaseSession, answer: Callable[[FileRead | LinkEvent], None]
    ) -> None:
        self.refusals = 0  # They wait for a tick, since an app may answer each by trying again.
        self._session, self._info = session, session.info
        self._record_cache = session.environment.record_cache
        self._answer = answer
        environment = session.environment
        catalog = environment.app_set.files[self._info.id].catalog(environment.preferences.language)
        # Only the app's own catalog is sure to give a short name, which hides no question.
        self._name = Translator(catalog).say(self._info.title)
        self._held: list[LinkEffect] = []  # Until the user has answered.
        self._openings = Allowance(600, "It opened the link more than 600 times in a minute.")
        self._has_explained = self._has_pasted = False
        self._controls_down: set[str] = set()
        self._input_at: int | None = None

    @property
    def must_ask_for_data(self) -> bool:
        return self._info.is_foreign and not may_use_data(self._info, self._record_cache)

    def ask_for_data(self, on_yes: Action, on_no: Action) -> None:
        def allow() -> None:
            if self._info.is_foreign:
                grant(self._info, self._record_cache)
            on_yes()

        if not self.must_ask_for_data:
            allow()
            return
        question = _(
            "Another app or version with the id {id} has saved data here. "
            "May this {name} read and change it?",
            id=self._info.id,
            name=self._name,
        )
        self._ask(_("Take Over Data"), question, allow, on_no)

    def notice(self, event: Reading, *, takes_text: bool) -> None:
        """The user's input is on its way to the app."""
        self._input_at = self._session.ticks
        match event:
            case KeyDown(name) if name in _CONTROL:
                self._controls_down.add(name)
            case KeyUp(name):
                self._controls_down.discard(name)
            case KeyDown("v") if self._controls_down and takes_text:
                self._has_pasted = True  # At once, as a browser allows it only during the key.
                self._session.ask_to_paste()

    def carry_out(self, wish: Wish) -> None:
        session = self._session
        match wish:
            case effects.Play() | effects.Music():
                session.environment.voice.take(wish)
            case effects.Copy(text, announce) if self._follows_input:
                session.copy(text, announce=announce)
            case effects.Paste() if self._has_pasted:
                self._has_pasted = False
            case effects.Paste() if self._follows_input and self._info.is_foreign:
                self._input_at = None
                question = _("Paste the clipboard's text into {name}?", name=self._name)
                self._ask(_("Paste"), question, session.ask_to_paste, lambda: None)
            case effects.GiveFile(name, data):
                session.files.give(name, data)
            case effects.ListFiles(suffix):
                session.files.take(suffix, lambda name, data: self._answer(FileRead(name, data)))
            case _ if isinstance(wish, LinkEffect):
                self._use_link(wish)

    def deliver_refusals(self) -> None:
        count, self.refusals = self.refusals, 0
        for _refusal in range(count):
            self._answer(LinkFailed("no network", explained=True))

    @property
    def _follows_input(self) -> bool:
        at = self._input_at
        return at is not None and self._session.ticks - at <= _CLIPBOARD_TICKS

    def _use_link(self, wish: LinkEffect) -> None:
        grants = grants_of(self._info.id, self._info.digest, self._record_cache.records)
        is_allowed = grants and grants.link if self._info.is_foreign else True
        if self._held:
            if len(self._held) >= _MOST_HELD:
                raise LimitError("It kept using the link before it was allowed to.")
            self._held.append(wish)
        elif is_allowed:
            self._open_link(wish)
        elif isinstance(wish, effects.Send | effects.HangUp):
            pass  # It has no connection.
        elif is_allowed is None:
            self._held.append(wish)
            question = _(
                "May {name} use the network? It could then send its own data to others.",
                name=self._name,
            )
            self._ask(_("Network"), question, *(partial(self._decide, a) for a in (True, False)))
        else:
            self._refuse(wish)

    def _decide(self, is_allowed: bool) -> None:
        grant(self._info, self._record_cache, link=is_allowed)
        held, self._held, self._has_explained = self._held, [], True
        for wish in held:
            self._use_link(wish)

    def _refuse(self, wish: LinkEffect) -> None:
        self.refusals = min(self.refusals + (not isinstance(wish, effects.Discover)), _MOST_HELD)
        if not self._has_explained:
            self._has_explained = True
            said = _("{name} may not use the network. App Details can allow it.", name=self._name)
            self._session.form_stack.alert(warning(_("Network"), said))

    def _open_link(self, wish: LinkEffect) -> None:
        """It goes through the service, which checks the values and names the app itself."""
        link = self._session.link
        if not isinstance(wish, effects.Send | effects.HangUp):  # Each may take a thread.
            self._openings.spend(1, self._session.ticks)
        try:
            match wish:
                case effects.Listen():
                    link.listen(wish.port, wish.name, resume=wish.resume)
                case effects.Discover():
                    link.discover()
                case effects.Connect(address, default_port):
                    link.connect(address, default_port)
                case effects.Send(peer, data):
                    link.send(peer, data)
                case effects.HangUp(peer):
                    link.close() if peer is None else link.drop(peer)
        except ValueError as error:
            raise LimitError(f"It misused the link: {error}.") from None

    def _ask(self, title: Text, question: Words, on_yes: Action, on_no: Action) -> None:
        """Esc says No. Enter and a game's buttons do nothing until an answer has the focus."""
        form_stack = self._session.form_stack
        answers = Command(_("Yes"), on_yes), Command(_("No"), on_no)
        alert = Alert(title, [question], icons.QUESTION, answers, takes_enter=False)

        def refuse() -> None:
            form_stack.close()
            on_no()

        def ignores(key: Key) -> bool:
            return PAD_KEYS.get(key.name) == "enter" and form_stack.top.focus is None

        def describe() -> Dialog:
            dialog = alert.dialog(form_stack.close)
            dialog.cancel, dialog.on_key = Command(_("No"), refuse), ignores
            return dialog

        form_stack.show(describe)
