"""Palmtop's real window beside Pyxel's, each given the same input and measured from outside."""

import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from apps.tetris.play.layout import HANDY_BUTTON, SIDE_BUTTON
from device.core.geometry import DISPLAY, Rect
from device.runtime.case.geometry import CASE
from device.testing import Driver

from .desktop import COLOURS, Desktop, Point, Program
from .keyboard_player import APPS, KEYS_PER_SECOND, SEED, keys_for_stone, marathon
from .reporting import progress, table, verdict

_STONES_BY_KEYS, _STONES_BY_CLICK = 7, 10
_STARTS_PER_ROUND = 3
_STILL_SECONDS = 2
_SOUND_END_SECONDS = 1.5  # for the last sound to end and the audio device to close
_FAST_KEY_SECONDS = 0.03
# A random wait before each click keeps the clicks out of step with any frame rate.
_AIMING_SECONDS = 0.1, 0.2


class Measure(NamedTuple):
    title: str
    unit: str
    target: float


_STILL = Measure("CPU with a still screen", "{:.2%}", 0.007)
_PLAY = Measure("CPU while Tetris is played", "{:.1%}", 0.35)
_CLICK = Measure("Click to changed pixel", "{:.1f} ms", 0.39)
_MEMORY = Measure("Peak memory", "{:.0f} MB", 1.12)
_START = Measure("Time to the first frame", "{:.0f} ms", 2.8)

_PROGRAMS = _PYXEL, _PALMTOP = "Pyxel", "Palmtop"


class Script(NamedTuple):
    """A game worked out on a device with no window: each stone's keys, and the lines they clear."""

    start: Point
    stones: list[list[str]]
    lines: object


@click.command()
@click.option("--rounds", type=click.IntRange(min=1), default=3, help="Games in each window.")
def command(rounds: int) -> None:
    """CPU, latency, memory and start-up of the window, beside Pyxel."""
    if find_spec("pyxel") is None:
        raise click.ClickException("Pyxel is missing. Use `python3 tools/dev.py bench`.")
    script = _plan_game()
    samples: dict[tuple[str, Measure], list[float]] = defaultdict(list)
    with Desktop() as screen, tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch)
        for name in _PROGRAMS:
            with _opened(screen, name, data):
                pass  # Fills the caches.
        for name in progress(_PROGRAMS * rounds * _STARTS_PER_ROUND, "Starting"):
            with _opened(screen, name, data) as program:
                samples[name, _START].append(program.seconds_to_first_frame * 1000)
        for name in progress(_PROGRAMS * rounds, "Playing"):
            with tempfile.TemporaryDirectory() as fresh:
                with _opened(screen, name, Path(fresh)) as program:
                    for measure, value in _play(program, script):
                        samples[name, measure].append(value)
                if name != _PYXEL:
                    _check_played(script, Path(fresh))
    rows = []
    for measure in (_STILL, _PLAY, _CLICK, _MEMORY, _START):
        peer, ours = (median(samples[name, measure]) for name in _PROGRAMS)
        show, ratio = measure.unit.format, ours / peer
        target = verdict(f"{measure.target:g} or less", met=ratio <= measure.target)
        rows.append([measure.title, show(peer), show(ours), f"{ratio:#.3g}", target])
    click.echo(table(["Measure", *_PROGRAMS, "Ratio", "Target"], rows))


def _plan_game() -> Script:
    with Driver(APPS / "tetris") as pda:
        pda.launch("tetris")
        start = pda.node("Marathon").rect.center
    stones: list[list[str]] = [[] for _stone in range(_STONES_BY_KEYS + _STONES_BY_CLICK)]
    with marathon() as pda:
        for keys in stones:
            for key in keys_for_stone(pda):
                pda.press(key)
                keys.append(key)
        return Script(start, stones, pda.node("Lines").value)


@contextmanager
def _opened(screen: Desktop, name: str, data: Path) -> Iterator[Program]:
    if name == _PYXEL:
        arguments, scene = ["-m", f"{__package__}.pyxel_tetris", *map(str, COLOURS)], DISPLAY
    else:
        options = ["--loopback", f"--seed={SEED}", f"--data={data}"]
        arguments, scene = ["-m", "device", "run", "tetris", *options], CASE
    with screen.open(arguments, scene) as program:
        yield program


def _play(program: Program, script: Script) -> Iterator[tuple[Measure, float]]:
    _tap(program, script.start)
    keys = [key for stone in script.stones[:_STONES_BY_KEYS] for key in stone]
    yield _PLAY, program.cpu_share(lambda: program.press(keys, 1 / KEYS_PER_SECOND))

    program.point_at(HANDY_BUTTON.center)
    for *steering, _drop in script.stones[_STONES_BY_KEYS:]:
        program.press(steering, _FAST_KEY_SECONDS)
        time.sleep(random.uniform(*_AIMING_SECONDS))
        yield _CLICK, program.time_click(watched=_blank_pixel_of(HANDY_BUTTON)) * 1000

    _tap(program, SIDE_BUTTON.center)
    time.sleep(_SOUND_END_SECONDS)
    yield _STILL, program.cpu_share(lambda: time.sleep(_STILL_SECONDS))
    yield _MEMORY, program.peak_bytes() / 1e6


def _tap(program: Program, point: Point) -> None:
    program.point_at(point)
    time.sleep(max(_AIMING_SECONDS))
    program.click()
    time.sleep(max(_AIMING_SECONDS))


def _blank_pixel_of(button: Rect) -> Point:
    """A pixel of the button that its label does not cover."""
    return button.x + 4, button.y + 3


def _check_played(script: Script, data: Path) -> None:
    """Fails if the window missed some input, since its figures would then be too good."""
    with Driver(APPS / "tetris", data=data) as pda:
        pda.launch("tetris")
        if (lines := pda.node("Lines").value) != script.lines:
            raise click.ClickException(f"The window cleared {lines} lines, not {script.lines}.")
