"""The stack of what is on screen for one app: its forms, and the toolkit's overlays above them."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol

from ..core.events import (
    Composed,
    Input,
    KeyDown,
    KeyUp,
    Pasted,
    PenDown,
    PenMove,
    PenUp,
    Typed,
    Wheel,
)
from ..core.sound import BEEP, Tone
from ..core.ticks import soonest
from ..graphics.canvas import Canvas
from ..graphics.pattern import Pattern
from . import navigation
from .alerts import Alert
from .command import Action
from .key_input import KeyInput
from .layer import Layer
from .menus import MenuBar
from .pen_input import PenInput
from .scene import Scene
from .text.edit_menu import menus_of
from .text.editor import Editor
from .text.keyboard import Keyboard
from .widget import DrawState, Modifiers, Services, View

_FOCUS_RING = Pattern("##.. #..# ..## .##.")

# By a screen's depth and class: where its lists and texts are scrolled to.
Positions = Mapping[str, Mapping[str, int]]


class ScreenSource(Services, Protocol):
    """What the form stack itself needs from the app's session."""

    def open_screens(self) -> Sequence[object]:
        """The open screens, bottom first. They are told apart by identity."""

    def describe(self, screen: object) -> View: ...
    def dismiss(self) -> None: ...
    def handwriting_chart(self, close: Action) -> Callable[[], View]: ...


class FormStack:
    def __init__(self, session: ScreenSource) -> None:
        self.session = session
        self._forms: list[tuple[object, Layer]] = []
        self._overlays: list[Layer] = []
        self._chart: Layer | None = None
        self._input_layer: Layer | None = None
        self._input_layer_since = 0
        self._pen = PenInput(session)
        self.resumed: Positions = {}  # For the screens that are open at the next refresh.
        self._keys = KeyInput(self._dismiss)

    @property
    def covered(self) -> bool:
        """Whether a menu, list, alert or keyboard lies over the app's screens."""
        return bool(self._overlays)

    @property
    def top(self) -> Layer:
        return self._overlays[-1] if self._overlays else self._forms[-1][1]

    @property
    def modifiers(self) -> Modifiers:
        return self._keys.modifiers

    @property
    def positions(self) -> Positions:
        """As of the last commit. The next launch sets `resumed` to them."""
        return {
            _screen_name(depth, screen): layer.positions
            for depth, (screen, layer) in enumerate(self._forms)
            if layer.positions
        }

    @property
    def field_state(self) -> tuple[object, object] | None:
        """Which field has the focus, and its text."""
        return (field.key, field.widget.value(field)) if (field := self.top.field) else None

    def refresh(self) -> None:
        """Call this whenever the state may have changed."""
        self._sync_layers()
        while self._input_layer is not self.top:
            self._input_layer, self._input_layer_since = self.top, self.session.ticks
            self._keys.release_all()
            self._pen.follow(self.top)
            self._sync_layers()

    @contextmanager
    def keeping_cursors(self) -> Iterator[None]:
        """If the block changes a field's text, and refreshes, the cursor stays with its words."""
        self.commit()
        fields = [
            (layer, placed.key, placed.widget.version(placed))
            for layer in self.visible_layers()
            for placed in layer.layout.widgets
            if isinstance(placed.widget, Editor)
        ]
        yield
        for layer, key, old in fields:
            placed = layer.layout.find(key) if layer in self._layers() else None
            if placed and isinstance(placed.widget, Editor):
                placed.widget.follow(old, placed)

    def handle(self, event: Input) -> bool:
        """Routes the event. Returns False only if it certainly changed nothing."""
        if not isinstance(event, KeyUp):
            self.commit()
        if isinstance(event, KeyDown | Typed | Composed | Pasted | Wheel):
            self._pen.stop_gliding()
        match event:
            case PenDown(x, y):
                self._pen.down(self.top, x, y)
            case PenMove(x, y):
                self._pen.move(x, y)
            case PenUp():
                self._pen.up()
            case KeyDown("menu"):
                self.open_menu()
            case KeyDown("keyboard"):
                self.open_keyboard()
            case KeyDown(name):
                self._keys.down(self.top, name)
            case KeyUp(name):
                return self._keys.up(name)
            case Typed() | Composed() | Pasted():
                return self._keys.insert(self.top, event)
            case Wheel(steps):
                navigation.scroll(self.top, lines=steps)
        return True

    def run_shortcut(self, letter: str) -> None:
        layout = self.top.layout
        # An open menu looks after its own shortcuts.
        if not (layout.view.key(letter, layout) or self._keys.run_shortcut(self.top, letter)):
            self.sound(BEEP)

    def release_input(self) -> None:
        self._pen.up(cancelled=True)
        self._keys.release_all()

    @property
    def wake_in(self) -> int | None:
        return soonest(self._pen.wake_in, self._keys.repeater.wake_in)

    def advance(self, ticks: int) -> None:
        self.commit()
        self._pen.advance(ticks)
        self._keys.repeater.advance(ticks)

    def open(self, describe: Callable[[], View], *, shares_memory: bool = False) -> None:
        """Opens an overlay that belongs to the top layer, and closes when that layer does."""
        self._overlays.append(Layer(describe, self, self.top, shares_memory=shares_memory))

    def show(self, describe: Callable[[], View]) -> Layer:
        """Opens an overlay that stays, whatever happens under it."""
        self._overlays.append(Layer(describe, self))
        return self.top

    def remove(self, overlay: Layer) -> None:
        """Closes this overlay, wherever it lies in the stack."""
        self._overlays = [layer for layer in self._overlays if layer is not overlay]

    def close(self) -> None:
        self._overlays.pop()

    def alert(self, alert: Alert) -> None:
        self.show(lambda: alert.dialog(self.close))
        self.sound(BEEP)

    def open_menu(self) -> None:
        """Opens the top form's menu, or closes the one that is open."""
        form = self.top
        if isinstance(form.layout.view, MenuBar):
            self.close()
        elif menus_of(form):
            self.open(lambda: MenuBar(menus_of(form)))

    def open_keyboard(self) -> None:
        """Opens the keyboard on the focused field, or closes the one that is open."""
        form = self.top
        fields = [placed for placed in form.layout.widgets if placed.widget.takes_text]
        if isinstance(form.layout.view, Keyboard):
            self.close()
        elif fields:
            field = form.focus = form.field or fields[0]
            self.open(
                lambda: Keyboard(form.layout.find(field.key) or field, self.close, self.open_chart),
                shares_memory=True,
            )
        else:
            self.sound(BEEP)

    def show_keyboard(self, *, digits: bool) -> None:
        """Opens the keyboard on its digits or its letters, or turns the open one to them."""
        if not isinstance(self.top.layout.view, Keyboard):
            self.open_keyboard()
        if isinstance(keyboard := self.top.layout.view, Keyboard):
            keyboard.turn_to(digits=digits)

    def open_chart(self) -> None:
        """Opens the chart of handwriting's strokes, or goes back to the one that is open."""
        if self._chart and self._chart in self._overlays:
            del self._overlays[self._overlays.index(self._chart) + 1 :]
        else:
            self.open(self.session.handwriting_chart(self.close))
            self._chart = self.top

    def sound(self, tone: Tone) -> None:
        self.session.system_sound(tone)

    def scene(self, subject: Hashable) -> Scene:
        """`subject` tells apart the matters that one overlay shows in turn."""
        layout, (screen, _layer) = self.top.layout, self._forms[-1]
        # An app may turn a page by opening a new screen of the same class.
        name = self.top if self.covered else _screen_name(len(self._forms), screen)
        is_main_or_game = len(self._layers()) == 1 or layout.view.on_key is not None
        return Scene(
            (self, name, subject),
            layout,
            age=self.session.ticks - self._input_layer_since,
            is_dialog=not (layout.view.opaque and is_main_or_game),
        )

    def visible_layers(self) -> list[Layer]:
        """The layers that can be seen, bottom first, each laid out."""
        visible: list[Layer] = []
        for layer in reversed(self._layers()):
            visible.insert(0, layer)
            if layer.layout.view.opaque:
                break
        return visible

    def commit(self) -> None:
        """Stores the cursors and scroll positions that are on screen.

        This happens before input and at each save, so it never depends on when frames are drawn.
        """
        for layer in self.visible_layers():
            layer.commit()

    def draw(self, canvas: Canvas) -> None:
        for layer in self.visible_layers():
            self.draw_layer(layer, canvas)

    def draw_layer(self, layer: Layer, canvas: Canvas) -> None:
        is_top = layer is self.top
        focus = layer.focus if is_top else None
        if layer is self.top.parent and isinstance(self.top.layout.view, MenuBar):
            focus = layer.field  # The selection stays in view, since the Edit menu acts on it.
        for placed in layer.layout.widgets:
            pen = self._pen.pressing(placed) if is_top else None
            placed.widget.draw(canvas.within(placed.rect), DrawState(placed, pen, placed is focus))
        if focus and focus.widget.has_focus_ring:
            canvas.frame(focus.rect.inset(-1), _FOCUS_RING)

    def _layers(self) -> list[Layer]:
        return [layer for _screen, layer in self._forms] + self._overlays

    def _sync_layers(self) -> None:
        known = {id(screen): layer for screen, layer in self._forms}
        self._forms = [
            (screen, known.get(id(screen)) or self._layer_for(depth, screen))
            for depth, screen in enumerate(self.session.open_screens())
        ]
        self.resumed = {}
        kept = [self._forms[-1][1]]
        for overlay in self._overlays:
            if overlay.parent is None or overlay.parent in kept:
                kept.append(overlay)
        self._overlays = kept[1:]
        for layer in self._layers():
            layer.invalidate()

    def _layer_for(self, depth: int, screen: object) -> Layer:
        positions = self.resumed.get(_screen_name(depth, screen), {})
        return Layer(lambda: self.session.describe(screen), self, positions=positions)

    def _dismiss(self) -> None:
        if self._overlays:
            self.close()
        else:
            self.session.dismiss()


def _screen_name(depth: int, screen: object) -> str:
    return f"{depth} {type(screen).__name__}"
