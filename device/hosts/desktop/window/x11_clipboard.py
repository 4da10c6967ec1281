"""X's clipboard, where one program owns the text and the others ask it.

pyglet's own code cuts short a text that is not ASCII, cannot read a long one, and waits for ever
on an owner that does not answer.
"""

import select
import time
from ctypes import POINTER, byref, c_int, c_ubyte, c_ulong, cast, string_at
from typing import Any

from pyglet.libs.x11 import xlib

from ....core.events import LONGEST_PASTE

_TIMEOUT_SECONDS = 1.0
_MOST_BYTES = 4 * LONGEST_PASTE
_XA_ATOM = 4
_TEXT_TARGETS = b"UTF8_STRING", b"text/plain;charset=utf-8"


def take_ownership(display: Any, window: int) -> None:
    xlib.XSetSelectionOwner(display, _atom(display, b"CLIPBOARD"), window, xlib.CurrentTime)


def owner(display: Any) -> int:
    return int(xlib.XGetSelectionOwner(display, _atom(display, b"CLIPBOARD")))


def answer(request: Any, text: str) -> None:
    """Hands the text to the program that sent this SelectionRequest."""
    display, answer = request.display, xlib.XEvent()
    targets = [_atom(display, name) for name in (b"TARGETS", *_TEXT_TARGETS)]
    if request.target == targets[0]:
        _put(request, _XA_ATOM, 32, (xlib.Atom * len(targets))(*targets))
    elif request.target in targets:
        data = text.encode()
        _put(request, request.target, 8, (c_ubyte * len(data)).from_buffer_copy(data))
    answer.xselection.type = xlib.SelectionNotify
    answer.xselection.requestor, answer.xselection.time = request.requestor, request.time
    answer.xselection.selection, answer.xselection.target = request.selection, request.target
    answer.xselection.property = request.property if request.target in targets else 0
    xlib.XSendEvent(display, request.requestor, False, 0, byref(answer))
    xlib.XFlush(display)


def read() -> str:
    """Another program's text, or "" if it gives none in time."""
    # A connection of its own, so that waiting neither takes nor runs the window's events.
    if not (display := xlib.XOpenDisplay(None)):
        return ""
    try:
        return _transfer(display).decode(errors="replace")
    except TimeoutError:
        return ""
    finally:
        xlib.XCloseDisplay(display)


def _transfer(display: Any) -> bytes:
    deadline, clipboard = time.monotonic() + _TIMEOUT_SECONDS, _atom(display, b"CLIPBOARD")
    root = xlib.XDefaultRootWindow(display)
    window = xlib.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0)
    xlib.XSelectInput(display, window, xlib.PropertyChangeMask)
    utf8 = _atom(display, _TEXT_TARGETS[0])
    xlib.XConvertSelection(display, clipboard, utf8, clipboard, window, xlib.CurrentTime)
    while _next_event(display, deadline).type != xlib.SelectionNotify:
        pass
    kind, data = _take(display, window, clipboard)
    if kind != _atom(display, b"INCR"):
        return data
    data = b""
    while True:  # A long text comes in pieces, of which the last is empty.
        event = _next_event(display, deadline)
        if event.type == xlib.PropertyNotify and event.xproperty.state == xlib.PropertyNewValue:
            if not (piece := _take(display, window, clipboard)[1]):
                return data
            data = (data + piece)[:_MOST_BYTES]


def _next_event(display: Any, deadline: float) -> Any:
    while not xlib.XPending(display):
        if (left := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        select.select([xlib.XConnectionNumber(display)], [], [], left)
    event = xlib.XEvent()
    xlib.XNextEvent(display, event)
    return event


def _take(display: Any, window: int, name: int) -> tuple[int, bytes]:
    """Reads a property's type and bytes, and deletes it, which asks the owner for more."""
    kind, count, data = xlib.Atom(), c_ulong(), POINTER(c_ubyte)()
    results = byref(kind), byref(c_int()), byref(count), byref(c_ulong()), data
    xlib.XGetWindowProperty(display, window, name, 0, 2**29, True, xlib.AnyPropertyType, *results)
    content = string_at(data, count.value) if data else b""
    xlib.XFree(data)
    return kind.value, content


def _put(request: Any, kind: int, bits: int, items: Any) -> None:
    place, data = (request.requestor, request.property), cast(items, POINTER(c_ubyte))
    xlib.XChangeProperty(
        request.display, *place, kind, bits, xlib.PropModeReplace, data, len(items)
    )


def _atom(display: Any, name: bytes) -> int:
    return int(xlib.XInternAtom(display, name, False))
