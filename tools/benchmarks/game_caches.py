"""What each of the apps' caches saves in a frame."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from time import thread_time
from typing import Any
from unittest.mock import patch

import click

from device import Canvas
from device.system.app_set import PACKAGE_PREFIX
from device.testing import Driver

_APPS = Path(__file__).parents[2] / "apps"


@click.command()
@click.option("--frames", type=click.IntRange(min=1), default=100, help="For each figure.")
def command(frames: int) -> None:
    """Time frames with each cache filled and emptied, in turn."""
    for scene, pda in _scenes():
        draw = partial(_draw_again, pda)
        draw()
        hits = {name: cache.cache_info().hits for name, cache in _caches().items()}
        draw()
        slower = {
            name: partial(_draw_after_clearing, pda, cache)
            for name, cache in _caches().items()
            if cache.cache_info().hits > hits[name]
        }
        if scene.startswith("Marathon"):
            slower["Canvas.cached"] = partial(_draw_without_canvas_cache, pda)
        for name, slow in slower.items():
            pairs = [(_milliseconds(draw), _milliseconds(slow)) for _frame in range(frames)]
            filled, emptied = map(median, zip(*pairs, strict=True))
            click.echo(f"{scene}: {name} saves {emptied - filled:.2f} of {emptied:.2f} ms")


def _scenes() -> Iterator[tuple[str, Driver]]:
    for shades in "16", "2":
        with Driver(_APPS / "tetris") as pda:
            pda.launch("prefs")
            pda.choose("Shades", shades)
            pda.launch("tetris")
            pda.tap("Marathon")
            pda.press("f1")
            pda.tap("Yes")
            if "Resume" in [node.label for node in pda.nodes()]:
                pda.tap("Resume")
                pda.wait(2)
            yield f"Marathon with the aid, {shades} shades", pda
    with Driver(_APPS / "grouper") as pda:
        pda.launch("grouper")
        pda.tap("Deal!")
        yield "Grouper", pda


def _caches() -> dict[str, Any]:
    return {
        f"{value.__module__.partition('.')[2]}.{name}": value
        for module in list(sys.modules.values())
        if module.__name__.startswith(PACKAGE_PREFIX)
        for name, value in vars(module).items()
        if hasattr(value, "cache_info")
    }


def _draw_again(pda: Driver) -> None:
    pda.press("lshift")  # It changes nothing, but any input makes the device draw.
    pda.frame()


def _draw_after_clearing(pda: Driver, cache: Any) -> None:
    cache.cache_clear()
    _draw_again(pda)


def _draw_without_canvas_cache(pda: Driver) -> None:
    with patch.object(Canvas, "cached", lambda canvas, _key, draw: draw(canvas)):
        _draw_again(pda)


def _milliseconds(work: Callable[[], None]) -> float:
    start = thread_time()
    work()
    return 1000 * (thread_time() - start)
