"""An app that runs in this Python, from its launch until the user leaves it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from operator import or_
from types import GenericAlias
from typing import Any, NoReturn, get_args

import msgspec

from ..core.events import (
    Composed,
    FileEvent,
    Input,
    KeyDown,
    KeyUp,
    LinkEvent,
    PenMove,
    Typed,
    Wheel,
)
from ..core.random import Random
from ..core.sound import Tone
from ..core.text import Translator
from ..core.ticks import TICKS_PER_SECOND, soonest
from ..graphics.canvas import Cache, Canvas, Page
from ..graphics.shades import Pixels
from ..ui.alerts import Alert
from ..ui.form_stack import Positions
from ..ui.layer import Layer
from ..ui.widget import View
from .app import App
from .app_set import AppInfo
from .base_session import BaseSession
from .digitizer import KeyboardTap, Reading, Stroke
from .environment import Environment
from .handwriting.indicator import draw_indicator
from .handwriting.interpreter import Press, Retype, Shortcut, StrokeInterpreter
from .handwriting.recognizer import Points
from .records.app_state import AppState
from .records.erasures import Erasures
from .screens import Screen, screens_beside
from .services.alarms import Alarms
from .services.trash import Trash

SCREENS_KEY = "_screens"
POSITIONS_KEY = "_positions"
# Under a second, so that a late wake-up and the write itself still fit inside one.
_SAVE_INTERVAL = TICKS_PER_SECOND * 3 // 4
_UNRECOGNIZED_TONE = Tone(hz=160, ms=25)

_FREQUENT_EVENTS = PenMove | Wheel | LinkEvent  # Too many to save after each.


class Session(BaseSession):
    def __init__(self, info: AppInfo, environment: Environment) -> None:
        kind: type[App[Any]] = environment.app_set.files[info.id].load()
        # It takes nothing from the entropy, so that a seed gives the same games with or without it.
        ending = f"-{Random.seeded('keys', environment.entropy.state).below(2**40):010x}"
        endings = dict.fromkeys(info.sync, ending)
        state = AppState(environment.record_cache, info.id, kind.migrations, endings)
        super().__init__(info, environment, state)
        self.alarms, self.trash = Alarms(self.context), Trash(self.context)
        saved = self.app_state.load_struct(_saved_type(kind))
        self.screen_kinds = kind.screens or screens_beside(kind, saved.__struct_fields__)
        self._stack_type = GenericAlias(list, reduce(or_, self.screen_kinds or [_NoScreen]))
        self._erasures = Erasures()
        self._questions: list[Layer] = []
        self.screens: list[Screen] = self.app_state.load(SCREENS_KEY, self._stack_type, [])
        known = {*saved.__struct_fields__, *kind.retired_fields, SCREENS_KEY}
        if unknown := kind.migrations.keys() - known:
            raise TypeError(f"migrations names {min(unknown)!r}, which is no saved field")
        self.app = kind(saved, self)
        self.form_stack.resumed = self.app_state.load(POSITIONS_KEY, Positions, {})
        self._pixels: Pixels | None = None
        self._cache: Cache = {}  # Language and shades stay the same while an app is in front.
        self._interpreter = StrokeInterpreter()
        self._written_field: tuple[object, object] | None = None  # As the last stroke left it.
        self._was_covered = False
        self._ticks_unsaved: int | None = None
        self._app_wake_in: int | None = None
        if old := self.app_state.take_retired(kind.retired_fields):
            self.app.upgrade(old)
        self.app.start()
        self.refresh()
        self.render()
        self.save()

    def handle(self, event: Reading | FileEvent | LinkEvent) -> None:
        if isinstance(event, Input):
            self._interpreter.stop_writing()
            if isinstance(event, Composed):
                self._erasures.note_rewording(event.replaces)
            if not self.form_stack.handle(event):
                self._schedule_wake()
                return
        elif isinstance(event, Stroke):
            self._write(event.points)
        elif isinstance(event, KeyboardTap):
            self._interpreter = StrokeInterpreter()
            self.form_stack.show_keyboard(digits=event.digits)
        elif isinstance(event, FileEvent):
            self.files.handle(event)
        elif self.link.handle(event):
            self.app.on_link(event)
        else:
            return
        self.refresh()
        if isinstance(event, _FREQUENT_EVENTS) and not self.alarms.requests:
            self._ticks_unsaved = self._ticks_unsaved or 0
            self._schedule_wake()
        else:
            self.save()

    def _write(self, stroke: Points) -> None:
        if self.form_stack.field_state != self._written_field:
            self._interpreter.forget_letter()
        shortcuts = {command.shortcut for command in self.form_stack.top.layout.commands}
        match self._interpreter.read(stroke, has_field=self.takes_text(), shortcuts=shortcuts):
            case Typed() as typed:
                self._type(typed)
            case Retype(text):
                self._press("backspace")
                self.refresh()
                self._type(Typed(text))
            case Press(key):
                self._press(key)
            case Shortcut(letter):
                self.form_stack.run_shortcut(letter)
            case "help":
                self.form_stack.open_chart()
            case "refused":
                self.system_sound(_UNRECOGNIZED_TONE)

    def _type(self, typed: Typed) -> None:
        before = self.form_stack.field_state
        self.form_stack.handle(typed)
        self.refresh()
        after = self.form_stack.field_state
        # A field may refuse the letter, and an app may answer it by moving the focus.
        was_taken = before and after and before != after and before[0] == after[0]
        self._written_field = after if was_taken else None

    def _press(self, key: str) -> None:
        self.form_stack.handle(KeyDown(key))
        self.form_stack.handle(KeyUp(key))

    def advance(self, ticks: int, *, mid_stroke: bool) -> None:
        if not mid_stroke:  # A command stroke must not time out while its letter is being written.
            self._interpreter.command_timer.advance(ticks)
        if self._app_wake_in is not None:
            self.app.advance(ticks)
            self._ticks_unsaved = self._ticks_unsaved or 0
        if self.form_stack.wake_in is not None:
            self.form_stack.refresh()
            self.form_stack.advance(ticks)
            self._ticks_unsaved = self._ticks_unsaved or 0
        if self._ticks_unsaved is not None:
            self._ticks_unsaved += ticks
        self.refresh()
        if self.alarms.requests or (self._ticks_unsaved or 0) >= _SAVE_INTERVAL:
            self.save()

    def blur(self) -> None:
        self.has_focus = False
        self.interrupt()

    def focus(self) -> None:
        if not self.has_focus:
            self.has_focus = True
            self.refresh()

    def interrupt(self) -> None:
        self._interpreter = StrokeInterpreter()
        self.form_stack.release_input()
        self.app.interrupt()
        self.refresh()
        self.save()

    def ask(self, question: Alert) -> None:
        self.form_stack.alert(question)
        self._questions.append(self.form_stack.top)

    def close_screens(self) -> None:
        self._close_overlays()
        self.screens.clear()
        self.refresh()
        self.save()

    def open_stored(self, screen: object) -> None:
        self._close_overlays()
        with suppress(msgspec.ValidationError):
            opened = msgspec.json.decode(msgspec.json.encode([screen]), type=self._stack_type)
            if self.screens[-1:] != opened:
                self.screens += opened
        self.refresh()
        self.save()

    def follow_sync(self, keys: Sequence[str]) -> None:
        if keys:
            with self.form_stack.keeping_cursors():
                self.app_state.reload(self.app.saved, keys)
                self.app.on_sync()
                self.refresh()
            self.refresh()
            self.save()

    def refresh(self) -> None:
        self._pixels = None
        self.form_stack.refresh()
        if self.form_stack.covered and not self._was_covered:
            self.app.interrupt()
            self.form_stack.refresh()
        self._was_covered = self.form_stack.covered
        if self._interpreter.state != "lower" and not self.takes_text():
            self._interpreter.leave_field()
        self.plays_music = not self.form_stack.covered and bool(self.app.plays_music())
        self.takes_buttons = bool(self.app.takes_buttons())
        self.takes_pad = bool(self.app.takes_pad())
        self.is_in_trash = self.trash.is_open
        self.screen_name = type(self.screens[-1]).__name__ if self.screens else None
        wanted = self.app.wake_in()
        self._app_wake_in = None if wanted is None else max(int(wanted), 1)
        self._schedule_wake()

    def save(self) -> None:
        self.form_stack.commit()
        values = msgspec.structs.asdict(self.app.saved) | {SCREENS_KEY: self.screens}
        values[POSITIONS_KEY] = self.form_stack.positions
        changes, stored = self.app_state.changes(values), self.environment.record_cache.records
        lost = self._erasures.lost(changes, stored, self._field_texts())
        if changes:
            self.render()  # Raises if the state cannot be drawn, so that it is never saved.
            self.environment.discard(lost)
            self.environment.record_cache.put_all(changes)
        if self.alarms.requests:
            self.environment.alarms.request(self.info.id, self.alarms.requests, self.now)
            self.alarms.requests = {}
        self._ticks_unsaved = None
        self._schedule_wake()

    def render(self) -> Pixels:
        if self._pixels is None:
            page = Page(self.translator(), self.environment.preferences.shades, cache=self._cache)
            self.form_stack.draw(Canvas(page))
            if self._interpreter.state != "lower":
                occupied = [placed.rect for placed in self.form_stack.top.layout.with_roles()]
                draw_indicator(Canvas(page), self._interpreter.state, occupied)
            self._pixels = page.pixels
        return self._pixels

    def screen_names(self) -> Sequence[str]:
        return [kind.__name__ for kind in self.screen_kinds]

    @property
    def owner(self) -> str:
        return self.environment.preferences.owner.strip()

    def open_screens(self) -> Sequence[object]:
        return [self.app, *self.screens]

    def describe(self, screen: object) -> View:
        return screen.form(self.app) if isinstance(screen, Screen) else self.app.form()

    def dismiss(self) -> None:
        del self.screens[-1:]

    def translator(self) -> Translator:
        return self.environment.translator(self.info)

    def check_screen(self, screen: Screen) -> None:
        if type(screen) not in self.screen_kinds:
            name, app = type(screen).__name__, type(self.app).__name__
            if self.app.screens:
                raise TypeError(f"add {name} to {app}.screens, or delete that list")
            raise TypeError(f"{name} must be a Screen with a form(), imported when {app} is")

    def _close_overlays(self) -> None:
        """Closes the app's questions, menus and lists. An alert that is yet to be read stays."""
        while self._questions:
            self.form_stack.remove(self._questions.pop())
        while self.form_stack.top.parent:
            self.form_stack.close()

    def _field_texts(self) -> list[str]:
        shown = (p for layer in self.form_stack.visible_layers() for p in layer.layout.widgets)
        return [str(placed.widget.value(placed)) for placed in shown if placed.widget.takes_text]

    def _schedule_wake(self) -> None:
        unsaved, command_in = self._ticks_unsaved, self._interpreter.command_timer.wake_in
        save_in = None if unsaved is None else max(_SAVE_INTERVAL - unsaved, 1)
        self.wake_in = soonest(self._app_wake_in, self.form_stack.wake_in, command_in, save_in)


class _NoSavedState(msgspec.Struct):
    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"nothing is saved, so there is no {name!r}: subclass App[Saved]")


class _NoScreen(Screen):
    """With no screens of its own, an app can read only the empty stack."""


def _saved_type(kind: type[App[Any]]) -> type[msgspec.Struct]:
    """The `Saved` of `class Tally(App[Saved])`."""
    for ancestor in kind.__mro__:
        for base in vars(ancestor).get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type):
                    if not issubclass(argument, msgspec.Struct):
                        raise TypeError(f"{argument.__name__} must be a msgspec.Struct to be saved")
                    return argument
    return _NoSavedState
