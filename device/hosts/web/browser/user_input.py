"""Fingers, the mouse, keys and text, as the page's scripts report them."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from ....core.events import Focus, Pasted
from ....runtime.case.controls import Controls
from ....runtime.case.gamepad import Gamepad
from ....runtime.case.stray_input import StrayInputFilter
from ....runtime.loop import Runtime
from ....ui.widget import SLOP
from ..layouts import LAYOUTS
from .keys import device_key
from .page import Page, TypingMode
from .pointers import Pointers
from .sandbox import BrowserSandbox
from .small_ports import BrowserClipboard
from .text_input import TextInput

_LEFT_TO_THE_BROWSER = {"F5", "F12"}  # Reload, and the developer tools.
_LEFT_TO_THE_BROWSER_WITH_CTRL = {"r", "l", "0"}


class UserInput:
    def __init__(
        self,
        page: Page,
        runtime: Runtime,
        clipboard: BrowserClipboard,
        sandbox: BrowserSandbox,
        advance_for_pen: Callable[[float, bool], None],
    ) -> None:
        """`advance_for_pen` takes the time of a pointer's event, and whether it is a down."""
        self._page = page
        self._runtime = runtime
        self._clipboard = clipboard
        self._sandbox = sandbox
        self._advance_for_pen = advance_for_pen
        self._moment: float | None = None  # Of the pointer's event that is being handled.
        strays = StrayInputFilter(runtime.post, runtime.scene, self._event_time)
        self._controls = Controls(strays.post, bare=False)
        self._pointers = Pointers(self._controls, runtime.scene)
        self._gamepads: dict[int, Gamepad] = defaultdict(Gamepad)
        self._text = TextInput(page, self._controls, self._field_texts)
        self._field_tap: tuple[int, int] | None = None
        self._asked_field: object = None
        self._has_dragged = self._is_finger = False
        self._is_touch_answered: Callable[[], bool] | None = None  # By an app in the sandbox.

    @property
    def pressed(self) -> frozenset[str]:
        return self._controls.pressed | self._controls.pressed_on_pad

    def follow_device(self) -> None:
        """Ends each call. It asks for the clipboard, and for text, if the device wants them."""
        self._moment = None
        if self._clipboard.take_request():
            self._page.read_clipboard()
        if self._is_touch_answered:
            if not self._is_touch_answered():
                return
            self._is_touch_answered = None
            if self._runtime.takes_text and self._mode_after_touch() not in (None, self._text.mode):
                self._text.restart(self._mode_after_touch())
        if self._runtime.takes_text != (self._text.mode != "off"):
            self._text.restart("keys" if self._text.mode == "off" else "off")

    def blur(self) -> None:
        self._pointers = Pointers(self._controls, self._runtime.scene)  # No release will come.
        self._controls.blur()

    def focus(self) -> None:
        self._runtime.post(Focus())

    def pointer_down(self, pointer: int, x: int, y: int, layout: str, moment: float) -> None:
        self._go_to(moment, is_down=True)
        self._begin_touch(x, y)
        self._pointers.down(pointer, x, y, LAYOUTS[layout], has_pad=self._runtime.takes_pad)

    def pointer_move(self, pointer: int, moves: Sequence[tuple[int, int, float]]) -> None:
        for x, y, moment in moves:
            self._go_to(moment)
            self._pointers.move(pointer, x, y)
            if (tap := self._field_tap) and max(abs(x - tap[0]), abs(y - tap[1])) > SLOP:
                self._has_dragged = True

    def pointer_up(self, pointer: int, is_finger: bool, moment: float) -> None:
        self._go_to(moment)
        self._pointers.up(pointer)
        self._end_touch(is_finger)
        # An iPhone raises its keyboard after the gesture only for a field that had the focus in it.
        may_ask = is_finger and self._is_touch_answered and self._text.mode == "off"
        if may_ask and not self._runtime.takes_buttons:
            self._text.restart("keys")

    def tap(self, x: int, y: int, layout: str) -> None:
        """A screen reader's activation names its control, so it is never a stray tap."""
        pointers = Pointers(Controls(self._runtime.post, bare=False), self._runtime.scene)
        self._begin_touch(x, y)
        pointers.down(0, x, y, LAYOUTS[layout], has_pad=self._runtime.takes_pad)
        pointers.up(0)
        self._end_touch(is_finger=True)

    def right_click(self) -> None:
        self._controls.right_down()
        self._controls.right_up()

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
            self._page.save_screenshot(f"palmtop-{self._runtime.now:%Y%m%d-%H%M%S}.png")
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

    def gamepad(self, index: int, buttons: Sequence[str], x: float, y: float) -> None:
        self._controls.hold_only(f"gamepad {index}", self._gamepads[index].keys(buttons, x, y))

    def edit_text(self, text: str, is_composing: bool = False) -> None:
        self._text.edit(text, is_composing)

    def pasted(self, text: str) -> None:
        self._runtime.post(Pasted(text))
        self._text.restart()

    def _begin_touch(self, x: int, y: int) -> None:
        # Now, because a tap on a menu or a list may end with a field in its place.
        self._field_tap = (x, y) if self._is_on_a_field(x, y) else None
        self._asked_field = self._runtime.asked_field
        self._has_dragged, self._is_touch_answered = False, None

    def _end_touch(self, is_finger: bool) -> None:
        """An app in the sandbox answers after the gesture, so a field is taken to get the tap."""
        self._is_finger, self._is_touch_answered = is_finger, self._sandbox.expect_answer()
        if self._runtime.takes_text or (self._is_touch_answered and self._field_tap):
            self._text.restart(self._mode_after_touch())

    def _mode_after_touch(self) -> TypingMode | None:
        if self._is_finger and self._runtime.asked_field not in (None, self._asked_field):
            return "phone"  # The tap opened a form that asks for typing.
        if not (self._is_finger and self._field_tap):
            return "keys"
        # Scrolling or selecting neither raises the phone's keyboard nor lowers it.
        return None if self._has_dragged else "phone"

    def _go_to(self, moment: float, *, is_down: bool = False) -> None:
        self._advance_for_pen(moment, is_down)
        self._moment = moment

    def _event_time(self) -> float:
        return self._page.seconds() if self._moment is None else self._moment

    def _field_texts(self) -> object:
        if self._sandbox.expect_answer():
            return object()  # The text is not known yet, so the field is taken to have changed.
        return [node.value for node in self._runtime.nodes() if node.role == "field"]

    def _is_on_a_field(self, x: int, y: int) -> bool:
        """The device's own keyboard needs no second one over it."""
        nodes = self._runtime.nodes()
        fields = (node.rect for node in nodes if node.role == "field")
        is_on_field = any(rect.contains(x, y) for rect in fields)
        return is_on_field and all(node.role != "key" for node in nodes)
