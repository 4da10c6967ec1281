"""Commands, and the menus that hold them."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import ParamSpec

from ..core.events import KEY_NAMES
from ..core.text import Words

Action = Callable[[], object]
P = ParamSpec("P")


@dataclass(slots=True)
class Command:
    """One action with its name. The same command can back a button and a menu item.

    A letter as `shortcut` works with Ctrl or after the command stroke; any other key, alone.
    """

    label: Words
    action: Action
    _: KW_ONLY
    enabled: bool = True
    shortcut: str | None = None

    def __post_init__(self) -> None:
        if not callable(self.action):
            raise TypeError("a Command needs a function: pass `self.roll`, not `self.roll()`")
        if self.shortcut is not None and self.shortcut not in KEY_NAMES:
            raise ValueError(f"the shortcut {self.shortcut!r} is no key name, such as 'n' or 'f1'")


class Menu:
    """A title in the menu bar, and the commands under it."""

    def __init__(self, title: Words, *commands: Command) -> None:
        self.title = title
        self.commands = commands


def closing(close: Action, action: Callable[P, object]) -> Callable[P, object]:
    """For an answer: the dialog, menu or list closes first, since the action may open another."""

    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        close()
        action(*args, **kwargs)

    return run


def is_letter(key_name: str) -> bool:
    return len(key_name) == 1 and key_name.isalpha()
