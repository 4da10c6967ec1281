"""Plays a recording on a runtime of its own, which touches no data and no network."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from ...packages.bundle import Bundle, merged
from ...system.app_set import STAND_IN
from ...system.effects import Fault, FileEffect, LinkEffect
from ...system.machine import Machine
from ...system.records.record import from_list
from ..loop import Runtime
from ..memory.link import NoLink
from ..ports import AppsChanged, Ports
from .format import DRAW_FAILED, Apps, Boot, Data, Entry, damaged


class Player:
    def __init__(
        self, entries: Iterable[Entry], name: str, ports: Ports, newer: Sequence[Bundle] = ()
    ) -> None:
        """Give it in-memory `ports`. Apps given as `newer` take the place of the recorded ones."""
        self.faults: list[Fault] = []
        self.is_over = False
        self._entries = iter(entries)
        self._wait = self._ticks_held = 0
        self._apps = _RecordedApps(name, newer)
        apps, boot = next(self._entries, None), next(self._entries, None)
        if not (isinstance(apps, Apps) and isinstance(boot, Boot)):
            raise damaged(name, "its start state is missing")
        world = _RecordedWorld()
        self.runtime = _ReplayRuntime(
            replace(ports, apps=self._apps, files=world, clipboard=world, link=world),
            self.faults.append,
        )
        self._apps.load(apps)
        self.runtime.start(boot.state())

    @property
    def machine(self) -> Machine:
        return self.runtime.machine

    @property
    def recorded_ids(self) -> set[str]:
        """The ids of the apps that the recording has held so far."""
        return self._apps.recorded_ids

    @property
    def wake_in(self) -> int | None:
        """The ticks until the picture may next change."""
        return None if self.is_over else self._next_step - self._ticks_held

    def advance(self, ticks: int) -> None:
        """Plays this much more. The machine gets the same steps as it did, however time is cut."""
        self._ticks_held += ticks
        while not self.is_over and self._ticks_held >= self._next_step:
            self._ticks_held -= self._step()
            self.runtime.frame()  # The window drew here too, and drawing may be what failed.

    def play_to_end(self) -> None:
        """Draws only the last frame, and those whose drawing failed when they were recorded."""
        while not self.is_over:
            self._step()
        self.runtime.frame()

    def close(self) -> None:
        # Closing the runtime would pause the game, and so change the last frame.
        self.runtime.ports.watchdog.close()
        self.runtime.close_guest()

    @property
    def _next_step(self) -> int:
        return min(self._wait, self.machine.wake_in or self._wait)

    def _step(self) -> int:
        """Plays the next entry or the next part of a wait, and returns the ticks that it took."""
        if ticks := self._next_step:
            self._wait -= ticks
            self.runtime.advance(ticks)
        else:
            self._play(next(self._entries, None))
        return ticks

    def _play(self, entry: Entry | None) -> None:
        match entry:
            case None:
                self.is_over = True
                self.runtime.ports.speaker.loop(None, 0)
            case int(ticks) if ticks == DRAW_FAILED:
                self.runtime.frame()
            case int(ticks):
                self._wait = ticks
            case Apps():
                self._apps.load(entry)
                self.runtime.poll()
            case Boot():
                self.runtime.start(entry.state())
            case Data(owner, records):
                environment, app_set = self.machine.environment, self.machine.app_set
                environment.record_cache.replace_owned(owner, from_list(records))
                environment.alarms.follow(app.id for app in (*app_set.shell, *app_set.apps))
            case _:
                self.runtime.post(entry)


class _ReplayRuntime(Runtime):
    def _foreign_ids(self, bundles: Sequence[Bundle]) -> Mapping[str, str]:
        """The same questions must come as then. Any other foreign app is confined without them."""
        assert isinstance(self.ports.apps, _RecordedApps)
        return self.ports.apps.foreign


class _RecordedApps:
    """An app registry that changes only when the recording says so."""

    poll_in = None
    built_in = installed = ()

    def __init__(self, name: str, newer: Sequence[Bundle]) -> None:
        self.recorded_ids: set[str] = set()
        self._name = name
        self._newer = newer
        self._change: AppsChanged | None = None

    def load(self, apps: Apps) -> None:
        recorded = apps.bundles(self._name)
        self.recorded_ids.update(bundle.id for bundle in recorded)
        self.bundles = merged(recorded, self._newer)
        self.removable, self.buttons = apps.removable, apps.buttons
        # Under any other id, an app's code could be loaded as that of a trusted one.
        self.foreign = {own: own + STAND_IN * (had != own) for own, had in apps.foreign.items()}
        self._change = AppsChanged()

    def install(self, bundles: Sequence[Bundle]) -> None:
        pass

    def uninstall(self, app_id: str) -> None:
        pass

    def poll(self) -> AppsChanged | None:
        change, self._change = self._change, None
        return change


class _RecordedWorld(NoLink):
    """Files, a clipboard and a link that never answer: their answers are in the recording."""

    def carry_out(self, effect: FileEffect | LinkEffect) -> None:
        pass

    def copy(self, text: str) -> None:
        pass

    def paste(self) -> None:
        pass

    def receive(self, name: str, data: bytes) -> str:
        return name
