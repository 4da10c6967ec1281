"""Opens the operating system's window."""

import sys

import pyglet
from pyglet.gl import Config
from pyglet.window import BaseWindow

from ....core.geometry import Rect, Size
from ....runtime.case.art.icon import paint_icon
from ....runtime.case.viewport import default_scale

TITLE = "Palmtop"
# The stencil is unused. Asking for it leaves pyglet a fifth of Mesa's 260 configurations to read.
_OPENGL = {"double_buffer": True, "major_version": 3, "minor_version": 3, "stencil_size": 8}


def open_window(scene: Rect, scale: int | None) -> BaseWindow:
    if sys.platform == "darwin":
        from .macos import MacWindow as Window
    elif sys.platform == "win32":
        from pyglet.window import Window
    else:
        from .x11 import X11Window as Window

    screen = pyglet.display.get_display().get_default_screen()
    scale = scale or default_scale(scene, Size(screen.width, screen.height))
    window: BaseWindow = Window(
        scene.width * scale,
        scene.height * scale,
        caption=TITLE,
        resizable=True,
        file_drops=True,
        vsync=False,  # Waiting for the monitor would hold up input; the device paces itself.
        config=Config(**_OPENGL),  # type: ignore[abstract]
    )
    window.set_minimum_size(scene.width, scene.height)
    return window


def set_icon(window: BaseWindow) -> None:
    # The Dock shows an icon far larger than a task bar does.
    pictures = [paint_icon(scale) for scale in ((8,) if sys.platform == "darwin" else (1, 2, 4))]
    if hasattr(window, "set_icon_pixels"):
        window.set_icon_pixels(pictures)
    else:
        window.set_icon(
            *(pyglet.image.ImageData(len(p), len(p), "RGBA", p[::-1].tobytes()) for p in pictures)
        )


def make_room(window: BaseWindow, scene: Rect, scale: int) -> None:
    """Enlarges a window that would show the scene at less than this scale, if the screen allows."""
    screen = window.screen
    scale = min(scale, default_scale(scene, Size(screen.width, screen.height)))
    width, height = window.get_size()
    if not window.fullscreen and (width < scene.width * scale or height < scene.height * scale):
        window.set_size(max(width, scene.width * scale), max(height, scene.height * scale))
    window.set_minimum_size(scene.width, scene.height)
