"""Turns tones into the samples of a square wave."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..core.sound import Tone, Volume

SAMPLE_RATE = 44_100

# Steps of about 8 dB. A square wave is loud, so even the highest stays well under full scale.
_AMPLITUDES = {Volume.OFF: 0, Volume.LOW: 1200, Volume.MEDIUM: 3000, Volume.HIGH: 7500}
_FADE_SAMPLES = SAMPLE_RATE // 1000


def synthesize(tones: Sequence[Tone], volume: Volume) -> NDArray[np.int16]:
    """Mono samples of the tones, one after another."""
    waves = [_square_wave(tone) * _AMPLITUDES[volume] for tone in tones]
    return np.concatenate([[], *waves]).astype(np.int16)


def _square_wave(tone: Tone) -> NDArray[np.float64]:
    position = np.arange(SAMPLE_RATE * tone.ms // 1000)
    if tone.hz == 0:
        return np.zeros(len(position))
    step = tone.hz / SAMPLE_RATE
    # Each sample is the slope of a triangle wave, which is the square's mean over that sample.
    # Edges that fall between samples then keep high notes from sounding gritty.
    triangle = np.abs(np.arange(len(position) + 1) * step % 1 - 0.5)
    square = np.diff(triangle) / step
    # The fade keeps repeated notes apart, and their ends from popping.
    return square * np.minimum(1, np.minimum(position, position[::-1]) / _FADE_SAMPLES)
