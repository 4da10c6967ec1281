"""Routes keys: to a focused field, then the form, then shortcuts, then navigation."""

from functools import partial

from ..core.events import PAD_KEYS, Composed, Pasted, Typed
from ..core.ticks import AUTO_REPEAT, Timer
from . import navigation
from .command import Action, Command, is_letter
from .layer import Layer
from .text.edit_menu import edit_commands
from .text.editor import Editor
from .widget import PAGE_KEYS, Key, Modifiers

_CONTROL = ("lctrl", "rctrl")
_SHIFT = ("lshift", "rshift")
_MARKS = ("space", "comma", "period")  # With letters and digits, the keys that type.
_REPEATING = {"backspace", "delete", "tab", *navigation.DIRECTIONS, *PAGE_KEYS}
_LEAVE_A_FIELD = {"tab", "enter", "escape", "up", "down", *PAGE_KEYS}


class KeyInput:
    def __init__(self, dismiss: Action) -> None:
        self.repeater = Timer(*AUTO_REPEAT)
        self._dismiss = dismiss
        self._held: dict[str, Action | None] = {}  # Each held key's action on release.
        self._last_command_key: str | None = None
        self._last_key: str | None = None  # Only this one can be repeating.

    @property
    def modifiers(self) -> Modifiers:
        return Modifiers(shift=self._modifies(_SHIFT), ctrl=self._modifies(_CONTROL))

    def down(self, layer: Layer, name: str) -> None:
        self.repeater.stop()
        self._held[name] = None
        self._last_key = self._last_command_key = name
        if is_letter(name) and self._modifies(_CONTROL):
            self.run_shortcut(layer, name)
            return
        meaning = PAD_KEYS.get(name, name)
        if layer.field:
            self._last_command_key = None
        elif self._offer(layer, name, name) or (
            meaning != name and self._offer(layer, name, meaning)
        ):
            return
        if meaning in _REPEATING:
            self.repeater.start(partial(self._navigate, layer, name))
        self._navigate(layer, name)

    def up(self, name: str) -> bool:
        """Returns whether the release ran an action."""
        if name == self._last_key:
            self.repeater.stop()
        if release := self._held.pop(name, None):
            release()
        return release is not None

    def insert(self, layer: Layer, event: Typed | Composed | Pasted) -> bool:
        """Returns whether there was a field to take it."""
        field, key = layer.focus, self._last_command_key
        if field is None or not isinstance(editor := field.widget, Editor):
            return False
        if isinstance(event, Composed):
            editor.compose(event.text, event.replaces, field)
        elif isinstance(event, Pasted):
            editor.paste(event.text, field)
        # The key that opened a dialog, or was still steering a game, must not write in it.
        elif not (key in self._held and (len(key) == 1 or key in _MARKS)):
            editor.type(event.text, field)
        return True

    def run_shortcut(self, layer: Layer, name: str) -> bool:
        commands = [*layer.layout.commands, *edit_commands(layer)]
        is_apps = any(command.shortcut in ("z", "y") for command in layer.layout.commands)
        if name == "z" and self.modifiers.shift and not is_apps:
            name = "y"  # The other usual shortcut for Redo.
        return _run(next((c for c in commands if c.shortcut == name and c.enabled), None))

    def release_all(self) -> None:
        """Tells the form that every key is up, although the user may still be holding some."""
        self.repeater.stop()
        for name, release in list(self._held.items()):
            self._held[name] = None
            if release:
                release()

    def _offer(self, layer: Layer, held: str, name: str) -> bool:
        """Offers the held key to the form and then to the shortcuts, under this name."""
        view = layer.layout.view
        if not (view.on_key and view.on_key(Key(name, down=True))):
            return not is_letter(name) and self.run_shortcut(layer, name)
        self._held[held] = partial(view.on_key, Key(name, down=False))
        if name in view.repeat:
            self.repeater.start(partial(self._repeat, layer, name))
        return True

    def _repeat(self, layer: Layer, name: str) -> None:
        """Asks the form as it is now, which may no longer want the key."""
        view = layer.layout.view
        if not (name in view.repeat and view.on_key and view.on_key(Key(name, down=True))):
            self.repeater.stop()

    def _modifies(self, names: tuple[str, ...]) -> bool:
        """A modifier that a game has taken as one of its own keys does not count as a modifier."""
        return any(name in self._held and self._held[name] is None for name in names)

    def _navigate(self, layer: Layer, held: str) -> None:
        layout, focus, name = layer.layout, layer.focus, PAD_KEYS.get(held, held)
        if layout.view.key(name, layout) or (focus and focus.widget.key(name, focus)):
            return
        typing = focus is not None and focus.widget.takes_text
        if typing and name not in _LEAVE_A_FIELD:
            return
        if name in navigation.DIRECTIONS:
            navigation.arrow(layer, name)
        elif name in PAGE_KEYS:
            navigation.scroll(layer, pages=PAGE_KEYS[name])
        elif name == "tab":
            navigation.tab(layer, -1 if self._modifies(_SHIFT) else 1)
        elif name in ("enter", "space") and focus and not typing:
            self._held[held] = focus.widget.activate(focus)
        elif name == "enter" and held in PAD_KEYS and not (focus or layout.view.default):
            navigation.tab(layer, 1)  # Or a gamepad would seem dead on a screen of buttons.
        elif name == "enter":
            _run(layout.view.default)
        elif name == "escape" and layout.view.cancel:
            _run(layout.view.cancel)
        elif name == "escape":
            self._dismiss()


def _run(command: Command | None) -> bool:
    if command is None or not command.enabled:
        return False
    command.action()
    return True
