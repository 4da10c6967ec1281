"""pyglet's window on X11, with its keys, clipboard and file drops mended, and a quicker start."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from ctypes import POINTER, byref, c_int, c_ubyte, c_ulong
from typing import Any

import numpy as np
import pyglet
from numpy.typing import NDArray
from pyglet.gl import glx, glx_info
from pyglet.gl.xlib import XlibConfig, XlibDisplayConfig
from pyglet.libs.x11 import xlib
from pyglet.window import Window

from . import x11_clipboard
from .x11_keyboard import X11Keyboard

# The second word of the message that begins a drag.
_HAS_TYPE_LIST, _VERSION_SHIFT = 1, 24
_XA_CARDINAL = 6
_KEYBOARD_AFTER_SECONDS = 0.1  # After the first frame, and before any key.


class X11Config(XlibConfig):
    def match(self, canvas: Any) -> list[Any]:
        """Only the best. pyglet would read every attribute of the hundreds that Mesa offers."""
        display, count = canvas.display._display, c_int()
        wanted = (c_int * 5)(glx.GLX_DOUBLEBUFFER, True, glx.GLX_X_RENDERABLE, True, 0)
        choose: Any = glx.glXChooseFBConfig  # type: ignore[has-type]
        found = choose(display, canvas.display.x_screen, wanted, byref(count))
        if not found:
            return []
        info = glx_info.GLXInfo(display)
        return [XlibDisplayConfig(canvas, info, found[0], self)]  # type: ignore[abstract]


class X11Window(Window):  # type: ignore[misc]
    projection = None  # In the place of a property that writes to pyglet's shader.

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._x11_keyboard = X11Keyboard()
        self._copied = ""
        with _no_compose_table():
            super().__init__(*arguments, **options)
        pyglet.clock.schedule_once(self._prepare_keyboard, _KEYBOARD_AFTER_SECONDS)

    def dispatch_platform_event(self, event: Any) -> None:
        self._route(event, super().dispatch_platform_event)

    def dispatch_platform_event_view(self, event: Any) -> None:
        self._route(event, super().dispatch_platform_event_view)

    def set_fullscreen(self, fullscreen: bool) -> None:
        self._x11_keyboard.forget()
        owned_clipboard = self._owns_clipboard()
        super().set_fullscreen(fullscreen)
        if owned_clipboard:  # The old window took it along.
            self.set_clipboard_text(self._copied)

    def set_icon_pixels(self, pictures: Sequence[NDArray[np.uint8]]) -> None:
        """`set_icon` takes pyglet's images, whose decoders need 9 MB of memory."""
        parts: list[Any] = []
        for rgba in pictures:
            parts += (rgba.shape[1], rgba.shape[0]), rgba[..., [3, 0, 1, 2]].ravel().view(">u4")
        words = np.concatenate(parts).astype(c_ulong)
        name = xlib.XInternAtom(self._x_display, b"_NET_WM_ICON", False)
        data = words.ctypes.data_as(POINTER(c_ubyte))
        replace = xlib.PropModeReplace
        xlib.XChangeProperty(
            self._x_display, self._window, name, _XA_CARDINAL, 32, replace, data, len(words)
        )
        xlib.XFlush(self._x_display)

    def set_clipboard_text(self, text: str) -> None:
        self._copied = text
        x11_clipboard.take_ownership(self._x_display, self._window)

    def get_clipboard_text(self) -> str:
        return self._copied if self._owns_clipboard() else x11_clipboard.read()

    def _prepare_keyboard(self, _elapsed: float) -> None:
        self._x11_keyboard.prepare(self._x_display, xlib.XDefaultRootWindow(self._x_display))

    def _owns_clipboard(self) -> bool:
        return bool(x11_clipboard.owner(self._x_display) == self._window)

    def _route(self, event: Any, to_pyglet: Callable[[Any], None]) -> None:
        if event.type in (xlib.KeyPress, xlib.KeyRelease):
            for call in self._x11_keyboard.read(event):
                self.dispatch_event(*call)
            return
        if event.type == xlib.SelectionRequest:
            x11_clipboard.answer(event.xselectionrequest, self._copied)
            return
        if event.type == xlib.FocusOut:
            self._x11_keyboard.forget()
        to_pyglet(event)

    def _create_projection(self) -> None:
        """Nothing is drawn with that shader, and compiling it would hold up the first frame."""

    def _event_drag_enter(self, event: Any) -> None:
        """pyglet can read a source's types only from the list that four or more need."""
        source, flags, *types = event.xclient.data.l
        if flags & _HAS_TYPE_LIST:
            super()._event_drag_enter(event)
            return
        files = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> _VERSION_SHIFT
        self._xdnd_format = files if files in types else None

    def _event_drag_drop(self, event: Any) -> None:
        """pyglet fails on a drop that is no file. We refused it, so no answer is awaited."""
        if self._xdnd_format:
            super()._event_drag_drop(event)


@contextmanager
def _no_compose_table() -> Iterator[None]:
    """Xlib is slow to read it for pyglet's input method, which `X11Keyboard` replaces."""
    chosen = os.environ.get("XCOMPOSEFILE")
    os.environ["XCOMPOSEFILE"] = os.devnull
    try:
        yield
    finally:
        del os.environ["XCOMPOSEFILE"]
        if chosen is not None:
            os.environ["XCOMPOSEFILE"] = chosen
