"""One view in the form stack, with its focus, cursors and scroll positions."""

from collections.abc import Callable, Hashable, Mapping

from ..core.geometry import Rect
from ..core.text import label_of
from .widget import Layout, PlacedWidget, Stored, View, WidgetContext, WidgetMemory


class Layer:
    def __init__(
        self,
        describe: Callable[[], View],
        context: WidgetContext,
        parent: "Layer | None" = None,
        *,
        shares_memory: bool = False,
        positions: Mapping[str, int] = {},
    ) -> None:
        self.parent = parent  # This layer closes when its parent does.
        self._shares_with = parent if shares_memory else None
        self._stored: Stored = self._shares_with._stored if self._shares_with else {}
        self.positions = dict(positions)  # The scroll positions and cursors that are saved.
        self._stored.update(positions.items())
        self._describe = describe
        self._context = context
        self._layout: Layout | None = None
        self._focus: tuple[Hashable, Rect] | None = None
        self._granted_focus: Hashable = None  # What the app last asked for, and got.

    @property
    def layout(self) -> Layout:
        """The view's current layout, which is made when it is first needed."""
        if self._layout is None:
            view = self._describe()
            if not isinstance(view, View):
                raise TypeError(f"form() must return a Form or a Dialog, not {view!r}")
            adjusted = self._shares_with.layout.memory.adjusted if self._shares_with else {}
            memory = WidgetMemory(self._stored, adjusted)
            self._layout = Layout(view, self._context.session.translator(), memory, self._context)
        return self._layout

    def commit(self) -> None:
        """Stores the cursors and scroll positions that the layout shows."""
        memory = self.layout.memory
        if self._shares_with:
            self._shares_with.commit()
        memory.commit()
        self.positions = {
            key: value
            for key, default in self.layout.positions.items()
            if (value := memory.get(key, default)) != default
        }
        asked = self._asked_focus()
        if asked is None or asked.key != self._granted_focus:
            self._focus = self._focus if asked is None else (asked.key, asked.rect)
            self._granted_focus = asked and asked.key

    def invalidate(self) -> None:
        if self._layout:
            self._layout.widgets = []  # Each refers back to it, and a game makes many a second.
        self._layout = None

    @property
    def focus(self) -> PlacedWidget | None:
        """A field has the focus from the start; other widgets only once keys are used."""
        layout = self.layout
        if (asked := self._asked_focus()) and asked.key != self._granted_focus:
            return asked
        if self._focus is None:
            fields = (placed for placed in layout.widgets if placed.widget.takes_text)
            return layout.find(layout.first_focus) or next(fields, None)
        key, rect = self._focus
        widgets = layout.focusable()
        if same := next((placed for placed in widgets if placed.key == key), None):
            return same
        # If the focused widget is gone or has a new label, the one in its place gets the focus.
        # A field never gets it that way, or typing would go into the wrong one.
        in_its_place = (placed for placed in widgets if placed.rect.contains(*rect.center))
        return next((placed for placed in in_its_place if not placed.widget.takes_text), None)

    @focus.setter
    def focus(self, placed: PlacedWidget | None) -> None:
        self._focus = None if placed is None else (placed.key, placed.rect)

    @property
    def field(self) -> PlacedWidget | None:
        """The focused widget, if it takes text."""
        return focus if (focus := self.focus) and focus.widget.takes_text else None

    def _asked_focus(self) -> PlacedWidget | None:
        if (wanted := self.layout.view.focus) is None:
            return None
        # Layout may have placed a copy, so failing the widget itself its name must do.
        name, widgets = (wanted.role, label_of(wanted.label)), self.layout.focusable()
        namesakes = (p for p in widgets if (p.widget.role, label_of(p.widget.label)) == name)
        return next((p for p in widgets if p.widget is wanted), None) or next(namesakes, None)
