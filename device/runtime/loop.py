"""The one effect loop: it feeds a machine, and carries out what the machine asks of the ports."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from functools import partial
from itertools import count
from typing import TypeVar, assert_never

from msgspec.structs import replace

from ..core.errors import PalmtopError
from ..core.events import Blur, Clock, Event, Launch, LinkEvent, Pasted, ShowToast, Synced
from ..core.sound import Volume
from ..core.text import Words, _
from ..core.ticks import soonest
from ..graphics.shades import Pixels
from ..packages.bundle import Bundle
from ..packages.trust import foreign_ids
from ..shell.app_set import assemble, system_translator
from ..sync.history import Parcel
from ..sync.placing import News
from ..sync.replica import Declared, Replica, is_history, without_history
from ..system import effects
from ..system.alarms.schedule import ALARMS_KEY
from ..system.app_set import STAND_IN, AppSet
from ..system.boot_state import BootState
from ..system.effects import Effect, Fault
from ..system.machine import Machine
from ..system.records.record import Address, Record
from ..ui.command import Action
from ..ui.scene import Scene
from ..ui.widget import Node, Speech
from .alerts import HostAlert, warning
from .image_data import data_to_take
from .ports import Ports
from .readings import Readings
from .recording.format import DRAW_FAILED
from .recording.journal import Journal
from .sandbox.guests import Guests
from .sandbox.messages import Look
from .unseen_launches import mend_alarms, upgrade_old_data

T = TypeVar("T")
AfterSync = Callable[[Mapping[str, News]], None]

_CLOCK_TOLERANCE = timedelta(seconds=2)
_POLL_SECONDS = 0.2
# An app may answer each failure of the link by trying again. The rest then wait for a tick.
_MOST_ANSWERS_AT_ONCE = 16


class Runtime(Readings):
    def __init__(self, ports: Ports, on_fault: Callable[[Fault], None]) -> None:
        """Call `boot` next. `on_fault` hears of each app that was stopped, and may raise."""
        self.ports = ports
        self.replica: Replica  # The same records as the machine's, and their histories.
        self._parcels: deque[tuple[Parcel, AfterSync]] = deque()
        self._on_fault = on_fault
        self._is_booted = False
        self._events: deque[Event | HostAlert] = deque()
        self._late_answers: deque[LinkEvent] = deque(maxlen=_MOST_ANSWERS_AT_ONCE)
        self._answers_left = 0
        self.journal = Journal(ports.recorder, ports.alerts.append)
        self._questions: dict[int, Action] = {}  # What Yes does, by each question's ticket.
        self._tickets = count(1)
        self._next_poll = 0.0
        self._is_poll_due = False
        self._guests = Guests(ports.sandbox, self._events.append)

    def boot(
        self,
        *,
        entropy: int,
        app_id: str | None = None,
        offered: Mapping[Address, Record] | None = None,
        is_trusted: bool = False,
    ) -> None:
        """`offered` is an image's data. It `is_trusted` if the host was exported with it."""
        records = self.ports.store.read()
        taken = data_to_take(offered or {}, records, self.ports, is_trusted=is_trusted)
        self.ports.store.write(taken)
        self.start(BootState(records | taken, entropy, self.ports.clock.now(), app_id))

    def start(self, state: BootState) -> None:
        """Starts a new machine from this state, whatever the store holds."""
        if self.ports.apps.poll() or not self._is_booted:
            app_set = self._load_app_set()
        else:
            app_set = self.machine.app_set
        self.replica = Replica(state.records, _declared(app_set), self.ports.new_run)
        upgrade_old_data(self.replica, self.own_bundles, state.now)
        for parcel in self.ports.take_parcels():  # Now, or an answered alarm would sound first.
            self.replica.merge(parcel, state.now)
        mend_alarms(self.replica, self.own_bundles, state.now)
        self.store_histories()
        state = replace(state, records=without_history(self.replica.records))
        self.journal.add_boot(state)
        self._guests.forget_sessions()
        if self._is_booted:  # The new machine knows nothing of the old one's sound.
            self.ports.speaker.play((), Volume.OFF)
            self.ports.speaker.loop(None, 0)
        self.machine, self._is_booted = Machine(app_set, state, self._guests.open_session), False
        self.ports.watchdog.watch(self)
        self.machine.boot(state.app_id)
        self._is_booted = True  # Not before: Ctrl-C may leave no app to close.
        self._run_effects()

    def power_cycle(self) -> None:
        self.post(Blur())
        self._reboot()

    def post(self, event: Event | HostAlert) -> None:
        self._events.append(event)
        self._run_effects()

    def advance(self, ticks: int) -> None:
        while ticks > 0:
            step = 1 if self._is_linked else ticks
            if self._guests.is_in_use:  # Only the guest's answer tells when it next wakes.
                step = min(step, self.machine.wake_in or step)
            ticks -= step
            if not self.machine.session.is_behind():
                self.journal.add(step)
                self.machine.advance(step)
            self._noting_faults(partial(self._guests.advance, self.machine, step))
            self._run_effects()
            self._merge_parcels()
            self._poll_link()

    def frame(self) -> Pixels:
        return self._read_display(self.machine.frame, "frame")

    def nodes(self) -> list[Node]:
        return self._read_display(self.machine.nodes, "widgets")

    def spoken_nodes(self) -> list[tuple[Node, Speech]]:
        """Each node, with what a screen reader says for it."""
        return self._read_display(self.machine.spoken_nodes, "widgets")

    def scene(self) -> Scene:
        return self._read_display(self.machine.scene, "widgets")

    def layout_problems(self) -> list[str]:
        return self._read_display(lambda: self.machine.session.layout_problems(), "problems")

    def say(self, words: Words) -> str:
        return self.machine.environment.translator().say(words)

    def show_toast(self, words: Words) -> None:
        self.post(ShowToast(self.say(words)))

    def ask(
        self,
        title: Words,
        paragraphs: tuple[Words, ...],
        on_yes: Action,
        on_merge: Action | None = None,
    ) -> None:
        yes, merge = self.ticket_for(on_yes), self.ticket_for(on_merge) if on_merge else None
        self.post(HostAlert(title, paragraphs, ticket=yes, merge_ticket=merge))

    def ticket_for(self, action: Action) -> int:
        """The action runs once, when a dialog hands this ticket back."""
        self._questions[number := next(self._tickets)] = action
        return number

    def merge(self, parcel: Parcel, then: AfterSync) -> None:
        """Merges another device's items, as soon as the app in front has saved all its input."""
        self._parcels.append((parcel, then))
        self.machine.supervisor.run(lambda session: session.save())
        self._run_effects()
        self._merge_parcels()

    def store_histories(self) -> None:
        """Looking at the `replica` may add to them."""
        if changes := self.replica.take_changes():
            self.ports.store.write(changes)

    def install(self, bundles: Sequence[Bundle]) -> None:
        """The device takes them up, and any restored records, once the event in hand is done."""
        self._is_poll_due = True
        self.ports.apps.install(bundles)

    def keep_current(self) -> None:
        """Sets the device's clock if it is wrong, and polls now and then. Call it at each wake."""
        clock = self.ports.clock
        if abs((now := clock.now()) - self.now) > _CLOCK_TOLERANCE:
            self.post(Clock(now))
        if clock.seconds() >= self._next_poll:
            self.poll()
            self._next_poll = clock.seconds() + _POLL_SECONDS

    def poll(self) -> None:
        """Takes in what other programs have done to the apps and the store."""
        self._is_poll_due = False
        match self.ports.store.poll():
            case "restored":
                self._reboot()
                self.show_toast(_("Restored from a backup"))
            case "saving again":
                self.show_toast(_("Saving works again"))
        self._poll_apps()
        self._run_effects()
        for parcel in self.ports.take_parcels():
            self.merge(parcel, lambda news: None)  # A paired phone may send one each second.

    @property
    def wake_in(self) -> int | None:
        """The ticks until the device next changes by itself; None if only an event can do that."""
        waits = self.machine.wake_in, self.ports.apps.poll_in, self._guests.wake_in
        return 1 if self._is_linked else soonest(*waits)

    def own_bundles(self) -> list[Bundle]:
        digests = self.ports.own_apps()
        return [app for app in self.ports.apps.bundles if digests.get(app.id) == app.digest]

    def close(self) -> None:
        """Lets the app save, and closes the ports."""
        self.journal.stop_recording()  # The recording ends on the last frame that was seen.
        try:
            if self._is_booted:
                self.post(Blur())
                self._guests.finish(self.machine)
                self._run_effects()
        finally:
            self.close_guest()
            for port in self.ports.watchdog, self.ports.link, self.ports.store:
                port.close()

    def close_guest(self) -> None:
        self._guests.close()

    @property
    def _is_linked(self) -> bool:
        return bool(self._late_answers) or self.ports.link.is_active

    def _read_display(self, read: Callable[[], T], look: Look) -> T:
        """Looking at the display runs the app's code, which may fail."""
        if self.ports.alerts:  # A port has spoken between two events.
            self._run_effects()
        if self._guests.is_in_use:
            self._noting_faults(partial(self._guests.talk, self.machine, frozenset([look])))
        seen = self._noting_faults(read)
        self._run_effects()
        return seen

    def _noting_faults(self, draw: Callable[[], T]) -> T:
        """A replay draws few frames, so it must be told of one that failed."""
        session = self.machine.session
        seen = draw()
        if self.machine.session is not session:
            self.journal.add(DRAW_FAILED)
        return seen

    def _foreign_ids(self, bundles: Sequence[Bundle]) -> Mapping[str, str]:
        return foreign_ids(bundles, self.ports.own_apps)

    def _load_app_set(self) -> AppSet:
        apps = self.ports.apps
        bundles = apps.bundles
        foreign = self._foreign_ids(bundles)
        # A replay takes `foreign` from its recording, which must not free an app from the sandbox.
        confined = foreign.keys() | foreign_ids(bundles, self.ports.own_apps).keys()
        self._guests.confine(bundle for bundle in bundles if bundle.id in confined)
        self.journal.add_apps(apps, foreign)
        return assemble(bundles, self.ports.wording, apps.removable, apps.buttons, foreign)

    def _reboot(self) -> None:
        entropy = self.machine.environment.fork_random().state
        self.start(BootState(self.ports.store.read(), entropy, self.now))

    def _poll_apps(self) -> None:
        if change := self.ports.apps.poll():
            front = self.machine.session.info.id
            self.machine.replace_app_set(self._load_app_set())
            self.replica.declared = _declared(self.machine.app_set)
            if change.edited not in (None, front):
                self._events.append(Launch(change.edited))

    def _merge_parcels(self) -> None:
        while self._parcels and self._guests.have_saved:
            (parcel, then), machine = self._parcels.popleft(), self.machine
            news = self.replica.merge(parcel, self.now)
            mend_alarms(self.replica, self.own_bundles, self.now)
            changes = {at: one for at, one in self.replica.changes.items() if not is_history(at)}
            machine.record_cache.put_all(changes)
            self._run_effects()  # The items and their histories are then stored together.
            self.store_histories()
            if changes:
                self.journal.add_sync({at.owner for at in changes})
                front = machine.session.info.id
                own = (at.key for at in changes if at.owner == front and at.key != ALARMS_KEY)
                self.post(Synced(tuple(sorted(own))))
                self.journal.restart(machine.state())
            then(news)

    def _poll_link(self) -> None:
        if self._late_answers:
            self._events += self._late_answers
            self._late_answers.clear()
            self._run_effects()
        if self.ports.link.is_active:
            for event in self.ports.link.poll():
                self.post(event)

    def _run_effects(self) -> None:
        """Carries out effects, and delivers the events that they bring, until none is left."""
        faults: list[Fault] = []
        self._answers_left = _MOST_ANSWERS_AT_ONCE
        while (due := self._take_effects()) or self._events or self.ports.alerts:
            for effect in due:
                try:
                    self._carry_out(effect)
                except PalmtopError as error:
                    self._events.append(warning(_("File Error"), str(error)))
            faults += (effect for effect in due if isinstance(effect, Fault))
            if not due:
                self._deliver((self._events or self.ports.alerts).popleft())
        if self.journal.is_full:
            self.journal.restart(self.machine.state())
        if self._is_poll_due:
            self.poll()
        for fault in faults:  # Last, because the driver's handler raises.
            self._on_fault(fault)

    def _take_effects(self) -> list[Effect]:
        self._guests.talk(self.machine)
        due = self.machine.take_effects()
        self.journal.settle(self.machine, due)
        return due

    def _deliver(self, event: Event | HostAlert) -> None:
        if isinstance(event, HostAlert):
            own = system_translator(self.language)  # No app's catalog may reword a question.
            event = event.to_event(own if event.ticket else self.machine.environment.translator())
        self.journal.add(event)
        self.machine.post(event)

    def _carry_out(self, effect: Effect) -> None:
        ports = self.ports
        match effect:
            case effects.Write(changes, reset):
                self.replica.forget(reset)
                self.replica.write(changes)
                ports.store.write({**changes, **self.replica.take_changes()})
            case effects.Play(tones, volume):
                ports.speaker.play(tones, volume)
            case effects.Loop(music, start_ms):
                ports.speaker.loop(music, start_ms)
            case effects.Launched(state):
                self._late_answers.clear()
                self.journal.restart(state)
            case Fault():
                recording = self.journal.since_launch(
                    effect.app_id, ports.apps.bundles, self.machine.app_set
                )
                ports.fault_log.add(effect, self.now, recording)
            case effects.Agreed(ticket):
                if on_yes := self._questions.pop(ticket, None):  # A replay has asked none.
                    on_yes()
            case effects.Uninstall(app_id):
                ports.apps.uninstall(app_id.removesuffix(STAND_IN))
                self._poll_apps()
            case effects.GiveFile() | effects.ListFiles() | effects.ReadFile():
                if outcome := ports.files.carry_out(effect):
                    self._events.append(outcome)
            case effects.Copy(text, announce):
                ports.clipboard.copy(text)
                if announce:
                    self._events.append(ShowToast(self.say(_("Copied"))))
            case effects.Paste():
                if pasted := ports.clipboard.paste():
                    self._events.append(Pasted(pasted))
            case _ if isinstance(effect, effects.LinkEffect):
                if answer := ports.link.carry_out(effect):
                    self._answers_left -= 1
                    (self._late_answers if self._answers_left < 0 else self._events).append(answer)
            case _:
                assert_never(effect)


def _declared(app_set: AppSet) -> Declared:
    return {app.id: app.sync for app in app_set.apps}
