"""What a command tells the window."""

from collections.abc import Callable

import msgspec

from ....runtime.recording.player import Player
from ..sound.speaker import ThreadSpeaker
from ..storage.folder import DataFolder
from .clipboard import WindowClipboard


class WindowOptions(msgspec.Struct, frozen=True, kw_only=True):
    folder: DataFolder
    scale: int | None  # None makes the window as large as fits the screen.
    bare: bool
    speaker: ThreadSpeaker  # The one that the device plays on.
    player: Player | None = None  # If it plays a recording, nothing else reaches the device.
    clipboard: WindowClipboard = msgspec.field(default_factory=WindowClipboard)
    on_open: Callable[[], None] = lambda: None
    may_close: Callable[[], bool] = lambda: True  # Asked when the user closes the window.
