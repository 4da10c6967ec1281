"""Joins a device to an open window: input goes in, pictures and sound come out."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

import pyglet
from pyglet.event import EVENT_HANDLED
from pyglet.window import BaseWindow, key, mouse

from ....core.events import Event, Focus, PenDown, PenUp
from ....core.geometry import DISPLAY, Rect, Size
from ....core.silk import ICONS
from ....core.text import _
from ....graphics.shades import Pixels
from ....runtime.case.art import CaseState
from ....runtime.case.controls import Controls
from ....runtime.case.geometry import CASE
from ....runtime.case.lcd import UNPOWERED
from ....runtime.case.stray_input import StrayInputFilter
from ....runtime.case.viewport import Viewport
from ....runtime.loop import Runtime
from ....runtime.pacing import Pacer
from ..clock import SystemClock
from ..dropping import drop
from ..sync.button import SyncButton
from .captures import Captures
from .gamepads import Gamepads
from .keys import Keyboard
from .loop import Loop
from .native import TITLE, make_room, set_icon
from .options import WindowOptions
from .presenter import Presenter
from .toolbar import Tool, Toolbar
from .toolbar_art import ToolbarState, hint

# On Windows and macOS a signal does not end the wait for input, so the wait is never longer.
_LONGEST_WAIT_SECONDS = 1.0
_SMALLEST_PLEASANT_SCALE = 2
_ICON_AFTER_SECONDS = 0.25  # Setting it would hold up the first frame.
_GAMEPADS_AFTER_SECONDS = 0.5  # So would looking for these.


class WindowController:
    """pyglet calls the `on_` methods."""

    def __init__(self, runtime: Runtime, window: BaseWindow, options: WindowOptions) -> None:
        self._runtime, self._window, self._options = runtime, window, options
        self._is_live = options.player is None
        self._timekeeper = options.player or runtime
        tell = runtime.show_toast if self._is_live else print  # A toast would change a replay.
        self._captures = Captures(options.folder.captures, tell)
        self._set_bare(options.bare)
        self._toolbar = Toolbar(self._use)
        self._presenter = Presenter(options.folder.cache)
        self._sync = SyncButton(runtime, options.folder)
        self._pacer = Pacer(SystemClock().seconds)
        self._strays = StrayInputFilter(runtime.post, runtime.scene, SystemClock().seconds)
        refused = partial(tell, _("Cannot open the gamepad"))
        self._gamepads = Gamepads(window, self._hold_gamepad_keys, refused)
        self._is_active = self._exposed = True
        self._loop = Loop(self._refresh)

    def run(self) -> None:
        self._window.push_handlers(self)
        pyglet.clock.schedule_once(lambda _elapsed: set_icon(self._window), _ICON_AFTER_SECONDS)
        pyglet.clock.schedule_once(lambda _elapsed: self._gamepads.start(), _GAMEPADS_AFTER_SECONDS)
        try:
            self._loop.run_until_ended()
        finally:
            self._window.remove_handlers(self)
            self._sync.close()
            self._options.speaker.close()
            self._captures.close()

    def on_mouse_press(self, x: float, y: float, button: int, _modifiers: int) -> None:
        if button == mouse.LEFT and not self._toolbar.press(*self._buffer_pixel(x, y)):
            self._controls.left_down(*self._locate(x, y))
        elif button == mouse.RIGHT:
            self._toolbar.leave()
            self._controls.right_down()

    def on_mouse_motion(self, x: float, y: float, *_details: float) -> None:
        self._toolbar.point_at(*self._buffer_pixel(x, y))

    def on_mouse_leave(self, x: float, y: float) -> None:
        # Some window managers borrow the pointer for each click, which counts as leaving too.
        if not Rect(0, 0, *self._window.get_size()).inset(1).contains(int(x), int(y)):
            self._toolbar.leave()

    def on_mouse_drag(self, x: float, y: float, *_details: float) -> None:
        if self._toolbar.pressed:
            self.on_mouse_motion(x, y)
        self._controls.drag(*self._locate(x, y))

    def on_mouse_release(self, _x: float, _y: float, button: int, _modifiers: int) -> None:
        if button == mouse.LEFT:
            self._controls.left_up()
            self._toolbar.release()
        elif button == mouse.RIGHT:
            self._controls.right_up()

    def on_mouse_scroll(self, _x: float, _y: float, _sideways: float, upwards: float) -> None:
        self._controls.scroll(-upwards)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.F11:
            self._use("picture")
        elif symbol == key.F12:
            self._use("gif")
        elif symbol != key.F9:
            self._keyboard.press(symbol, modifiers)
        return EVENT_HANDLED  # Or pyglet would close the window on Esc.

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        if symbol == key.F9:
            self._use("full screen")
        self._keyboard.release(symbol)

    def on_text(self, text: str) -> None:
        self._keyboard.type(text)

    def on_file_drop(self, _x: float, _y: float, paths: list[str]) -> None:
        if self._is_live:
            self._catch_up()
            for path in paths:
                drop(self._runtime, Path(path))

    def on_activate(self) -> None:
        self._is_active = True
        self._post(Focus())

    def on_deactivate(self) -> None:
        self._is_active = False
        self._keyboard.blur()

    def on_expose(self) -> None:
        self._exposed = True

    def on_resize(self, _width: int, _height: int) -> None:
        self._exposed = True

    def on_draw(self) -> None:
        """Windows calls this by itself, with the loop stopped, while the frame is dragged."""
        self._update_picture()
        self._presenter.draw(self._viewport(), exposed=True)

    def on_close(self) -> bool:
        if self._options.may_close():
            self._loop.exit()
        return EVENT_HANDLED

    def _post(self, event: Event) -> None:
        if self._is_live:
            self._catch_up()
            self._strays.post(event)

    def _hold_gamepad_keys(self, holder: str, names: Collection[str]) -> None:
        if self._is_active:  # Unlike a keyboard, a gamepad reports to every program at once.
            self._controls.hold_only(holder, names)
            self._loop.wake()

    def _catch_up(self) -> None:
        if ticks := self._pacer.take_ticks(self._timekeeper.wake_in):
            self._timekeeper.advance(ticks)
        if self._is_live:
            self._runtime.keep_current()

    def _refresh(self) -> float:
        """Runs after every burst of input and every wait. Returns the seconds to wait next."""
        if self._pacer.is_due(self._timekeeper.wake_in):
            self._catch_up()
        self._sync.poll()
        if self._update_picture() or self._exposed:
            self._presenter.draw(self._viewport(), exposed=self._exposed)
            self._exposed = False
            self._window.flip()
        self._options.speaker.flush()
        self._update_title()
        if self._captures.is_recording_gif:
            self._captures.add_frame(self._frame())
        if (sleep := self._timekeeper.wake_in) is None:
            return _LONGEST_WAIT_SECONDS
        return min(self._pacer.seconds_until(sleep), _LONGEST_WAIT_SECONDS)

    def _update_picture(self) -> bool:
        awake, ink, viewport = self._runtime.awake, tuple(self._runtime.ink), self._viewport()
        state = CaseState(awake, self._is_lit(), self._controls.pressed, ink)
        changed = self._presenter.update(viewport, self._frame(), state, bare=self._bare)
        return self._update_toolbar(viewport) or changed

    def _update_toolbar(self, viewport: Viewport) -> bool:
        bar = self._toolbar
        bar.arrange(viewport, bare=self._bare)
        switches: dict[Tool, bool] = {
            "gif": self._captures.is_recording_gif,
            "case": not self._bare,
            "full screen": self._window.fullscreen,
        }
        on = frozenset(tool for tool, is_on in switches.items() if is_on)
        state = bar.layout and ToolbarState(
            bar.layout, on, bar.hovered, bar.pressed, self._is_lit()
        )
        text = self._runtime.say(hint(bar.hovered, on)) if bar.hovered else ""
        return self._presenter.update_toolbar(state, text)

    def _update_title(self) -> None:
        """The sign goes in the title bar, where it is not recorded."""
        title = TITLE
        if self._captures.is_recording_gif:
            title += f" ({self._runtime.say(_('filming: F12 stops'))})"
        if title != self._window.caption:
            self._window.set_caption(title)

    def _frame(self) -> Pixels:
        return self._runtime.frame() if self._runtime.awake else UNPOWERED

    def _is_lit(self) -> bool:
        return self._runtime.awake and self._runtime.backlight

    def _viewport(self) -> Viewport:
        return Viewport.fit(self._scene, Size(*self._window.get_framebuffer_size()))

    def _locate(self, x: float, y: float) -> tuple[int, int]:
        return self._viewport().locate(x, y, Size(*self._window.get_size()))

    def _buffer_pixel(self, x: float, y: float) -> tuple[int, int]:
        whole = Viewport(Size(*self._window.get_framebuffer_size()), scale=1, left=0, top=0)
        return whole.locate(x, y, Size(*self._window.get_size()))

    def _use(self, tool: Tool) -> None:
        self._catch_up()
        match tool:
            case "home":
                self._post(PenDown(*ICONS["home"].center))
                self._post(PenUp())
            case "sync" if self._is_live:
                self._sync.press()
            case "picture":
                self._captures.take_picture(self._frame(), self._is_lit())
            case "gif":
                self._captures.toggle_gif()
            case "case":
                self._toggle_case()
            case "full screen":
                # The switch replaces the window, which must not happen inside one of its events.
                pyglet.clock.schedule_once(self._toggle_full_screen, 0)

    def _set_bare(self, bare: bool) -> None:
        self._bare, self._scene = bare, DISPLAY if bare else CASE
        self._controls = Controls(self._post, bare=bare)
        self._keyboard = Keyboard(self._controls)

    def _toggle_case(self) -> None:
        self._keyboard.blur()
        scale = min(self._viewport().scale, _SMALLEST_PLEASANT_SCALE)
        self._set_bare(not self._bare)
        self._post(Focus())
        make_room(self._window, self._scene, scale)

    def _toggle_full_screen(self, _elapsed: float) -> None:
        self._keyboard.blur()  # The old window takes any releases with it, and its icon.
        self._window.set_fullscreen(not self._window.fullscreen)
        make_room(self._window, self._scene, 1)
        set_icon(self._window)
        self._exposed = True
