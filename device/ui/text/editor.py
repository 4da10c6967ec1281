"""What every text field does: typing, selecting, the clipboard's commands and Undo."""

import re
import unicodedata
from collections.abc import Callable, Hashable
from copy import copy
from typing import NamedTuple, Self

from ...core.events import LONGEST_PASTE
from ...core.geometry import Rect, clamp
from ...core.sound import BEEP
from ...core.text import Words, _, plural
from ...core.ticks import TICKS_PER_SECOND
from ...graphics.canvas import Canvas
from ...graphics.font import STANDARD
from ...graphics.pattern import Pattern
from ...graphics.shades import BLACK, WHITE
from ..alerts import warning
from ..widget import SLOP, Layout, Pen, PlacedWidget, Speech, Widget
from .characters import character_end, character_start
from .history import History, Version
from .words import moved, next_word, previous_word, word_at

CURSOR_ROOM = 2
# Control codes, lone surrogates and line separators. `isprintable` would also refuse no-break
# spaces, joiners, and any character that is newer than this Python.
_NO_TEXT = "Cc", "Cs", "Zl", "Zp"
_RULE = Pattern("#.", paper=None)
_DOUBLE_TAP_TICKS = _HOLD_TICKS = TICKS_PER_SECOND * 2 // 5
_TAB = " " * 4
_BREAK_BETWEEN_WORDS = re.compile(r"(?<=\S)\n+(?=\S)")
_TYPING, _FULL = "typing", "full"
_FULL_TAG = _("Full", "system field")


class _Anchor(NamedTuple):
    """The selection's fixed end. It lapses if the app changes the text."""

    offset: int
    text: str


class _Touch(NamedTuple):
    """The last pen-down."""

    tick: int
    x: int
    y: int
    span: tuple[int, int]  # What a drag from here extends: a place, or after a double tap a word.
    is_selecting: bool

    def is_near(self, pen: Pen) -> bool:
        return max(abs(pen.x - self.x), abs(pen.y - self.y)) <= SLOP


class Editor(Widget):
    """The base of fields and text areas. The app holds the text, and the toolkit all else."""

    role = "field"
    touchable = focusable = takes_text = wide = True
    has_focus_ring = False
    _line_break = " "  # What a pasted line break becomes.
    _key: Hashable = None

    def __init__(
        self, label: Words, text: str, on_change: Callable[[str], object], limit: int
    ) -> None:
        self.label = label
        self.text = text
        self._on_change = on_change
        self._limit = limit

    def with_key(self, key: Hashable) -> Self:
        """The same field for another layout, with the cursor and history that go by this key."""
        twin = copy(self)
        twin._key = key
        return twin

    def value(self, placed: PlacedWidget) -> str:
        return self.text

    def speech(self, placed: PlacedWidget) -> Speech:
        return Speech(placed.layout.say(self.label), is_control=True)  # Its text is read apart.

    def accepts(self, character: str) -> bool:
        return unicodedata.category(character) not in _NO_TEXT

    def type(self, text: str, placed: PlacedWidget) -> None:
        start, stop = self.selection(placed)
        starts_a_run = start < stop or (text[:1].isspace() and self.text[start - 1 : start].strip())
        if starts_a_run:
            self._end_run(placed)
        if not self.accepts("\n"):
            text = _BREAK_BETWEEN_WORDS.sub(" ", text)
        # Keys come one by one, so those that fit are taken.
        taken = self._accepted(placed, text)
        fitting = taken[: character_start(taken, self._room(start, stop))]
        if fitting:
            self._replace(placed, start, stop, fitting, _TYPING)
        if fitting != taken:
            self._show_full(placed)

    def compose(self, text: str, replaces: str, placed: PlacedWidget) -> None:
        """All that an input method tries belongs to one step of Undo."""
        start, stop = self.selection(placed)
        if start < stop:
            self._end_run(placed)
        else:
            start = max(start - len(self._cleaned(replaces)), 0)
        if len(taken := self._accepted(placed, text)) > self._room(start, stop):
            self._show_full(placed)
        elif taken or replaces:
            self._replace(placed, start, stop, taken, _TYPING)

    def paste(self, text: str, placed: PlacedWidget) -> None:
        lines = text.replace("\ufeff", "")
        ending = "\n" if self.accepts("\n") and lines.endswith(("\n", "\r")) else ""
        taken = self._accepted(placed, self._line_break.join(lines.splitlines()) + ending)
        start, stop = self.selection(placed)
        room = min(self._room(start, stop), LONGEST_PASTE - 1)
        if len(taken) > room or len(text) >= LONGEST_PASTE:
            context = placed.layout.context
            left = plural(
                "There is room for {n} character.", "There is room for {n} characters.", room
            )
            alert = warning(_("Paste"), _("The text is too long, so nothing was pasted."), left)
            context.open(lambda: alert.dialog(context.close))
            context.sound(BEEP)
        elif taken:
            self._replace(placed, start, stop, taken)

    def key(self, name: str, placed: PlacedWidget) -> bool:
        (start, stop), held = self.selection(placed), placed.layout.context.modifiers
        erases = name in ("backspace", "delete")
        direction = {"backspace": "left", "delete": "right"}.get(name, name)
        target = self._target(placed, direction, far=held.ctrl)
        if target is None:
            return False
        if erases and start < stop:
            self.erase(placed)
        elif erases:
            self._replace(placed, min(start, target), max(start, target), "", run=name)
        elif held.shift:
            self._select(placed, self._anchor(placed), target)
        else:
            if name in ("left", "right") and self._anchor(placed) != self._cursor(placed):
                target = target if held.ctrl else start if name == "left" else stop
            self._select(placed, target, target)
        return True

    def pen(self, pen: Pen, placed: PlacedWidget) -> None:
        """A tap moves the cursor only as it ends, because the stroke may yet turn out to scroll."""
        if pen.phase == "down":
            touch = self._touch_down(pen, placed)
        elif (known := self._touch(placed)) and not pen.cancelled:
            touch = known
        else:
            placed.layout.memory.store((placed.key, _Touch), None)
            return
        has_moved = not touch.is_near(pen)
        if has_moved or touch.is_selecting or pen.phase == "up":
            start, stop = touch.span
            touch = touch._replace(is_selecting=touch.is_selecting or has_moved)
            offset = self._offset_under(placed, pen) if touch.is_selecting else start
            anchor, cursor = (stop, offset) if offset < start else (start, max(offset, stop))
            self._select(placed, anchor, cursor)
        # Only a plain tap can be the first half of a double tap.
        is_over = pen.phase == "up" and touch.is_selecting
        placed.layout.memory.store((placed.key, _Touch), None if is_over else touch)

    def keeps_pen(self, placed: PlacedWidget) -> bool:
        """A pen that has rested selects, even if it then goes up or down."""
        touch, now = self._touch(placed), placed.layout.context.session.ticks
        return touch is not None and (touch.is_selecting or now - touch.tick > _HOLD_TICKS)

    def selection(self, placed: PlacedWidget) -> tuple[int, int]:
        """What typing would replace."""
        anchor, cursor = self._anchor(placed), self._cursor(placed)
        return min(anchor, cursor), max(anchor, cursor)

    def select_all(self, placed: PlacedWidget) -> None:
        self._select(placed, 0, len(self.text))

    def erase(self, placed: PlacedWidget) -> None:
        self._replace(placed, *self.selection(placed), "")

    def history(self, placed: PlacedWidget) -> History:
        history = placed.layout.memory.get((placed.key, History), History())
        return history if history.text in (None, self.text) else History()

    def undo(self, placed: PlacedWidget) -> None:
        self._change(placed, *self.history(placed).undone(self.version(placed)))

    def redo(self, placed: PlacedWidget) -> None:
        self._change(placed, *self.history(placed).redone(self.version(placed)))

    def follow(self, old: Version, placed: PlacedWidget) -> None:
        """Moves the selection to where it belongs, now that another has changed the text."""
        if old.text != self.text:
            self._select(placed, *(moved(at, old.text, self.text) for at in old[1:]))

    def _add_to(self, layout: Layout, rect: Rect, key: Hashable = None) -> PlacedWidget:
        placed = layout.add(self, rect, self._key or key)
        history = self.history(placed)
        if history.text is None and (history.past or history.future):
            layout.memory.adjust((placed.key, History), history._replace(text=self.text))
        return placed

    def _offset_under(self, placed: PlacedWidget, pen: Pen) -> int:
        raise NotImplementedError

    def _is_on_text(self, placed: PlacedWidget, pen: Pen) -> bool:
        raise NotImplementedError

    def _target(self, placed: PlacedWidget, name: str, *, far: bool) -> int | None:
        """Where this key takes the cursor, with Ctrl if `far`; None if it is no such key."""
        text, cursor = self.text, self._cursor(placed)
        match name:
            case "left":
                return character_start(text, previous_word(text, cursor) if far else cursor - 1)
            case "right":
                return character_end(text, next_word(text, cursor) if far else cursor + 1)
            case "line_start":
                return 0
            case "end":
                return len(self.text)
        return None

    def _cursor(self, placed: PlacedWidget) -> int:
        return clamp(placed.layout.memory.get(placed.key, len(self.text)), 0, len(self.text))

    def _anchor(self, placed: PlacedWidget) -> int:
        anchor: _Anchor | None = placed.layout.memory.get((placed.key, _Anchor), None)
        return anchor.offset if anchor and anchor.text == self.text else self._cursor(placed)

    def version(self, placed: PlacedWidget) -> Version:
        return Version(self.text, self._anchor(placed), self._cursor(placed))

    def _touch(self, placed: PlacedWidget) -> _Touch | None:
        return placed.layout.memory.get((placed.key, _Touch), None)

    def _touch_down(self, pen: Pen, placed: PlacedWidget) -> _Touch:
        context, last = placed.layout.context, self._touch(placed)
        extends = context.modifiers.shift
        offset = self._anchor(placed) if extends else self._offset_under(placed, pen)
        touch = _Touch(context.session.ticks, pen.x, pen.y, (offset, offset), extends)
        is_second = last and last.is_near(pen) and touch.tick - last.tick <= _DOUBLE_TAP_TICKS
        if is_second and self._is_on_text(placed, pen):
            return touch._replace(span=word_at(self.text, offset), is_selecting=True)
        return touch

    def _select(self, placed: PlacedWidget, anchor: int, cursor: int) -> None:
        self._end_run(placed)
        anchor, cursor = character_start(self.text, anchor), character_start(self.text, cursor)
        self._store_selection(placed, Version(self.text, anchor, cursor))

    def _store_selection(self, placed: PlacedWidget, version: Version) -> None:
        memory, (text, anchor, cursor) = placed.layout.memory, version
        memory.store(placed.key, cursor)
        memory.store((placed.key, _Anchor), None if anchor == cursor else _Anchor(anchor, text))
        memory.store((placed.key, _Touch), None)
        memory.store((placed.key, _FULL), False)

    def _end_run(self, placed: PlacedWidget) -> None:
        placed.layout.memory.store((placed.key, History), self.history(placed)._replace(run=None))

    def _room(self, start: int, stop: int) -> int:
        return max(self._limit - len(self.text) + stop - start, 0)

    def _cleaned(self, text: str) -> str:
        return "".join(filter(self.accepts, unicodedata.normalize("NFC", text).replace("\t", _TAB)))

    def _accepted(self, placed: PlacedWidget, text: str) -> str:
        """The text as the field can hold it. It beeps if that leaves something out."""
        if not all(map(self.accepts, text.replace("\t", _TAB))):
            placed.layout.context.sound(BEEP)
        return self._cleaned(text)

    def _show_full(self, placed: PlacedWidget) -> None:
        """An alert would take the next keys of someone who types fast, so this shows a tag."""
        placed.layout.memory.store((placed.key, _FULL), True)
        placed.layout.context.sound(BEEP)

    def _replace(
        self, placed: PlacedWidget, start: int, stop: int, text: str, run: object = None
    ) -> None:
        changed, cursor = self.text[:start] + text + self.text[stop:], start + len(text)
        if changed != self.text:
            history = self.history(placed).edited(self.version(placed), run)
            self._change(placed, history, Version(changed, cursor, cursor))
        elif text:
            self._select(placed, cursor, cursor)

    def _change(self, placed: PlacedWidget, history: History, version: Version) -> None:
        placed.layout.memory.store((placed.key, History), history)
        self._store_selection(placed, version)
        self._on_change(version.text)

    def _tag_width(self, placed: PlacedWidget) -> int:
        """Of the tag that says that the field is full; 0 while that is not shown."""
        is_shown = placed.layout.memory.get((placed.key, _FULL), False)
        return STANDARD.width(placed.layout.say(_FULL_TAG)) + 5 if is_shown else 0

    def _draw_tag(self, canvas: Canvas, placed: PlacedWidget, row: Rect) -> None:
        if width := self._tag_width(placed):
            tag = row._replace(x=row.right - width, width=width)
            canvas.fill(tag, BLACK, radius=2)
            canvas.text(_FULL_TAG, tag, paint=WHITE, align="center")

    def _draw_line(
        self, canvas: Canvas, rect: Rect, line: str, selection: tuple[int, int] | None
    ) -> None:
        """The `selection` counts from the line's start, and may reach beyond either end of it."""
        canvas.fill(Rect(rect.x, rect.bottom - 1, rect.width, 1), _RULE)
        canvas.text(line.rstrip(), rect.moved(1, 0))
        if selection is None:
            return
        start, stop = selection
        left, right = (rect.x + STANDARD.advance(line[: max(end, 0)]) for end in selection)
        if start == stop:
            x = min(left + (start >= len(line)), rect.right - 1)
            canvas.fill(Rect(x, rect.y, 1, STANDARD.height), BLACK)
        else:
            right = rect.right if stop > len(line) else min(right + 1, rect.right)
            canvas.invert(Rect(left, rect.y, max(right - left, 0), STANDARD.height))


def offset_at(line: str, x: int) -> int:
    """The gap between characters that lies nearest to `x`."""
    return min(range(len(line) + 1), key=lambda offset: abs(STANDARD.advance(line[:offset]) - x))
