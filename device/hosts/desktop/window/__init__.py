"""The emulator window. Importing this package needs no display and does not load pyglet."""

from .options import WindowOptions
from .startup import show

__all__ = ["WindowOptions", "show"]
