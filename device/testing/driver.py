"""A device with no window, driven by real pen and key events."""

import os
import secrets
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date, datetime, time
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from ..core import events
from ..core.ticks import TICKS_PER_SECOND
from ..graphics.shades import Pixels
from ..hosts.desktop.apps import library
from ..hosts.desktop.apps.registry import DiskAppRegistry
from ..hosts.desktop.dropping import drop
from ..hosts.desktop.file_transfer import FolderFileTransfer
from ..hosts.desktop.link.sockets import Sockets
from ..hosts.desktop.port_sets import scratch_ports, with_data_folder
from ..hosts.desktop.recording_files import FileRecorder
from ..hosts.desktop.storage.folder import DataFolder
from ..hosts.desktop.storage.lock import exclusive_window
from ..packages.bundle import merged
from ..runtime.loop import Runtime
from ..runtime.memory.small_ports import FIRST_START, ManualClock, MemorySpeaker
from ..system.boot_state import entropy_of
from ..system.effects import Fault
from ..system.faults import AppError
from ..system.voice import Heard
from ..ui.widget import Node
from .network import Network
from .strokes import strokes_for
from .targets import Target, TargetError, find, lines_in_view, locate, scrolled_lines, taps_for

AnyPath = str | os.PathLike[str]

FILES_PLACE = "Driver.files()"  # Shown for a folder whose random name would spoil a seeded run.


class Driver:
    """Boots a device with these app folders or images. An app's exception is raised here.

    `data` is a data folder; None keeps everything in memory. `link` is a `Network`, or True for
    real sockets on 127.0.0.1. `record` names a file for `palmtop replay`. `now` is the local time.
    """

    def __init__(
        self,
        *sources: AnyPath,
        seed: int = 0,
        data: AnyPath | None = None,
        link: bool | Network = False,
        record: AnyPath | None = None,
        now: datetime | None = None,
    ) -> None:
        self._is_closed = True  # To its network, if the boot should fail.
        self._tick_fraction = 0.0
        self._speaker = MemorySpeaker()
        clock = ManualClock(FIRST_START if now is None else _wall_time(now))
        images = [library.read_source(source) for source in sources]
        bundles = merged(*(image.bundles for image in images))
        offered = {at: one for image in images for at, one in (image.records or {}).items()}
        ports = replace(scratch_ports(bundles), clock=clock, speaker=self._speaker)
        if isinstance(link, Network):
            ports = replace(ports, link=link.link_for(self))
        elif link:
            ports = replace(ports, link=Sockets(loopback=True))
        with ExitStack() as held:
            if data is None:  # The folder is made with its first file.
                self._files = Path(tempfile.gettempdir(), f"palmtop-{secrets.token_hex(16)}")
                tidy = weakref.finalize(self, shutil.rmtree, self._files, ignore_errors=True)
                held.callback(tidy)  # It also runs if the driver is dropped without being closed.
                ports = replace(ports, files=FolderFileTransfer(self._files, FILES_PLACE))
            else:
                held.enter_context(exclusive_window(folder := DataFolder.choose(data)))
                self._files = folder.files
                apps = DiskAppRegistry(folder, ports.alerts.append, bundles)
                ports = replace(with_data_folder(ports, folder), apps=apps)
            recorder = None if record is None else FileRecorder(Path(record))
            self._device = Runtime(replace(ports, recorder=recorder), self._raise)
            held.callback(self._device.close)
            self._device.boot(entropy=entropy_of(seed), offered=offered)
            if recorder:
                recorder.start()
            self._held, self._is_closed = held.pop_all(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def launch(self, app_id: str) -> None:
        app_set = self._runtime.machine.app_set
        if app_set.find(app_id) is None:
            known = ", ".join(app.id for app in (*app_set.apps, *app_set.shell))
            raise LookupError(f"there is no app {app_id!r}. The apps are: {known}")
        self._runtime.post(events.Launch(app_id))

    def tap(self, target: Target) -> None:
        """Taps a label, the centre of a node, or `(x, y)`."""
        with self.hold(target):
            pass

    @contextmanager
    def hold(self, target: Target) -> Iterator[None]:
        self.pen_down(*(target if isinstance(target, tuple) else locate(target, self.nodes())))
        try:
            yield
        finally:
            self.pen_up()

    def pen_down(self, x: int, y: int) -> None:
        self._runtime.post(events.PenDown(int(x), int(y)))

    def pen_move(self, x: int, y: int) -> None:
        self._runtime.post(events.PenMove(int(x), int(y)))

    def pen_up(self) -> None:
        self._runtime.post(events.PenUp())

    def menu(self, label: str) -> None:
        """Opens the menu and taps this item, under whichever title."""
        if not self.nodes("menu"):
            self.press("menu")
        seen = []
        for title in self.nodes("menu"):
            self.tap(title)
            item = self._find_in_open_list(label, "menuitem")
            if item and item.enabled:
                self.tap(item)
                return
            seen += self.nodes("menuitem")
        if self.nodes("menu"):
            self.press("escape")
        cause = "is disabled" if any(item.label == label for item in seen) else "is in no menu"
        raise TargetError(f"{label!r} {cause}", seen or self.nodes())

    def choose(self, label: str, option: object) -> None:
        """Sets a pop-up list, a row of push buttons, or a picker's date or time, by taps."""
        named = [node for node in self.nodes() if node.label == label]
        pickers = [node for node in named if node.role in ("date", "time")]
        if pickers and all(node.role != "chooser" for node in named):
            kind = date if pickers[0].role == "date" else time
            if not (option is None or isinstance(option, kind)):
                raise TypeError(f"{label!r} takes a {kind.__name__} or None, not {option!r}")
            self.tap(find(label, pickers))
            for target in taps_for(option, self.node):
                self.tap(target)
            return
        chooser, name = find(label, self.nodes(), "chooser"), str(option)
        if name in chooser.parts:
            self.tap(chooser.parts[name].center)
            return
        if not chooser.parts:
            self.tap(chooser)
            if item := self._find_in_open_list(name, "option"):
                self.tap(item)
                return
        options = self.nodes()
        if not chooser.parts:
            self.press("escape")
        raise TargetError(f"{label!r} has no option {name!r}", options)

    def scroll_to(self, label: str) -> Node:
        """Turns the wheel until a node with this label is in view, and returns that node."""
        if not self._shows(label):
            for bar in self.nodes("scrollbar"):
                self.wheel(-scrolled_lines(bar))
        before = None
        while not self._shows(label) and (bars := self.nodes("scrollbar")) not in (before, []):
            before = bars
            self.wheel(lines_in_view(self.nodes()))
        if not self._shows(label):
            raise TargetError(f"scrolling brings no {label!r} into view", self.nodes())
        return self.node(label)

    def key_down(self, name: str) -> None:
        self._runtime.post(events.KeyDown(_key(name)))

    def key_up(self, name: str) -> None:
        self._runtime.post(events.KeyUp(_key(name)))

    def press(self, name: str) -> None:
        try:
            self.key_down(name)
        finally:
            self.key_up(name)

    def type(self, text: str) -> None:
        self._runtime.post(events.Typed(text))

    def write(self, text: str) -> None:
        r"""Draws the text as strokes. `\b` is backspace, `⟋` a command, `←` and `→` the cursor."""
        for start, *rest in strokes_for(text):
            with self.hold(start):
                for point in rest:
                    self.pen_move(*point)

    def wheel(self, steps: int) -> None:
        """Turns the mouse wheel; positive steps scroll towards the end."""
        self._runtime.post(events.Wheel(steps))

    @property
    def clipboard(self) -> str:
        """The text on this device's clipboard, which is not the computer's."""
        return self._runtime.ports.clipboard.paste() or ""

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"the clipboard holds a str, not {type(text).__name__}")
        self._runtime.ports.clipboard.copy(text)

    def blur(self) -> None:
        self._runtime.post(events.Blur())

    def drop(self, path: AnyPath) -> None:
        """Drops a file on the window."""
        drop(self._runtime, Path(path))

    def files(self) -> list[Path]:
        """The files that apps have handed out, or could take in."""
        return sorted(self._files.glob("*"))

    def wait(self, seconds: float) -> None:
        """Advances device time without sleeping. Parts of a tick add up over several calls."""
        if seconds < 0:
            raise ValueError(f"cannot wait {seconds} seconds")
        wanted = seconds * TICKS_PER_SECOND + self._tick_fraction
        ticks = round(wanted)
        self._tick_fraction = wanted - ticks
        self._runtime.advance(ticks)
        self._runtime.poll()

    def set_clock(self, when: datetime) -> None:
        """Sets the local date and time, as the host would. No device time passes."""
        self._runtime.post(events.Clock(_wall_time(when)))

    def nodes(self, role: str | None = None) -> list[Node]:
        return [node for node in self._runtime.nodes() if role in (None, node.role)]

    def node(self, label: str) -> Node:
        return find(label, self.nodes())

    def frame(self) -> Pixels:
        """160 rows of 160 shades, as the display shows them: 0 is white, 15 black."""
        return self._runtime.frame().copy()

    def tones(self) -> list[Heard]:
        """The audible tones since the last call, apart from the music's."""
        sounds = self._speaker.take()
        return [Heard(t.hz, t.ms, sound.volume) for sound in sounds for t in sound.tones if t.hz]

    def sounding(self) -> Heard | None:
        """The tone that is audible now, of a sound or of the music."""
        return self._runtime.machine.environment.voice.sounding()

    def layout_problems(self) -> list[str]:
        """Clipped text and overlapping widgets on the top form, each as a sentence."""
        return self._runtime.layout_problems()

    def power_cycle(self) -> None:
        """Off, and on again from what is stored."""
        self._runtime.power_cycle()

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._held.close()

    @property
    def _runtime(self) -> Runtime:
        if self._is_closed:
            raise RuntimeError("the device is off: this driver was closed")
        return self._device

    def _raise(self, fault: Fault) -> None:
        error = self._device.machine.supervisor.last_error
        raise error or AppError(f"{fault.app_id} failed in the sandbox.", fault)

    def _shows(self, label: str) -> bool:
        return any(node.label == label and node.role != "title" for node in self.nodes())

    def _find_in_open_list(self, label: str, role: str) -> Node | None:
        """Finds a row of the open list, tapping the scroll arrows as far as it takes."""
        for arrow in ("Scroll Up", "Scroll Down"):
            before = None
            while (nodes := self.nodes()) != before:
                if found := [n for n in nodes if (n.role, n.label) == (role, label)]:
                    return found[0]
                if any(arrow in node.parts for node in nodes):
                    self.tap(arrow)
                before = nodes
        return None


def _wall_time(when: datetime) -> datetime:
    """What a clock on the wall reads in `when`'s own zone. The host's zone plays no part."""
    if not isinstance(when, datetime):
        raise TypeError(f"the clock needs a datetime, as in datetime(2030, 1, 31, 9), not {when!r}")
    return datetime.combine(when.date(), when.time())


def _key(name: str) -> str:
    if name not in events.KEY_NAMES:
        known = " ".join(sorted(events.KEY_NAMES))
        raise ValueError(f"there is no key {name!r}. The keys are: {known}")
    return name
