"""Hands the page what it should show and play, and only what has changed."""

import numpy as np

from ....graphics.shades import Pixels
from ....runtime.case.lcd import UNPOWERED, palette
from ....runtime.loop import Runtime
from ....runtime.memory.small_ports import MemorySpeaker
from ....runtime.synthesis import SAMPLE_RATE, synthesize
from .accessibility import NodeChanges
from .page import Page

_PALETTES = {lit: np.insert(palette(lit), 3, 255, axis=1).tobytes() for lit in (False, True)}


class Presenter:
    def __init__(self, page: Page, runtime: Runtime, speaker: MemorySpeaker) -> None:
        self._page = page
        self._runtime = runtime
        self._speaker = speaker
        self._nodes = NodeChanges()
        self._frame: Pixels | None = None
        self._shown: dict[str, object] = {}

    def update(self, pressed: frozenset[str]) -> None:
        page, runtime = self._page, self._runtime
        lit = runtime.awake and runtime.backlight
        frame = runtime.frame() if runtime.awake else UNPOWERED
        if frame is not self._frame:
            self._frame = frame
            if self._is_new("frame", picture := _PALETTES[lit] + frame.tobytes()):
                page.show_frame(picture)
            if changes := self._nodes.json(runtime.spoken_nodes()):
                page.show_nodes(changes)
        states = [*sorted(pressed), *["lit"] * lit, *["asleep"] * (not runtime.awake)]
        if self._is_new("case", states):
            page.show_case(states)
        if self._is_new("ink", ink := list(runtime.ink)):
            page.show_ink(" ".join(f"{x + 0.5},{y + 0.5}" for x, y in ink[:1] + ink))
        if self._is_new("language", language := runtime.machine.preferences.language):
            page.set_language(language)
        for sound in self._speaker.take()[-1:]:
            page.play(synthesize(sound.tones, sound.volume).tobytes(), SAMPLE_RATE)

    def _is_new(self, name: str, value: object) -> bool:
        is_new, self._shown[name] = self._shown.get(name) != value, value
        return is_new
