"""The loop inside the sandbox. Nothing here guards the device: the app could change it all."""

from collections.abc import Callable, Mapping
from datetime import datetime
from itertools import takewhile

import msgspec

from ...core.random import Random
from ...packages import pictures
from ...packages.bundle import Bundle
from ...shell.app_set import assemble
from ...system import effects
from ...system.alarms.schedule import ALARMS_KEY, Alarm, Schedule
from ...system.app_set import NO_WORDING, AppSet
from ...system.base_session import BaseSession
from ...system.boot_state import BootState
from ...system.environment import Environment, Time
from ...system.records.record import Address
from ...system.supervisor import Supervisor
from ...system.voice import Source, Voice
from ...ui.layer import Layer
from ...ui.widget import Layout, View
from . import messages
from .messages import AlarmRequest, Call, Look, Reply, Request, Start, Status, Wish
from .widgets import describe_widgets


class Guest:
    """A host's script sends an empty message once it has one, and then what `answer` gives."""

    def __init__(self) -> None:
        self._decode = msgspec.msgpack.Decoder(Request).decode
        self._app_set: AppSet
        self._run: _Run

    def answer(self, message: bytes) -> bytes:
        request = self._decode(message)
        for time, call in request.calls:
            if not isinstance(call, Start):
                self._run.take(time, call)
                continue
            for key, picture in call.pictures.items():
                pictures.provide(key, *picture)
            if call.files:
                self._app_set = assemble([Bundle(call.files, "")], NO_WORDING)
            self._run = _Run(self._app_set, time, call)
        return messages.encode(self._run.reply(request.looks))


class _Run:
    """One session of the app, with what the device has yet to hear of it."""

    def __init__(self, app_set: AppSet, time: Time, start: Start) -> None:
        self._app = app = app_set.apps[0]
        records = {Address(app.id, key): record for key, record in start.records.items()}
        state = BootState(records, start.entropy, time.now)
        self._environment = environment = _Environment(app_set, state)
        environment.time, environment.preferences = time, start.preferences
        environment.alarms = self._schedule = _Schedule(environment.record_cache)
        environment.voice = self._voice = _Voice()
        self._schedule.requests = {}
        self._schedule.follow([app.id])
        self._supervisor = Supervisor(environment)
        if start.has_failed:
            self._supervisor.failed_starts.add((app.id, app.digest))
        self._supervisor.boot(app.id)
        self._cover: Layer | None = None
        self._frame = b""
        self._view, self._field = _Changes(), _Changes()

    def take(self, time: Time, call: Call) -> None:
        self._environment.time = time
        self._in_app(lambda session: self._carry_out(session, call))

    def reply(self, looks: frozenset[Look]) -> Reply:
        reply = Reply()
        self._in_app(lambda session: self._show(session, looks, reply))
        done = self._environment.take_effects()
        reply.fault = next((one for one in done if isinstance(one, effects.Fault)), None)
        for effect in takewhile(lambda effect: effect is not reply.fault, done):
            if isinstance(effect, effects.Write):
                own = (at for at in effect.changes if at.owner == self._app.id)
                reply.records = {at.key: effect.changes[at] for at in own if at.key[:1] != "@"}
            elif isinstance(effect, Wish):
                reply.wishes.append(effect)
        reply.wishes, self._voice.wishes = reply.wishes + self._voice.wishes, []
        reply.alarms, self._schedule.requests = self._schedule.requests, {}
        reply.forks, self._environment.forks = self._environment.forks, 0
        return reply

    def _in_app(self, work: Callable[[BaseSession], None]) -> None:
        if self._supervisor.session.info is self._app:  # After a fault, the launcher is in front.
            self._supervisor.run(work)

    def _carry_out(self, session: BaseSession, call: Call) -> None:
        match call:
            case messages.Handle(event):
                session.handle(event)
            case messages.Advance(ticks, mid_stroke):
                self._environment.advance_clock(-ticks)
                while ticks:
                    step = min(ticks, session.wake_in or ticks)
                    ticks -= step
                    self._environment.advance_clock(step)
                    session.advance(step, mid_stroke=mid_stroke)
            case messages.OpenStored(screen):
                session.open_stored(msgspec.json.decode(screen))
            case messages.Cover(is_covered):
                if self._cover:
                    session.form_stack.remove(self._cover)
                self._cover = session.form_stack.show(_Cover) if is_covered else None
                session.refresh()
            case messages.Alarms(record):
                self._environment.record_cache.put(Address(self._app.id, ALARMS_KEY), record)
                self._schedule.follow([self._app.id])
            case messages.Synced(records):
                session.save()
                for key, record in records.items():
                    self._environment.record_cache.put(Address(self._app.id, key), record)
                session.follow_sync(list(records))
            case messages.Tell(method):
                getattr(session, method)()

    def _show(self, session: BaseSession, looks: frozenset[Look], reply: Reply) -> None:
        scene, field = session.scene(None), session.asked_field()
        if "frame" in looks and (frame := session.render().tobytes()) != self._frame:
            reply.frame = self._frame = frame
        if "widgets" in looks:
            reply.widgets = describe_widgets(session)
        if "problems" in looks:
            reply.problems = session.layout_problems()[: messages.MOST_WIDGETS]
        reply.status = Status(
            wake_in=session.wake_in and min(session.wake_in, 2**31),
            view=self._view.count(scene.view),
            is_dialog=scene.is_dialog,
            plays_music=session.plays_music,
            layers=len(session.form_stack.visible_layers()),
            takes_text=session.takes_text(),
            is_editing=session.is_editing(),
            asked_field=None if field is None else self._field.count(field),
            takes_buttons=session.takes_buttons,
            takes_pad=session.takes_pad,
            is_in_trash=session.is_in_trash,
            screen=session.screen_name,
        )


class _Changes:
    """Counts how often a value has changed, so that a number can stand for it."""

    def __init__(self) -> None:
        self._last: object = None
        self._count = 0

    def count(self, value: object) -> int:
        self._last, self._count = value, self._count + (value != self._last)
        return self._count


class _Cover(View):
    """Stands for the device's alert, so that the app pauses and loses the focus as ever."""

    def place(self, layout: Layout) -> None:
        pass


class _Environment(Environment):
    forks = 0

    def fork_random(self) -> Random:
        self.forks += 1
        return super().fork_random()


class _Voice(Voice):
    """The device has the real voice, so it gets the wishes."""

    def __init__(self) -> None:
        self.wishes: list[effects.SoundWish] = []

    def take(self, wish: effects.SoundWish, source: Source = "app") -> None:
        self.wishes.append(wish)

    def leave_app(self) -> None:
        pass


class _Schedule(Schedule):
    """The device keeps the real alarms, so it gets the requests and not the record."""

    requests: dict[str, AlarmRequest | None]

    def request(self, owner: str, requests: Mapping[str, Alarm | None], now: datetime) -> None:
        super().request(owner, requests, now)
        for name, new in requests.items():
            self.requests[name] = (
                AlarmRequest(new.when, new.text, msgspec.json.encode(new.screen)) if new else None
            )
