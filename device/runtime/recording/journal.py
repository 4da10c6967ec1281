"""Notes all that enters the machine: for the recording that was asked for, and for a fault's."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from ...core.errors import PalmtopError
from ...core.events import Event
from ...core.text import _
from ...packages.bundle import Bundle
from ...system.alarms.schedule import times_only
from ...system.app_set import PREFS, STAND_IN, AppSet
from ...system.boot_state import BootState
from ...system.effects import Effect, Launched
from ...system.machine import Machine
from ...system.records.record import to_list
from ..alerts import Notify, warning
from ..ports import AppRegistry, Recorder
from .disclosure import Disclosure, alarms_among, readable_by
from .format import HEADER, LONGEST_LINE, Apps, Boot, Data, Entry, encode

MOST_BYTES_SINCE_LAUNCH = 8 * 2**20


class Journal:
    def __init__(self, recorder: Recorder | None, notify: Notify) -> None:
        # The names of the apps whose data the recording holds, and of those whose alarms rang.
        self.apps_run: set[str] = set()
        self.apps_rung: set[str] = set()
        self._recorder = recorder
        self._notify = notify
        self._held: list[Entry] = []  # Until their effects tell which records they need.
        self._boot: BootState | None = None
        self._disclosure = Disclosure({})
        self._was_in_trash = self._is_skipping = False
        self._launch: BootState  # The machine launches an app before it does anything else.
        self._since_launch = bytearray()
        self._rang_since_launch: set[tuple[str, str]] = set()

    @property
    def is_full(self) -> bool:
        return len(self._since_launch) > MOST_BYTES_SINCE_LAUNCH

    def add(self, entry: Event | int) -> None:
        self._since_launch += encode([entry])
        if self._recorder and not self._is_skipping:
            self._held.append(entry)

    def add_apps(self, apps: AppRegistry, foreign: Mapping[str, str]) -> None:
        if self._recorder:
            self._held.append(Apps.of(apps.bundles, apps.removable, apps.buttons, foreign))

    def add_boot(self, state: BootState) -> None:
        self._was_in_trash = self._is_skipping = False
        if self._recorder:
            self._boot, self._disclosure = state, Disclosure(state.records)

    def add_sync(self, owners: Collection[str]) -> None:
        """Call this once a sync's changes to these owners' records have been settled."""
        if self._recorder and not self._is_skipping:
            needed = self._disclosure.after_sync(owners)
            self._record([Data(owner, to_list(needed[owner])) for owner in sorted(needed)])

    def settle(self, machine: Machine, effects: Sequence[Effect]) -> None:
        """Call this with each batch of the machine's effects, before they are carried out."""
        self._rang_since_launch |= machine.environment.alarms.due(machine.environment.now)
        # A replay lacks what was in the Trash, so it resumes from what a visit there has left.
        front, is_in_trash = machine.session.info.id, machine.session.is_in_trash
        if self._was_in_trash and not is_in_trash:
            state = machine.state()
            if not any(isinstance(effect, Launched) for effect in effects):
                self.restart(state)
            if self._is_skipping:
                self.add_boot(state)
                effects = [Launched(state)]
        self._was_in_trash = is_in_trash
        if is_in_trash and front in self._disclosure.with_trash and not self._is_skipping:
            self._is_skipping, self._held = True, []
        if self._recorder and not self._is_skipping:
            self._record(self._with_records(machine, effects))

    def restart(self, state: BootState) -> None:
        """The recording of a fault starts from this state from now on."""
        self._launch, self._since_launch, self._rang_since_launch = state, bytearray(), set()

    def since_launch(self, app_id: str, bundles: Sequence[Bundle], app_set: AppSet) -> bytes:
        """A recording with no other app's code or data. It is empty once the app has been left."""
        if app_id != self._launch.app_id:
            return b""
        owners = app_id, PREFS
        records = readable_by(owners, self._launch.records)
        # Another app's alarm takes input too when it rings, so its time must be in the recording.
        rung = alarms_among(self._launch.records, self._rang_since_launch)
        records |= times_only(rung, sorted({at.owner for at in rung} - {*owners}), new_owner=PREFS)
        app = app_set.find_or_launcher(app_id)
        own_id = app.id.removesuffix(STAND_IN)
        apps = Apps.of(
            [bundle for bundle in bundles if bundle.id == own_id],
            [own_id] * app.removable,
            app_set.buttons,
            {own_id: app.id} if app.is_foreign else {},
        )
        start = Boot.of(replace(self._launch, records=records))
        return HEADER + encode([apps, start]) + self._since_launch

    def stop_recording(self) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder = None

    def _with_records(self, machine: Machine, effects: Sequence[Effect]) -> list[Entry]:
        """Takes the entries that were held back, and adds the records that they need."""
        needed = self._disclosure.step(machine, effects)
        rung = {owner for owner, _name in self._disclosure.rang}
        for app in machine.app_set.apps:
            if app.id in self._disclosure.ran:
                self.apps_run.add(app.name)
            elif app.id in needed and app.id in rung:
                self.apps_rung.add(app.name)
        held, boot, self._held, self._boot = self._held, self._boot, [], None
        if boot:
            records = {at: record for own in needed.values() for at, record in own.items()}
            return [*held, Boot.of(replace(boot, records=records))]
        return [*(Data(owner, to_list(needed[owner])) for owner in sorted(needed)), *held]

    def _record(self, entries: Sequence[Entry]) -> None:
        try:
            if self._recorder and (lines := encode(entries)):
                if len(lines) >= LONGEST_LINE:
                    raise PalmtopError("The device holds over 2 GB, which is too much to replay.")
                self._recorder.write(lines)
        except PalmtopError as error:
            self.stop_recording()  # With a gap in it, it would replay as something else.
            self._notify(warning(_("Recording Stopped"), str(error)))
