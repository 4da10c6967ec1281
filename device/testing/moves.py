"""Random input, aimed so that it gets past the first screen."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from ..core import events, silk
from ..core.events import KEY_NAMES, Event, KeyDown, KeyUp, PenDown, PenMove, PenUp
from ..core.geometry import DISPLAY, Rect
from ..core.random import Random
from ..core.ticks import TICKS_PER_SECOND
from ..system.app_set import LAUNCHER, PREFS
from ..ui.widget import Node

Step = Event | int | Literal["power cycle"]  # A number is that many ticks to wait.
Move = list[Step]

_ANY_KEY = sorted(KEY_NAMES - {"power"})
_COMMON_KEYS = (
    *("left", "right", "up", "down", "space") * 3,
    *("enter", "escape", "tab", "backspace", "scroll_up", "scroll_down"),
)
_TEXTS = ("a", "Zoë", "7", "42", " ", "Anne-Marie Müller", "{x} %s '; --", "漢字🙂", "W" * 70, "\n")
_PASSIVE_ROLES = ("label", "figure", "title")


class Gremlin:
    """Prefers what it has tried least on each screen, and so works its way into all of them."""

    def __init__(self, app_id: str, random: Random) -> None:
        self._app_id = app_id
        self._random = random
        self._tried: Counter[tuple[str, str, str]] = Counter()
        self._kinds = [
            *[self._tap_node] * 36,
            *[self._press] * 20,
            *[self._wait] * 12,
            *[self._menu] * 6,
            *[self._drag, self._type, self._mash] * 5,
            *[self._tap_anywhere, self._hold_key] * 2,
            *(self._shortcut, self._disturb),
        ]

    def move(self, front: str, screen: str, nodes: Sequence[Node]) -> Move:
        """What to do next, given the app in front, the name of its screen, and what that shows."""
        if not nodes or (front != self._app_id and self._chance(3)):
            return [events.Launch(self._app_id)]
        in_list = any(node.role in ("menuitem", "option") for node in nodes)
        kind = (
            self._tap_node if in_list and not self._chance(4) else self._random.choice(self._kinds)
        )
        return kind(screen, nodes)

    def _tap_node(self, screen: str, nodes: Sequence[Node]) -> Move:
        live = [node for node in nodes if node.enabled and node.role not in _PASSIVE_ROLES] or nodes
        candidates = [self._random.choice(live) for _draw in range(2)]
        node = min(candidates, key=lambda node: self._tried[screen, node.role, node.label])
        self._tried[screen, node.role, node.label] += 1
        rect = self._random.choice([node.rect, *node.parts.values()])
        held = [self._random.below(TICKS_PER_SECOND)] if self._chance(10) else []
        return [PenDown(*self._point(rect)), *held, PenUp()]

    def _tap_anywhere(self, screen: str, nodes: Sequence[Node]) -> Move:
        return [PenDown(*self._point(DISPLAY)), PenUp()]

    def _drag(self, screen: str, nodes: Sequence[Node]) -> Move:
        area = silk.WRITING if self._chance(5) else self._random.choice(nodes).rect
        x, y = self._point(area)
        move: Move = [PenDown(x, y)]
        for _step in range(1 + self._random.below(4)):
            x, y = self._point(Rect(x, y, 1, 1).inset(-30))
            move.append(PenMove(x, y))
        return move if self._chance(10) else [*move, PenUp()]

    def _press(self, screen: str, nodes: Sequence[Node]) -> Move:
        return _pressed(self._key())

    def _mash(self, screen: str, nodes: Sequence[Node]) -> Move:
        """One key again and again, which is how many games come to an end."""
        return [*_pressed(self._key()), self._random.below(10)] * (2 + self._random.below(6))

    def _hold_key(self, screen: str, nodes: Sequence[Node]) -> Move:
        key = self._key()
        return [
            KeyDown(key),
            self._random.below(TICKS_PER_SECOND),
            *_pressed(self._key()),
            KeyUp(key),
        ]

    def _shortcut(self, screen: str, nodes: Sequence[Node]) -> Move:
        return [KeyDown("lctrl"), *_pressed(self._random.choice(_ANY_KEY)), KeyUp("lctrl")]

    def _menu(self, screen: str, nodes: Sequence[Node]) -> Move:
        return _pressed("menu")

    def _type(self, screen: str, nodes: Sequence[Node]) -> Move:
        kind = events.Pasted if self._chance(6) else events.Typed
        return [kind(self._random.choice(_TEXTS))]

    def _wait(self, screen: str, nodes: Sequence[Node]) -> Move:
        longest = 10 * TICKS_PER_SECOND if self._chance(20) else 2 * TICKS_PER_SECOND
        return [1 + self._random.below(self._random.choice((10, longest)))]

    def _disturb(self, screen: str, nodes: Sequence[Node]) -> Move:
        disturbances: list[Move] = [
            [events.Blur()],
            [events.Wheel(self._random.below(7) - 3)],
            [events.Launch(LAUNCHER)],
            [events.Launch(PREFS)],
            _pressed("power") * 2,
            ["power cycle"],
        ]
        return self._random.choice(disturbances)

    def _key(self) -> str:
        return self._random.choice(_ANY_KEY if self._chance(4) else _COMMON_KEYS)

    def _point(self, rect: Rect) -> tuple[int, int]:
        below = self._random.below
        return rect.x + below(max(rect.width, 1)), rect.y + below(max(rect.height, 1))

    def _chance(self, one_in: int) -> bool:
        return self._random.below(one_in) == 0


def _pressed(key: str) -> Move:
    return [KeyDown(key), KeyUp(key)]
