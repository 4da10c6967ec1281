"""What the runtime needs from a host. Each port has a version in `memory/` for hosts to replace."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Literal, NamedTuple, Protocol

import msgspec

from ..core.events import FileEvent, LinkEvent
from ..core.sound import Tone, Volume
from ..core.text import Words
from ..packages.backups import Restore
from ..packages.bundle import Bundle
from ..packages.trust import OwnApps
from ..sync.history import Parcel
from ..sync.replica import NewRun
from ..system.app_set import HostWording
from ..system.effects import Fault, FileEffect, LinkEffect, Music
from ..system.records.record import Address, Record
from .alerts import HostAlert

# Another program replaced the records, or writes that had been failing went through.
StoreChange = Literal["restored", "saving again"]


class Store(Protocol):
    """Keeps the records. If it cannot, it alerts the user and holds them until it can."""

    def read(self) -> dict[Address, Record]:
        """Every record, in a dict that is the caller's own."""

    def write(self, changes: Mapping[Address, Record | None]) -> None:
        """Stores all the changes or none. None deletes a record."""

    def restore(self, plan: Restore, files: Mapping[str, bytes], then: Callable[[], None]) -> None:
        """Keeps all of it or none, and may raise `PalmtopError`. It overwrites no file.

        Once it is all written, `then` is called, and the next `poll` says "restored".
        """

    def poll(self) -> StoreChange | None: ...

    def close(self) -> None: ...


class AppsChanged(NamedTuple):
    edited: str | None = None  # The id of an app that its author has just saved, and wants to see.


class AppRegistry(Protocol):
    """The apps that the device has. `install` and `uninstall` may raise `PalmtopError`."""

    @property
    def bundles(self) -> Sequence[Bundle]: ...

    @property
    def built_in(self) -> Sequence[str]:
        """The ids of the apps that came with the device, which no image replaces."""

    @property
    def installed(self) -> Sequence[Bundle]: ...

    @property
    def removable(self) -> Sequence[str]:
        """The ids of the apps that the launcher may delete."""

    @property
    def buttons(self) -> Sequence[str]:
        """The apps that the case's buttons launch in turn, until the user assigns others."""

    @property
    def poll_in(self) -> int | None:
        """In how many ticks it must be polled, even if the device is idle."""

    def install(self, bundles: Sequence[Bundle]) -> None: ...

    def uninstall(self, app_id: str) -> None: ...

    def poll(self) -> AppsChanged | None:
        """Reports each change once, whoever made it."""


class FileTransfer(Protocol):
    """The files that apps give and take. Both calls may raise `PalmtopError`."""

    def carry_out(self, effect: FileEffect) -> FileEvent | HostAlert | None: ...

    def receive(self, name: str, data: bytes) -> str:
        """Keeps a file for apps to take, and returns the name that it has here."""


class Clipboard(Protocol):
    """The computer's or phone's own clipboard."""

    def copy(self, text: str) -> None: ...

    def paste(self) -> str | None:
        """Its text; or None if the host cannot tell yet, and will post `Pasted` once it can."""


class Link(Protocol):
    """Connections to other devices. No call may wait."""

    @property
    def is_active(self) -> bool:
        """Whether it must be polled at every tick."""

    def carry_out(self, effect: LinkEffect) -> LinkEvent | None: ...

    def poll(self) -> Iterator[LinkEvent]:
        """Handle each event before asking for the next, as it may end a connection."""

    def close(self) -> None: ...


class Clock(Protocol):
    def now(self) -> datetime:
        """The local date and time, which may jump."""

    def seconds(self) -> float:
        """A count of seconds that never runs backwards."""


class Speaker(Protocol):
    def play(self, tones: Sequence[Tone], volume: Volume) -> None:
        """Cuts off the sound before, and returns at once."""

    def loop(self, music: Music | None, start_ms: float) -> None:
        """Repeats the music from there, or ends it. It runs on unheard while a sound plays."""


class Watched(Protocol):
    @property
    def current_call(self) -> object:
        """While an app's code runs, a new token for each call; otherwise None."""

    def say(self, words: Words) -> str: ...


class Watchdog(Protocol):
    def watch(self, device: Watched) -> None:
        """Stops any app of this device whose code does not return."""

    def close(self) -> None: ...


class GuestProcess(Protocol):
    """A Python that runs `sandbox/guest.py`, and can reach nothing but these messages.

    Its first message is empty, and says that it is ready. Each `send` then gets one answer.
    """

    @property
    def progress(self) -> int:
        """How many percent have been fetched of what it needs. Mostly that is 100 at once."""

    def send(self, message: bytes) -> None:
        """Never waits, even if the guest does not read."""

    def receive(self, seconds: float | None) -> bytes | None:
        """The next message, or None if none comes in time. With None it waits without a limit.

        It raises `PalmtopError`, saying why, if the guest cannot start, has ended, has used up
        its memory, or sends more than `LONGEST_REPLY` or more than it was asked for.
        """

    def close(self) -> None:
        """Ends it, whatever it is doing, without waiting."""


class Sandbox(Protocol):
    @property
    def may_wait(self) -> bool:
        """Whether the runtime waits for each answer, as for a test or a replay but no user."""

    def open(self) -> GuestProcess:
        """Returns at once."""


class FaultLog(Protocol):
    def add(self, fault: Fault, when: datetime, recording: bytes) -> None:
        """Keeps an app's exception, and its recording unless that is empty. It never fails."""


class Recorder(Protocol):
    def write(self, lines: bytes) -> None:
        """Appends to the recording that the user asked for. It may raise `PalmtopError`."""

    def close(self) -> None: ...


class Ports(msgspec.Struct, frozen=True, kw_only=True):
    store: Store
    apps: AppRegistry
    files: FileTransfer
    clipboard: Clipboard
    link: Link
    clock: Clock
    speaker: Speaker
    watchdog: Watchdog
    sandbox: Sandbox
    own_apps: OwnApps
    fault_log: FaultLog
    recorder: Recorder | None
    new_run: NewRun
    take_parcels: Callable[[], Sequence[Parcel]]  # Those that a command has left for the device.
    wording: HostWording
    alerts: deque[HostAlert]  # What the ports have to tell the user. The runtime empties it.
