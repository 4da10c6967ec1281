"""Stands in on the device for a session that runs in a guest."""

from collections.abc import Hashable, Sequence
from functools import partial

import msgspec

from ...core.events import FileEvent, FileRead, Input, KeyDown, KeyUp, LinkEvent, Typed
from ...core.text import Translator
from ...core.ticks import TICKS_PER_SECOND, soonest
from ...graphics.canvas import Canvas, Page
from ...graphics.shades import Pixels
from ...packages.bundle import Bundle
from ...shell.app_set import system_translator
from ...system.app_set import LAUNCHER, AppInfo
from ...system.base_session import BaseSession
from ...system.digitizer import KeyboardTap, Reading, Stroke
from ...system.environment import Environment
from ...system.grants import GRANTS_KEY
from ...system.records.app_state import AppState
from ...system.records.record import Address, RecordCache
from ...ui.scene import Scene
from ...ui.widget import Node, Speech, View
from . import messages
from .checks import check_layers
from .conversation import Conversation
from .loading import loading_form
from .messages import Call, Reply, Tell
from .permissions import Permissions
from .widgets import GuestView, node_of, speech_of

_LOADING_TICKS = 6
# Input is dropped just after one, and so an app that never stopped would keep the user from Home.
_TICKS_BETWEEN_SURPRISES = 2 * TICKS_PER_SECOND


class GuestSession(BaseSession):
    """Its own form stack holds the device's alerts. The app can neither cover nor answer them."""

    def __init__(self, bundle: Bundle, info: AppInfo, environment: Environment) -> None:
        super().__init__(info, environment, AppState(RecordCache({}), info.id))
        self.conversation = Conversation(bundle, info, environment)
        self.loading: int | None = None  # While the guest starts: the percentage fetched.
        self._permissions = Permissions(self, self._forward)
        self._was_covered = False
        self._keys_kept: set[str] = set()  # They went down on one of the device's alerts.
        self._view_since, self._view, self._is_surprise = self.ticks, 0, False
        self._next_surprise = 0  # The first tick at which a view may be one again.
        self._input_sent = self._input_held = False
        self.form_stack.refresh()
        leave = partial(environment.request_launch, LAUNCHER)
        self._permissions.ask_for_data(self.conversation.allow_start, leave)
        self._update()

    def handle(self, event: Reading | FileEvent | LinkEvent) -> None:
        if isinstance(event, Input):
            self._take_input(event)
        elif isinstance(event, Stroke | KeyboardTap):
            self._send_input(event)
        elif isinstance(event, FileEvent):
            self.files.handle(event)
        elif self.link.handle(event):
            self._forward(event)
        self._update()

    def advance(self, ticks: int, *, mid_stroke: bool) -> None:
        if self.loading is None and self.conversation.has_begun:
            self.conversation.add(messages.Advance(ticks, mid_stroke))
        if self.form_stack.wake_in is not None:
            self.form_stack.advance(ticks)
        self._permissions.deliver_refusals()
        self._update()

    def blur(self) -> None:
        self.has_focus = False
        self._tell(Tell("blur"))

    def focus(self) -> None:
        if not self.has_focus:
            self.has_focus = True
            self._tell(Tell("focus"))

    def interrupt(self) -> None:
        self.form_stack.release_input()
        self._tell(Tell("interrupt"))

    def open_stored(self, screen: object) -> None:
        self._tell(messages.OpenStored(msgspec.json.encode(screen)))

    def follow_sync(self, keys: Sequence[str]) -> None:
        if GRANTS_KEY in keys and self._permissions.must_ask_for_data:  # A launch does that.
            self.environment.request_launch(LAUNCHER)
            self.environment.request_launch(self.info.id)
        elif keys and self.conversation.has_begun:  # Otherwise it will start from the new records.
            stored, owner = self.environment.record_cache.records, self.info.id
            self._tell(messages.Synced({key: stored.get(Address(owner, key)) for key in keys}))

    def refresh(self) -> None:
        self._tell(Tell("refresh"))

    def save(self) -> None:
        self._tell(Tell("save"))

    def show_loading(self, percent: int | None) -> None:
        self.loading = percent
        self._update()

    def note_request(self) -> None:
        self._input_sent, self._input_held = self._input_held, False
        self._update()

    def take_reply(self, reply: Reply) -> None:
        if reply.status.view != self._view:
            self._view, self._view_since = reply.status.view, self.ticks
            # A dialog that the user's own input opened comes a tick late, but not by itself.
            came_by_itself = reply.status.is_dialog and not self._input_sent
            self._is_surprise = came_by_itself and self.ticks >= self._next_surprise
            if self._is_surprise:
                self._next_surprise = self.ticks + _TICKS_BETWEEN_SURPRISES
        for wish in reply.wishes:
            self._permissions.carry_out(wish)
            check_layers(len(self.form_stack.visible_layers()) if self.form_stack.covered else 0)
        self._update()

    def render(self) -> Pixels:
        pixels = self.conversation.pixels if self.loading is None else None
        if pixels is not None and not self.form_stack.covered:
            return pixels
        page = Page(self.translator(), self.environment.preferences.shades)
        if pixels is not None:
            page.pixels[:] = pixels
        self.form_stack.draw(Canvas(page))
        return page.pixels

    def is_behind(self) -> bool:
        return self.conversation.is_behind

    def screen_names(self) -> Sequence[str]:
        return self.conversation.widgets.screens

    def nodes(self) -> list[Node]:
        shown = self.conversation.widgets.nodes
        return list(map(node_of, shown)) if self._faces_guest else super().nodes()

    def speech(self) -> list[Speech]:
        shown = self.conversation.widgets.nodes
        return list(map(speech_of, shown)) if self._faces_guest else super().speech()

    def scene(self, subject: Hashable) -> Scene:
        if not self._faces_guest:
            scene = super().scene(subject)
            scene.is_unasked = True  # The app can lay a question under an alert.
            return scene
        scene = super().scene((subject, self._view))
        scene.age = self.ticks - self._view_since
        scene.is_dialog = self._is_surprise
        return scene

    def takes_text(self) -> bool:
        return self._faces_guest and self.conversation.status.takes_text

    def is_editing(self) -> bool:
        return self._faces_guest and self.conversation.status.is_editing

    def asked_field(self) -> object:
        return self.conversation.status.asked_field if self._faces_guest else None

    def layout_problems(self) -> list[str]:
        return self.conversation.problems if self._faces_guest else super().layout_problems()

    def open_screens(self) -> Sequence[object]:
        return [self]

    def describe(self, screen: object) -> View:
        if self._is_running:
            return GuestView(self.conversation.widgets.controls)
        return loading_form(self.info, self.environment, self.loading)

    def dismiss(self) -> None:
        pass

    def translator(self) -> Translator:
        """No app's catalog, which could make a question say the opposite."""
        return system_translator(self.environment.preferences.language)

    @property
    def _is_running(self) -> bool:
        return self.loading is None and self.conversation.has_begun

    @property
    def _faces_guest(self) -> bool:
        return self._is_running and not self.form_stack.covered

    def _take_input(self, event: Input) -> None:
        if isinstance(event, KeyUp):
            self.form_stack.handle(event)
            if event.name in self._keys_kept:
                self._keys_kept.remove(event.name)
            else:
                self._permissions.notice(event, takes_text=False)
                self._forward(event)
        elif self.form_stack.covered:
            if isinstance(event, KeyDown):
                self._keys_kept.add(event.name)
            self.form_stack.handle(event)
        # The key that answered an alert must not write in the app.
        elif not (isinstance(event, Typed) and self._keys_kept - {"lshift", "rshift"}):
            self._send_input(event)

    def _send_input(self, event: Reading) -> None:
        if self.loading is None and not self.form_stack.covered:
            self._input_held = True
            self._permissions.notice(event, takes_text=self.takes_text())
            self._forward(event)

    def _forward(self, event: Reading | FileRead | LinkEvent) -> None:
        self._tell(messages.Handle(event))

    def _tell(self, call: Call) -> None:
        self._follow_cover()
        self.conversation.add(call)
        self._update()

    def _follow_cover(self) -> None:
        if self.form_stack.covered != self._was_covered:
            self._was_covered = self.form_stack.covered
            self.conversation.add(messages.Cover(self._was_covered))

    def _update(self) -> None:
        self.form_stack.refresh()
        self._follow_cover()
        status = self.conversation.status
        self.plays_music = self._faces_guest and status.plays_music
        self.takes_buttons, self.takes_pad = status.takes_buttons, status.takes_pad
        self.is_in_trash, self.screen_name = status.is_in_trash, status.screen
        app = self.conversation.wake_in if self.loading is None else _LOADING_TICKS
        refusal = 1 if self._permissions.refusals else None
        self.wake_in = soonest(app, self.form_stack.wake_in, refusal)
