"""Plays samples through pyglet: on macOS and Windows, and on a Linux that has no OpenAL."""

import sys
import wave
from io import BytesIO
from threading import Thread

import numpy as np
from numpy.typing import NDArray

from ....runtime.synthesis import SAMPLE_RATE
from .output import NoSoundDeviceError, muted_stderr

# pyglet's list, less XAudio2: stopping a sound just as it ends deadlocks that driver.
_DRIVERS = ("directsound", "openal", "pulse", "silent")


def is_pyglet_thread(thread: Thread | None) -> bool:
    """Whether it is one that pyglet started, to feed the sound device."""
    return type(thread).__module__.startswith("pyglet.media")


class PygletOutput:
    def __init__(self) -> None:
        import pyglet

        pyglet.options.shadow_window = False
        pyglet.options.audio = _DRIVERS
        # Marks FFmpeg as absent. Looking for it takes longer than all the rest of pyglet.media.
        sys.modules.setdefault("pyglet.media.codecs.ffmpeg_lib", None)  # type: ignore[arg-type]
        with muted_stderr():
            import pyglet.media

        driver = type(pyglet.media.get_audio_driver()).__name__  # type: ignore[no-untyped-call]
        if driver == "SilentDriver":
            raise NoSoundDeviceError

        class Player(pyglet.media.Player):
            """Only `stop` tidies up. pyglet would, on threads where no failure is caught."""

            def on_eos(self) -> None:
                pass

            def __del__(self) -> None:
                pass

        self._new_player, self._load = Player, pyglet.media.load
        self._player: pyglet.media.Player | None = None

    def start(self, samples: NDArray[np.int16]) -> None:
        self._player = self._new_player()
        self._player.queue(self._load("sound.wav", _wav(samples), streaming=False))
        self._player.play()

    def stop(self) -> None:
        if player := self._player:
            self._player = None
            player.delete()

    rest = close = stop  # pyglet keeps its driver running, and closes it at exit.


def _wav(samples: NDArray[np.int16]) -> BytesIO:
    file = BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(samples.itemsize)
        writer.setframerate(SAMPLE_RATE)
        writer.writeframes(samples.tobytes())
    file.seek(0)
    return file
