"""What each cache in memory buys: the time of an action without it, against the time with it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import cycle
from statistics import median
from typing import Any
from unittest.mock import patch

import click

from device import Canvas
from device.graphics import font
from device.system.app_set import PACKAGE_PREFIX
from device.testing import Driver

from .crowded import SENTENCE, time_events
from .keyboard_player import APPS, marathon
from .reporting import table

Switch = Callable[[], AbstractContextManager[object]]


@click.command()
@click.option("--rounds", type=click.IntRange(min=1), default=25, help="Pairs for each figure.")
def command(rounds: int) -> None:
    """Each cache that an everyday action uses, with the action that gains most from it."""
    best: dict[str, tuple[float, str]] = {}
    for title, pda, action in _actions():
        for name, switched_off in _switches(partial(time_events, pda, action)).items():
            ratios = []
            for _round in range(rounds):
                with switched_off():
                    without = time_events(pda, action, action)
                time_events(pda, action, action)  # Fills the cache again.
                ratios.append(without / time_events(pda, action, action))
            best[name] = max(best.get(name, (0, "")), (median(ratios), title))
    ranked = sorted(best.items(), key=lambda item: item[1], reverse=True)
    rows = [[f"`{name}`", title, f"{ratio:.2f} times"] for name, (ratio, title) in ranked]
    click.echo(table(["Cache", "Action", "Time without it"], rows))


def _actions() -> Iterator[tuple[str, Driver, Callable[[], None]]]:
    """Two of an action leave the device much as they found it."""
    for shades in "16", "2":
        with marathon() as pda:
            pda.launch("prefs")
            pda.choose("Shades", shades)
            pda.launch("tetris")
            pda.tap("Resume")
            pda.wait(3)
            pda.press("f1")
            pda.tap("Yes")
            if "Resume" in [node.label for node in pda.nodes()]:
                pda.tap("Resume")
                pda.wait(3)
            yield (
                f"Move an aided stone, {shades} shades",
                pda,
                _keys(pda, "left", "right"),
            )
    with Driver(APPS / "grouper", APPS / "memo") as pda:
        yield "Move the focus in the launcher", pda, _keys(pda, "right", "left")
        pda.launch("grouper")
        pda.tap("Deal!")
        yield "Move the focus in Grouper", pda, _keys(pda, "right", "left")
        pda.launch("memo")
        pda.tap("New")
        pda.type(" ".join(map(SENTENCE.format, range(100))))
        yield "Type in a memo", pda, partial(pda.type, "a")


def _keys(pda: Driver, *keys: str) -> Callable[[], None]:
    in_turn = cycle(keys)
    return lambda: pda.press(next(in_turn))


def _switches(act: Callable[[], object]) -> dict[str, Switch]:
    """How to switch off each cache that the action uses."""
    act(), act()
    hits = {cache: cache.cache_info().hits for _names, _name, cache in _cached_functions()}
    act(), act()
    switches: dict[str, Switch] = {
        f"{cache.__module__.partition('.')[2]}.{cache.__name__}": partial(_bypassed, cache)
        for cache, before in hits.items()
        if cache.cache_info().hits > before
    }
    switches["Canvas.cached"] = partial(patch.object, Canvas, "cached", lambda c, _k, draw: draw(c))
    switches["graphics.font._Cache"] = partial(
        patch.object, font._Cache, "__getitem__", lambda self, key: self._compute(key)
    )
    return switches


def _cached_functions() -> Iterator[tuple[dict[str, Any], str, Any]]:
    for module in list(sys.modules.values()):
        if module.__name__.startswith(("device.", PACKAGE_PREFIX)):
            for name, value in vars(module).items():
                if hasattr(value, "cache_info"):
                    yield vars(module), name, value


@contextmanager
def _bypassed(cache: Any) -> Iterator[None]:
    with ExitStack() as stack:
        for names, name, value in list(_cached_functions()):
            if value is cache:
                stack.callback(names.__setitem__, name, cache)
                names[name] = cache.__wrapped__
        yield
