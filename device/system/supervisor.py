"""Launches apps, and contains their faults."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ..core.text import _
from ..ui.alerts import Alert
from ..ui.command import Command
from . import system_alerts
from .app_set import LAUNCHER, AppInfo
from .base_session import BaseSession
from .effects import Fault, HangUp, Launched
from .environment import Environment
from .faults import fault_of
from .grants import note_trusted_use
from .records.app_state import AppState
from .records.record import Address
from .session import SCREENS_KEY, Session

T = TypeVar("T")
OpenSession = Callable[[AppInfo, Environment], BaseSession]

_FRONT_KEY = "_front"


class Supervisor:
    """Drops the session of an app that fails. Its records still hold its last drawable state."""

    def __init__(self, environment: Environment, open_session: OpenSession = Session) -> None:
        self.session: BaseSession
        # While an app's code runs, a new token for each call, by which a watchdog detects a hang.
        self.current_call: object = None
        self.last_error: BaseException | None = None  # For a test to raise again.
        self._environment = environment
        self._open_session = open_session
        self._front_app = AppState(environment.record_cache, LAUNCHER)
        self.failed_starts: set[tuple[str, str]] = set()
        self._unanswered: list[Alert] = []

    def boot(self, app_id: str | None) -> None:
        """Starts this app, or else the one that was in front."""
        front = self._front_app.load(_FRONT_KEY, str, LAUNCHER)
        self._start(self._environment.app_set.find_or_launcher(app_id or front))

    def switch_to(self, info: AppInfo) -> None:
        leaving = self.session
        self.run(lambda session: session.interrupt())
        if self.session is leaving:  # Otherwise it failed, and the alert must be seen.
            self._start(info)

    def run(self, work: Callable[[BaseSession], T]) -> T | None:
        """Runs the app's code. If that fails, the launcher takes over and this gives None."""
        try:
            result = self._call_app(lambda: work(self.session))
        except BaseException as error:
            self._fail(self.session.info, error)
            return None
        self._report_kept_whole()
        return result

    def alert(self, alert: Alert, *, lasting: bool = False) -> None:
        """A `lasting` alert follows the user from app to app until it is answered."""
        if lasting:
            self._unanswered.append(alert)
            alert = self._until_answered(alert)
        self.session.form_stack.alert(alert)
        self.run(lambda session: session.refresh())

    def stop(self, info: AppInfo, fault: Fault, *, is_in_front: bool = True) -> None:
        """An app in the sandbox may fail as it saves, after the user has left it."""
        self.last_error = None
        self._environment.emit(msgspec.structs.replace(fault, app_id=info.id))
        if is_in_front:
            self._start(self._environment.app_set.find_or_launcher(LAUNCHER))
        details = self._environment.app_set.wording.fault_details
        self.alert(system_alerts.app_stopped(info.name, fault, details))

    def _until_answered(self, alert: Alert) -> Alert:
        return replace(alert, answers=[Command(_("OK"), partial(self._unanswered.remove, alert))])

    def _start(self, info: AppInfo) -> None:
        environment, identity = self._environment, (info.id, info.digest)
        if not info.is_foreign:
            note_trusted_use(info, environment.record_cache)
        untouched = environment.record_cache.owned_by(info.id)
        if identity in self.failed_starts:
            # Perhaps an open screen is what keeps it from starting.
            environment.record_cache.put(Address(info.id, SCREENS_KEY), None)
        environment.voice.leave_app()
        environment.emit(HangUp())
        environment.emit(Launched(environment.boot_state(info.id)))
        try:
            self.session = self._call_app(lambda: self._open_session(info, environment))
        except BaseException as error:
            environment.record_cache.replace_owned(info.id, untouched)
            self._fail(info, error, identity)
            return
        self.failed_starts.discard(identity)
        self._front_app.save({_FRONT_KEY: info.id})
        for alert in self._unanswered:
            self.alert(self._until_answered(alert))
        if errors := self.session.app_state.set_aside:
            self.alert(system_alerts.records_set_aside(info.title, errors))
        self._report_kept_whole()

    def _report_kept_whole(self) -> None:
        if keys := self.session.app_state.take_kept_whole():
            alert = system_alerts.records_kept_whole(self.session.info.title, keys)
            self.alert(alert, lasting=True)  # The save may be the one as the user leaves the app.

    def _fail(
        self, info: AppInfo, error: BaseException, failed_start: tuple[str, str] | None = None
    ) -> None:
        launcher_is_broken = info.id == LAUNCHER and failed_start in self.failed_starts
        if launcher_is_broken or isinstance(error, KeyboardInterrupt):
            raise error
        if failed_start:
            self.failed_starts.add(failed_start)
        self.stop(info, fault_of(info.id, error))
        self.last_error = error

    def _call_app(self, work: Callable[[], T]) -> T:
        try:
            self.current_call = object()
            return work()
        finally:
            self.current_call = None
