"""What the user faces at one moment, kept so that a later moment can be compared with it."""

import re
from collections.abc import Hashable

from msgspec.structs import replace

from ..core.text import label_of
from .widget import Layout, PlacedWidget


class Scene:
    """Widgets are described afresh all the time, so this decides which are still the same."""

    def __init__(self, view: Hashable, layout: Layout, *, age: int, is_dialog: bool) -> None:
        self.view = view  # Tells this screen or overlay from any other.
        self.age = age  # The ticks since the view came to the top.
        self.is_dialog = is_dialog
        self.is_unasked = False  # It is a surprise, even if the user's own input uncovered it.
        self._layout = layout
        self._widgets = layout.widgets  # The layout lets them go once it is out of date.

    def control_at(self, x: int, y: int) -> PlacedWidget | None:
        """What a tap here would get. Ask before the device changes."""
        return self._layout.hit_test(*self._layout.aim(x, y))

    def is_new_at(self, x: int, y: int, earlier: "Scene") -> bool:
        """Whether a tap here would get something that the earlier scene did not have here."""
        if self.view != earlier.view:
            return True
        if (new := self.control_at(x, y)) is None:
            return False
        return not any(
            _is_same(old, new) and earlier._namesakes(old) <= self._namesakes(new)
            for old in earlier._widgets
        )

    def _namesakes(self, placed: PlacedWidget) -> int:
        """Once there are fewer, one has gone, and the next may have moved up into its place."""
        if not placed.widget.is_known_by_label:
            return 0
        name = placed.widget.role, placed.row, _wording(placed)
        return sum((p.widget.role, p.row, _wording(p)) == name for p in self._widgets)


def _is_same(old: PlacedWidget, new: PlacedWidget) -> bool:
    was, now = old.widget, new.widget
    if (was.role, old.row) != (now.role, new.row) or not old.rect.overlaps(new.rect):
        return False
    has_same_action = now.role == "button" and now.action is not None and now.action == was.action
    return not now.is_known_by_label or has_same_action or _wording(old) == _wording(new)


def _wording(placed: PlacedWidget) -> str:
    """The label without its figures, since "2 cups" is still the button that read "1 cup"."""
    return re.sub(r"-?\d+", "", singular_label(placed))


def singular_label(placed: PlacedWidget) -> str:
    label = placed.widget.label
    return label_of(label if isinstance(label, str) else replace(label, number=1))
