"""Opens the window, or says what this computer lacks for one."""

import os
import sys
from contextlib import ExitStack, suppress
from ctypes import util
from threading import Event
from typing import TYPE_CHECKING

from ....core.errors import PalmtopError
from ....core.geometry import DISPLAY
from ....runtime.case.geometry import CASE
from ....runtime.loop import Runtime
from .options import WindowOptions
from .signals import on_interrupt

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

# Each library that pyglet loads on Linux, with its package on Debian and on Fedora.
_LIBRARIES = {
    "X11": ("libx11-6", "libX11"),
    "Xext": ("libxext6", "libXext"),
    "Xrender": ("libxrender1", "libXrender"),
    "GL": ("libgl1", "mesa-libGL"),
}
# pyglet would run ldconfig once for each of these. Their versions have not changed in decades.
_VERSIONS = {"X11": 6, "Xext": 6, "Xrender": 1, "GL": 1, "Xrandr": 2, "Xinerama": 1, "Xxf86vm": 1}


def show(runtime: Runtime, options: WindowOptions) -> None:
    """Returns when the window is closed, or on Ctrl-C or SIGTERM."""
    interrupted = Event()
    with suppress(KeyboardInterrupt), ExitStack() as cleanup:
        with on_interrupt(interrupted.set):
            window = _open(options)
            cleanup.callback(window.close)

            from .controller import WindowController

            options.clipboard.attach(window)
            options.on_open()
            controller = WindowController(runtime, window, options)
        if not interrupted.is_set():
            controller.run()


def _prepare_pyglet() -> None:
    import pyglet

    pyglet.options.shadow_window = False  # Or importing pyglet.window would open a window.
    pyglet.options.debug_gl = False  # Or every call would be followed by a check.
    if sys.platform == "linux":
        from pyglet.lib import loader

        search = loader.find_library
        loader.find_library = lambda name: (  # type: ignore[method-assign, assignment]
            f"lib{name}.so.{_VERSIONS[name]}" if name in _VERSIONS else search(name)
        )


def _open(options: WindowOptions) -> "BaseWindow":
    _prepare_pyglet()
    try:
        from .native import open_window

        return open_window(DISPLAY if options.bare else CASE, options.scale)
    except Exception as error:
        if (message := _diagnose(error)) is None:
            raise
        raise PalmtopError(message) from error


def _diagnose(error: Exception) -> str | None:
    """All that is missing and how to get it, or None for a fault that is not the computer's."""
    # Going by name, because the modules that define these may be the ones that failed to import.
    kind = type(error).__name__
    linux = sys.platform == "linux"
    display = os.environ.get("DISPLAY")
    findings = []
    if linux and (missing := [name for name in _LIBRARIES if not util.find_library(name)]):
        debian, fedora = zip(*(_LIBRARIES[name] for name in missing), strict=True)
        findings.append(
            f"This computer lacks {', '.join(f'lib{name}' for name in missing)}: "
            f"run `sudo apt install {' '.join(debian)}` on Debian or Ubuntu, "
            f"or `sudo dnf install {' '.join(fedora)}` on Fedora."
        )
    if kind == "NoSuchDisplayException" or (linux and not display):
        cause = f"The display {display} does not answer" if display else "There is no display"
        findings.append(
            f"{cause}: run Palmtop on a desktop with X11 or XWayland, or connect with `ssh -X`."
        )
    if kind in ("NoSuchConfigException", "ContextException", "MissingFunctionException"):
        remedy = "update the graphics driver"
        if linux:
            remedy += (
                ", or install Mesa (`sudo apt install libgl1-mesa-dri` on Debian or Ubuntu) "
                "and set LIBGL_ALWAYS_SOFTWARE=1"
            )
        findings.append(f"The display does not offer OpenGL 3.3: {remedy}.")
    return " ".join(["Cannot open the window.", *findings]) if findings else None
