"""Rings the alarms that are due, over whichever app is in front, and takes the user's answer."""

import math
from collections import Counter
from functools import partial
from operator import methodcaller

from msgspec.structs import replace

from ...core.events import KeyDown, PenDown, Typed
from ...core.sound import melody
from ...core.text import _
from ...core.ticks import TICKS_PER_SECOND, soonest
from ...graphics.canvas import Canvas
from ...ui.command import Command
from ...ui.forms import Dialog
from ...ui.layer import Layer
from ...ui.widget import Node, Speech
from .. import system_alerts
from ..base_session import BaseSession
from ..environment import Environment
from ..power import Power
from ..supervisor import Supervisor
from . import views
from .schedule import CLOCK_SLACK, MOST_ALARMS, SNOOZE, Alarm, Entry

_TUNE = melody("A6 - A6 - A6 - A6 -:7 " * 3, 60)
_SHORT_TUNE = _TUNE[:7]
_BANNER_TICKS = 3 * TICKS_PER_SECOND
# A stray answer would silence the alarm for good, so it waits twice as long as other dialogs do.
_REACTION_TICKS = TICKS_PER_SECOND


class Ringer:
    """Call `update` whenever the time, the records or the app in front may have changed."""

    def __init__(self, environment: Environment, supervisor: Supervisor, power: Power) -> None:
        self._environment = environment
        self._schedule = environment.alarms
        self._supervisor = supervisor
        self._power = power
        self._ringing: Entry | None = None
        self._due_count = 0
        self._answered = Counter[str]()  # For each app, since it was last in front.
        self._last_time = environment.now
        self._dialog: tuple[BaseSession, Layer] | None = None
        self._banner: tuple[str, int] | None = None  # Its text, and the tick at which it ends.
        self._ticks = 0
        self._keys_ignored_until = self._pen_ignored_until = self._pen_busy_until = 0

    @property
    def wake_in(self) -> int | None:
        banner_in = self._banner[1] - self._ticks if self._banner else None
        waiting = self._schedule.waiting
        if self._due_count >= len(waiting):
            return banner_in
        seconds = (waiting[self._due_count].alarm.due - self._environment.now).total_seconds()
        return soonest(banner_in, max(math.ceil(seconds * TICKS_PER_SECOND), 1))

    @property
    def holds_time(self) -> bool:
        """Even a game that never pauses stands still under the dialog, unless others play too."""
        return self._dialog is not None and not self._session.peers

    @property
    def in_dialog(self) -> tuple[str, str] | None:
        """The owner and the name of the alarm that the dialog shows."""
        return self._ringing[:2] if self._ringing and self._dialog else None

    def advance(self, ticks: int) -> bool:
        """Returns whether the display may have changed."""
        self._ticks += ticks
        banner, was_open = self._banner, self._dialog is not None
        if banner and self._ticks >= banner[1]:
            self._banner = None
        changed = self.update()
        if self._dialog and not was_open and self._ticks < self._pen_busy_until:
            self._pen_ignored_until = self._ticks + _REACTION_TICKS
        return changed or banner != self._banner

    def reload(self) -> None:
        """Takes up what a new set of apps, Reset Data or a new time on the clock has changed."""
        app_set = self._environment.app_set
        del self._answered[self._session.info.id]
        # A restore or a sync may bring any number, which would keep the user from deleting the app.
        apps = (a for a in app_set.apps if not a.is_foreign or self._answered[a.id] < MOST_ALARMS)
        self._schedule.follow(app.id for app in (*app_set.shell, *apps))
        self._schedule.follow_clock(self._environment.now)
        self.update()

    def update(self) -> bool:
        """Returns whether the display may have changed."""
        schedule = self._schedule
        if not (schedule.waiting or schedule.going_to or schedule.unreadable or self._ringing):
            self._due_count = 0
            return False
        before = self._ringing, self._due_count, self._dialog
        self._report_unreadable()
        self._go_to()
        self._find_ringing()
        if self._dialog and (self._ringing is None or self._dialog[0] is not self._session):
            self._close_dialog()
        if self._ringing and not (self._dialog or self._session.peers):
            self._open_dialog()
        if before == (self._ringing, self._due_count, self._dialog):
            return False
        self._refresh()
        return True

    def takes(self, event: object) -> bool:
        """Whether this input is a tap on the bell, or was meant for what the dialog covered."""
        match event:
            case PenDown(x, y) if self._shows_bell and views.BELL.contains(x, y):
                self._open_dialog()
                self._refresh()
                return True
            case PenDown():
                self._pen_busy_until = self._ticks + 2 * _REACTION_TICKS
                return self._dialog is not None and self._ticks < self._pen_ignored_until
            case KeyDown() | Typed() if self._dialog and self._ticks < self._keys_ignored_until:
                self._keys_ignored_until = self._ticks + _REACTION_TICKS
                return True
        return False

    def draw(self, canvas: Canvas) -> None:
        if self._shows_bell:
            views.draw_bell(canvas, self._banner[0] if self._banner else None)

    def spoken_nodes(self) -> list[tuple[Node, Speech]]:
        if not (self._ringing and self._shows_bell):
            return []
        text, name = self._ringing.alarm.shown_text, self._environment.translator().say(views.ALARM)
        node = Node("button", str(views.ALARM), text, enabled=True, rect=views.BELL)
        return [(node, Speech(f"{name}: {text}", is_control=True))]

    @property
    def _session(self) -> BaseSession:
        return self._supervisor.session

    @property
    def _shows_bell(self) -> bool:
        return self._ringing is not None and self._dialog is None

    def _refresh(self) -> None:
        session = self._session
        self._supervisor.run(lambda app: app.refresh())
        # Under the dialog, no tick will come to save a game.
        self._supervisor.run(lambda app: app.save())
        if self._session is not session:  # The app failed, and took the dialog with it.
            self.update()

    def _find_ringing(self) -> None:
        now, waiting = self._environment.now, self._schedule.waiting
        count = len(self._schedule.due(now))
        if count > self._due_count:
            self._sound(waiting[count - 1].alarm)
        self._due_count = count
        was_wrong, self._last_time = self._last_time - now > CLOCK_SLACK, now
        # The alarm in view stays in view, so that an answer is given to the one that was read.
        if ringing := self._ringing:
            alarm = self._schedule.find(ringing.owner, ringing.name)
            is_same = alarm and alarm.is_waiting and alarm.due == ringing.alarm.due
            if alarm and is_same and not (was_wrong and now < alarm.due):
                self._ringing = ringing._replace(alarm=alarm)
                return
        self._ringing = waiting[0] if count else None

    def _sound(self, alarm: Alarm) -> None:
        self._power.awake = True
        tune = _TUNE
        if self._session.peers:
            self._banner = " ".join(alarm.shown_text.split()), self._ticks + _BANNER_TICKS
            tune = _SHORT_TUNE
        self._environment.play_system_sound(tune, "alarm")

    def _open_dialog(self) -> None:
        self._dialog = self._session, self._session.form_stack.show(self._describe)
        self._banner = None
        self._keys_ignored_until = self._ticks + _REACTION_TICKS

    def _close_dialog(self) -> None:
        if self._dialog:
            session, layer = self._dialog
            session.form_stack.remove(layer)
        self._dialog = None

    def _describe(self) -> Dialog:
        assert self._ringing
        owner, _name, alarm = self._ringing
        app = self._environment.app_set.find_or_launcher(owner)
        answers = (
            Command(_("OK"), partial(self._answer_ok, self._ringing)),
            Command(views.SNOOZE, partial(self._snooze, self._ringing)),
            Command(views.GO_TO, partial(self._answer_go_to, self._ringing)),
        )
        name = self._environment.translator(app).say(app.title)
        return views.dialog(alarm, name, max(self._due_count - 1, 0), answers)

    def _answer(self, entry: Entry, changed: Alarm) -> None:
        self._schedule.change(entry.owner, {entry.name: changed})
        self._due_count = max(self._due_count - 1, 0)
        self._ringing = None
        self._find_ringing()
        if self._ringing is None:
            self._close_dialog()

    def _answer_ok(self, entry: Entry) -> None:
        self._answer(entry, entry.alarm.answer(self._environment.now))
        self._answered[entry.owner] += 1

    def _snooze(self, entry: Entry) -> None:
        self._answer(entry, replace(entry.alarm, snoozed_until=self._environment.now + SNOOZE))

    def _answer_go_to(self, entry: Entry) -> None:
        # The answer is stored, so that a recording which starts at the launch opens the screen too.
        self._answer(entry, entry.alarm.answer(self._environment.now, going_to=True))
        self._environment.request_launch(entry.owner)

    def _go_to(self) -> None:
        for owner, name, alarm in self._schedule.going_to:
            if owner == self._session.info.id:
                self._schedule.change(owner, {name: replace(alarm, going_to=False)})
                self._supervisor.run(methodcaller("open_stored", alarm.screen))

    def _report_unreadable(self) -> None:
        while self._schedule.unreadable:
            owner, errors = self._schedule.unreadable.pop()
            name = self._environment.app_set.find_or_launcher(owner).title
            self._supervisor.alert(system_alerts.records_set_aside(name, errors))
