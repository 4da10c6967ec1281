"""The device itself. Events and ticks go in; a frame and effects come out.

It has no clock, thread or file of its own, so the same input always gives the same output.
"""

from collections.abc import Callable
from typing import TypeVar

from ..core import events
from ..core.events import APP_BUTTONS, Event, Input, KeyDown, KeyUp
from ..core.text import _
from ..core.ticks import soonest
from ..graphics.canvas import Canvas, Page
from ..graphics.shades import Pixels, reduce
from ..ui.scene import Scene
from ..ui.widget import Node, Speech
from . import system_alerts
from .alarms.ringer import Ringer
from .app_set import LAUNCHER, PREFS, AppSet
from .base_session import BaseSession
from .boot_state import BootState
from .digitizer import Digitizer, Reading
from .effects import Effect
from .environment import Environment
from .power import Power
from .supervisor import OpenSession, Supervisor
from .sync_screen import SyncScreen
from .toast import Toast

T = TypeVar("T")

_LAUNCH_KEYS = {"home": LAUNCHER, "prefs": PREFS}


class Machine:
    def __init__(self, app_set: AppSet, state: BootState, open_session: OpenSession) -> None:
        """No app's code runs until `boot`, so that a watchdog can be set first."""
        self.environment = Environment(app_set, state)
        self.record_cache = self.environment.record_cache
        self.preferences = self.environment.preferences
        self.power = Power()
        self.digitizer = Digitizer()
        self.supervisor = Supervisor(self.environment, open_session)
        self._ringer = Ringer(self.environment, self.supervisor, self.power)
        self.toast = Toast()
        self._sync_screen = SyncScreen()
        self._has_focus = True  # Unlike a session's, it outlasts an app that is reloaded.
        self._frame: Pixels | None = None

    def boot(self, app_id: str | None) -> None:
        self.supervisor.boot(app_id)
        if errors := self.environment.preference_records.set_aside:
            self.supervisor.alert(system_alerts.records_set_aside(_("Prefs"), errors))
        self._ringer.reload()

    def replace_app_set(self, app_set: AppSet) -> None:
        """The app in front goes on undisturbed, unless its own files have changed."""
        self.environment.app_set, self._frame = app_set, None
        running = self.session.info
        successor = app_set.find_or_launcher(running.id)
        if (successor.id, successor.digest) == (running.id, running.digest):
            self.supervisor.run(lambda session: session.refresh())
        else:
            self.supervisor.switch_to(successor)
        self._ringer.reload()

    def post(self, event: Event) -> None:
        """Handles the event now. One posted while another is being handled is queued behind it."""
        queue = self.environment.pending_events
        queue.append(event)
        if len(queue) > 1:
            return
        while queue:
            try:
                self._handle(queue[0])
                self._ringer.reload()
            finally:
                queue.popleft()
        self.environment.save_preferences()
        self._frame = None

    def settle(self) -> None:
        """Call this when the sandbox has changed an app's records or display."""
        self._ringer.reload()
        self._frame = None

    def advance(self, ticks: int) -> None:
        while ticks > 0:
            self._update_voice()
            busy_in = self._busy_in
            step = min(ticks, busy_in or ticks, self._ringer.wake_in or ticks)
            ticks -= step
            day = self.environment.now.date()
            self.environment.advance_clock(step)
            if busy_in is not None:
                self._step(step)
            if self._ringer.advance(step):
                self._frame = None
            if self.environment.now.date() != day:  # An app may show it without asking to be woken.
                self._frame = None
                self.supervisor.run(lambda session: session.refresh())

    @property
    def wake_in(self) -> int | None:
        """How many ticks may pass before anything changes; None if only an event can."""
        return soonest(self._busy_in, self._ringer.wake_in)

    @property
    def _busy_in(self) -> int | None:
        """The same without the alarms, since waiting for one must build and draw nothing."""
        app_wake_in = self.session.wake_in if self._app_has_time else None
        return soonest(app_wake_in, self.power.hold.wake_in, self.toast.timer.wake_in)

    @property
    def _app_has_time(self) -> bool:
        return self.power.awake and not self._ringer.holds_time

    def frame(self) -> Pixels:
        """The display. The same array is returned until something happens."""
        if self._frame is None:
            self._frame = self._look(self._draw)
        return self._frame

    def nodes(self) -> list[Node]:
        if not self.power.awake:
            return []
        nodes = self._look(lambda session: session.nodes())
        return nodes + [node for node, _speech in self._ringer.spoken_nodes()]

    def spoken_nodes(self) -> list[tuple[Node, Speech]]:
        if not self.power.awake:
            return []
        pairs = self._look(lambda s: list(zip(s.nodes(), s.speech(), strict=True)))
        return pairs + self._ringer.spoken_nodes()

    def scene(self) -> Scene:
        return self._look(lambda session: session.scene(self._ringer.in_dialog))

    def take_effects(self) -> list[Effect]:
        self._update_voice()
        return self.environment.take_effects()

    @property
    def session(self) -> BaseSession:
        return self.supervisor.session

    @property
    def app_set(self) -> AppSet:
        return self.environment.app_set

    def state(self) -> BootState:
        """What another machine needs in order to launch the app in front."""
        return self.environment.boot_state(self.session.info.id)

    def _look(self, read: Callable[[BaseSession], T]) -> T:
        """If the app fails here, this reads the launcher that takes its place."""
        seen = self.supervisor.run(read)
        return self._look(read) if seen is None else seen

    def _handle(self, event: Event) -> None:
        match event:
            case events.Clock(now):
                self.environment.set_clock(now)
                self.supervisor.run(lambda session: session.refresh())
            case events.Launch(app_id):
                self._launch(app_id)
            case events.Blur():
                self._has_focus = False
                self.power.hold.stop()
                self.supervisor.run(lambda session: session.blur())
                for name in self.digitizer.reset():
                    self._route(KeyUp(name))
            case events.Focus():
                self._focus()
            case events.Loading(percent):
                self.session.show_loading(percent)
            case events.Synced(keys):
                self.supervisor.run(lambda session: session.follow_sync(keys))
            case events.Syncing():
                self.power.awake = True
                self.supervisor.run(lambda session: self._sync_screen.show(event, session))
            case events.ShowToast(text):
                self.toast.show(text)
            case events.ShowAlert():
                self.power.awake = True
                alert = system_alerts.from_host(event, self.environment.emit)
                self.supervisor.alert(alert, lasting=event.kind == "danger")
            case _ if isinstance(event, Input):
                if isinstance(event, KeyDown | events.PenDown):
                    self._focus()
                for cleaned in self.digitizer.read(event):
                    self._route(cleaned)
            case _:
                self.supervisor.run(lambda session: session.handle(event))

    def _route(self, event: Reading) -> None:
        match event:
            case KeyDown("power"):
                self.power.press()
            case KeyUp("power"):
                self.power.release()
                if not self.power.awake:
                    self.supervisor.run(lambda session: session.interrupt())
            case KeyDown(name) if name in _LAUNCH_KEYS:
                self._launch(_LAUNCH_KEYS[name])
            case KeyDown("line_start") if not (self.power.awake and self._is_editing()):
                self._launch(LAUNCHER)
            case KeyDown(name) if name in APP_BUTTONS and not self.session.takes_buttons:
                self._launch(self.environment.app_on(name).id)
            case _ if self.power.awake and self._ringer.takes(event):
                pass
            case _ if self.power.awake or isinstance(event, KeyUp):
                self.supervisor.run(lambda session: session.handle(event))
            case KeyDown():
                self.power.awake = True

    def _focus(self) -> None:
        self._has_focus = True
        self.supervisor.run(lambda session: session.focus())

    def _update_voice(self) -> None:
        plays_music = self._has_focus and self.session.plays_music
        self.environment.voice.follow(is_awake=self.power.awake, plays_music=plays_music)

    def _is_editing(self) -> bool:
        return self._look(lambda session: session.is_editing())

    def _launch(self, app_id: str) -> None:
        self.power.awake = True
        if app_id == self.session.info.id == LAUNCHER:
            self.supervisor.run(lambda session: session.close_screens())
        elif (info := self.app_set.find(app_id)) and info.id != self.session.info.id:
            self.supervisor.switch_to(info)

    def _step(self, ticks: int) -> None:
        self._frame = None
        self.power.hold.advance(ticks)
        self.toast.timer.advance(ticks)
        if self._app_has_time:
            mid_stroke = bool(self.digitizer.ink)
            self.supervisor.run(lambda session: session.advance(ticks, mid_stroke=mid_stroke))

    def _draw(self, session: BaseSession) -> Pixels:
        page = Page(shades=self.preferences.shades)
        if self.power.awake:
            page.pixels[:] = session.render()
            self._ringer.draw(Canvas(page))
            self.toast.draw(Canvas(page))
        frame = reduce(page.pixels, page.shades)
        frame.flags.writeable = False
        return frame
