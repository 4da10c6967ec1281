"""Joins a runtime to the page. The page's scripts call the public methods, through `handle`."""

from collections.abc import Sequence
from pathlib import PurePath

from ....core.errors import PalmtopError
from ....core.events import FileRead, Pasted
from ....core.text import _
from ....core.ticks import TICKS_PER_SECOND
from ....runtime.alerts import warning
from ....runtime.app_offers import IMAGE_SUFFIXES
from ....runtime.case.controls import Controls
from ....runtime.file_transfer import LARGEST_FILE, check_size
from ....runtime.loop import Runtime
from ....runtime.memory.small_ports import MemorySpeaker
from ....runtime.pacing import Pacer
from ....ui.widget import SLOP
from ..layouts import LAYOUTS
from .backups import Backups
from .database import Database
from .keys import device_key
from .page import Page
from .pictures import PictureDecoder
from .pointers import Pointers
from .presenter import Presenter
from .small_ports import BrowserClipboard
from .store import BrowserStore
from .text_input import TextInput

_LARGEST_IMAGE = 2**28  # Python has 4 GB at the most here, and a phone far less.
_RETRY_SECONDS = 2.0
# A timer stands still while the computer sleeps, and overflows after 24 days. An alarm must ring.
_LONGEST_SLEEP_SECONDS = 30.0
_HIDDEN_SLEEP_TICKS = 2 * TICKS_PER_SECOND
_SCREENSHOT_SCALE = 4
_SCREEN_READER = -1  # The number of the pointer that an activation taps with.
_LEFT_TO_THE_BROWSER = {"F5", "F12"}  # Reload, and the developer tools.
_LEFT_TO_THE_BROWSER_WITH_CTRL = {"r", "l", "0"}


class PageController:
    def __init__(
        self,
        page: Page,
        runtime: Runtime,
        *,
        database: Database,
        store: BrowserStore,
        speaker: MemorySpeaker,
        decoder: PictureDecoder,
        clipboard: BrowserClipboard,
    ) -> None:
        self._page = page
        self._runtime = runtime
        self._database = database
        self._store = store
        self._decoder = decoder
        self._clipboard = clipboard
        self._pacer = Pacer(runtime.ports.clock.seconds)
        self._presenter = Presenter(page, runtime, speaker)
        self._controls = Controls(runtime.post, bare=False)
        self._pointers = Pointers(self._controls)
        self._text = TextInput(page, self._controls, self._field_texts)
        self._backups = Backups(page, runtime, store, decoder)
        self._field_tap: tuple[int, int] | None = None
        self._has_dragged = False

    def handle(self, method: str, arguments: Sequence[object]) -> object:
        """Brings the device to the present, makes the call, and shows what came of it."""
        runtime, result = self._runtime, None
        if ticks := self._pacer.take_ticks(self._expected_sleep()):
            runtime.advance(ticks)
        runtime.sync()
        try:
            result = getattr(self, method)(*arguments)
        except PalmtopError as error:
            runtime.post(warning(_("File Error"), str(error)))
        if self._store.was_restored:
            runtime.poll()
        if self._clipboard.take_request():
            self._page.read_clipboard()
        self._presenter.update(self._controls.pressed)
        if runtime.machine.takes_text != (self._text.mode != "off"):
            self._text.restart("keys" if self._text.mode == "off" else "off")
        self._page.wake_in(self._seconds_to_sleep())
        return result

    def wake(self) -> None:
        """`handle` does all that is due."""

    def blur(self) -> None:
        self._pointers.forget_all()
        self._controls.blur()

    def pointer_down(self, pointer: int, x: int, y: int, layout: str) -> None:
        # Now, because a tap on a menu or a list may end with a field in its place.
        self._field_tap = (x, y) if self._is_on_a_field(x, y) else None
        self._has_dragged = False
        self._pointers.down(pointer, x, y, LAYOUTS[layout])

    def pointer_move(self, pointer: int, places: Sequence[tuple[int, int]]) -> None:
        for x, y in places:
            self._pointers.move(pointer, x, y)
            if (tap := self._field_tap) and max(abs(x - tap[0]), abs(y - tap[1])) > SLOP:
                self._has_dragged = True

    def pointer_up(self, pointer: int, is_finger: bool) -> None:
        self._pointers.up(pointer)
        if not self._runtime.machine.takes_text:
            return
        if not (is_finger and self._field_tap):
            self._text.restart("keys")
        else:  # Scrolling or selecting neither raises the phone's keyboard nor lowers it.
            self._text.restart(None if self._has_dragged else "phone")

    def tap(self, x: int, y: int, layout: str) -> None:
        self.pointer_down(_SCREEN_READER, x, y, layout)
        self.pointer_up(_SCREEN_READER, is_finger=True)

    def press(self, name: str) -> None:
        self._controls.key_down("right button", name)
        self._controls.key_up("right button")

    def scroll(self, notches: float) -> None:
        self._controls.scroll(notches)

    def key_down(self, code: str, key: str, modifiers: Sequence[str], is_repeat: bool) -> bool:
        """Returns whether the browser must do nothing more with the key."""
        ctrl = "Control" in modifiers or "Meta" in modifiers
        is_text = len(key) == 1 and not ctrl and self._text.mode != "off"
        if self._text.mode == "phone" and (is_text or key == "Backspace"):
            return False  # The hidden field tells of it, along with any correction.
        name = device_key(code, key)
        if name is None or key in _LEFT_TO_THE_BROWSER or {"Alt", "AltGraph"} & set(modifiers):
            return False
        if is_repeat:
            pass  # The device repeats keys by itself.
        elif name == "f9":
            self._page.toggle_full_screen()
        elif name == "f11":
            file = f"palmtop-{self._runtime.machine.now:%Y%m%d-%H%M%S}.png"
            self._page.save_screenshot(file, _SCREENSHOT_SCALE)
        else:
            self._controls.key_down(code or key, name, ctrl=ctrl)
            if "Meta" in modifiers:  # A Mac sends no release while Cmd is down.
                self._controls.key_up(code or key)
            if not is_text and self._text.mode != "off" and key != "Shift":
                self._text.restart()
        if ctrl and name == "v" and self._clipboard.take_request():
            return False  # The browser's own paste event brings the text, and asks no permission.
        return not (is_text or (ctrl and name in _LEFT_TO_THE_BROWSER_WITH_CTRL))

    def key_up(self, code: str, key: str) -> None:
        self._controls.key_up(code or key)

    def edit_text(self, text: str) -> None:
        self._text.edit(text)

    def pasted(self, text: str) -> None:
        self._runtime.post(Pasted(text))
        self._text.restart()

    def back_up(self) -> None:
        self.blur()  # The app in front then saves.
        self._backups.download()

    def size_limit(self, name: str) -> int:
        return _LARGEST_IMAGE if _is_image(name) else LARGEST_FILE

    def open_file(self, name: str, data: memoryview) -> None:
        """An image is offered for installing. Any other file is kept for an app to take."""
        if _is_image(name):
            if len(data) > _LARGEST_IMAGE:
                limit = f"{_LARGEST_IMAGE // 2**20} MB"
                raise PalmtopError(f"{name} is larger than {limit}, the limit in a browser.")
            self._backups.open(name, bytes(data))
        else:
            self._runtime.receive_file(name, bytes(data))

    def take_file(self, name: str, data: memoryview) -> None:
        self._runtime.post(FileRead(name, check_size(name, bytes(data))))

    def file_unreadable(self, name: str, reason: str) -> None:
        raise PalmtopError(f"{name} cannot be read: {reason}")

    def picture_decoded(self, key: str, width: int, rgba: memoryview) -> None:
        self._decoder.receive(key, width, bytes(rgba))

    def rows_written(self, number: int) -> None:
        was_behind = self._database.is_behind
        self._database.confirm(number)
        if was_behind:
            self._runtime.poll()

    def write_failed(self, reason: str) -> None:
        self._database.report_failure(reason)

    def _expected_sleep(self) -> int | None:
        """A hidden tab wakes seldom, and must keep time all the same, or its peers drop it."""
        is_slowed = self._runtime.ports.link.is_active and self._page.is_hidden()
        return _HIDDEN_SLEEP_TICKS if is_slowed else self._runtime.wake_in

    def _seconds_to_sleep(self) -> float | None:
        waits = [_RETRY_SECONDS] if self._database.is_behind else []
        if (ticks := self._runtime.wake_in) is not None:
            waits.append(min(self._pacer.seconds_until(ticks), _LONGEST_SLEEP_SECONDS))
        return min(waits, default=None)

    def _field_texts(self) -> list[object]:
        return [node.value for node in self._runtime.nodes() if node.role == "field"]

    def _is_on_a_field(self, x: int, y: int) -> bool:
        """The device's own keyboard needs no second one over it."""
        nodes = self._runtime.nodes()
        fields = (node.rect for node in nodes if node.role == "field")
        is_on_field = any(rect.contains(x, y) for rect in fields)
        return is_on_field and all(node.role != "key" for node in nodes)


def _is_image(name: str) -> bool:
    return PurePath(name).suffix.lower() in IMAGE_SUFFIXES
