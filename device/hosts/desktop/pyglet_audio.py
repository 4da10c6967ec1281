"""Plays samples through pyglet's audio. Any call may raise, or never return."""

import os
import sys
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import CFUNCTYPE, c_void_p, cast, string_at
from io import BytesIO
from threading import Thread
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...runtime.synthesis import SAMPLE_RATE

# pyglet's list, less XAudio2: stopping a sound just as it ends deadlocks that driver.
_DRIVERS = ("directsound", "openal", "pulse", "silent")
_STDERR = 2
_ALC_FULL_DEVICE_NAME = 0x1013


class NoSoundDeviceError(Exception):
    pass


def is_pyglet_thread(thread: Thread | None) -> bool:
    """Whether it is one that pyglet started, to feed the sound device."""
    return type(thread).__module__.startswith("pyglet.media")


class AudioOutput:
    def __init__(self) -> None:
        import pyglet

        pyglet.options.shadow_window = False
        pyglet.options.audio = _DRIVERS
        # Marks FFmpeg as absent. Looking for it takes longer than all the rest of pyglet.media.
        sys.modules.setdefault("pyglet.media.codecs.ffmpeg_lib", None)  # type: ignore[arg-type]
        with _muted_stderr():
            import pyglet.media

        driver = type(pyglet.media.get_audio_driver()).__name__  # type: ignore[no-untyped-call]
        if driver == "SilentDriver":
            raise NoSoundDeviceError("no sound device was found")

        class Player(pyglet.media.Player):
            """Only `stop` tidies up. pyglet would, on threads where no failure is caught."""

            def on_eos(self) -> None:
                pass

            def __del__(self) -> None:
                pass

        self._new_player, self._load = Player, pyglet.media.load
        self._player: pyglet.media.Player | None = None
        self._pause_mixer, self._resume_mixer = _mixer_switches(driver)

    def start(self, samples: NDArray[np.int16]) -> None:
        self._resume_mixer()
        self._player = self._new_player()
        self._player.queue(self._load("sound.wav", _wav(samples), streaming=False))
        self._player.play()

    def stop(self) -> None:
        if player := self._player:
            self._player = None
            player.delete()

    def rest(self) -> None:
        self.stop()
        self._pause_mixer()


def _mixer_switches(driver: str) -> tuple[Callable[[], Any], Callable[[], Any]]:
    """OpenAL mixes silence at nearly 1% of a core unless it is paused, which pyglet cannot do."""
    if driver == "OpenALDriver":
        from pyglet.media.drivers.openal import lib_alc as alc

        device = alc.alcGetContextsDevice(alc.alcGetCurrentContext())
        # Apple's OpenAL cannot pause, and asking it for the name leaves an error pending.
        # The device that records to a file overwrites its own header when it resumes.
        if (
            ord(alc.alcIsExtensionPresent(device, b"ALC_SOFT_pause_device"))
            and string_at(alc.alcGetString(device, _ALC_FULL_DEVICE_NAME)) != b"Wave File Writer"
        ):
            pause, resume = (
                cast(alc.alcGetProcAddress(device, name), CFUNCTYPE(None, c_void_p))
                for name in (b"alcDevicePauseSOFT", b"alcDeviceResumeSOFT")
            )
            return lambda: pause(device), lambda: resume(device)
    return lambda: None, lambda: None


def _wav(samples: NDArray[np.int16]) -> BytesIO:
    file = BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(samples.itemsize)
        writer.setframerate(SAMPLE_RATE)
        writer.writeframes(samples.tobytes())
    file.seek(0)
    return file


@contextmanager
def _muted_stderr() -> Iterator[None]:
    """Native sound libraries complain at length, past Python, about each device that they miss."""
    original = os.dup(_STDERR)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STDERR)
    try:
        yield
    finally:
        os.dup2(original, _STDERR)
        os.close(original)
        os.close(nowhere)
