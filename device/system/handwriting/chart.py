"""The help chart of handwriting: each stroke with a dot where it starts, and a line to try it."""

from functools import cache, partial
from itertools import pairwise

import numpy as np

from ...core.geometry import Rect
from ...core.text import Words, _
from ...graphics.bitmap import Bitmap
from ...graphics.canvas import Canvas
from ...graphics.font import BOLD
from ...graphics.shades import BLACK
from ...ui.binding import bind
from ...ui.command import Action, Command
from ...ui.forms import Form
from ...ui.text.fields import Field
from ...ui.widget import DOTTED, PAGE_KEYS, ROW_HEIGHT, Layout, Widget
from ...ui.widgets.buttons import BUTTON_HEIGHT, Button
from ...ui.widgets.choosers import PushButtons
from ...ui.widgets.containers import Surface
from ...ui.widgets.labels import Label
from ...ui.widgets.regions import Picture, Region
from .strokes import Path, sections

Placed = list[tuple[Rect, Widget]]

_PAGES = {
    "letters": "abc",
    "digits": "123",
    "punctuation": ".,?",
    "symbols": "#&",
    "accents": "äß",
    "editing": "...",
}
_AFTER_TAP = _("Tap once in the writing area, then write one of these.")
_NOTES = {
    "digits": _("Write digits on the right side of the writing area, and letters on the left."),
    "punctuation": _AFTER_TAP,
    "symbols": _AFTER_TAP,
    "accents": _("Draw a line from top left to bottom right, then one of these."),
}
_NAMES = {
    "space": _("Space"),
    "backspace": _("Backspace"),
    "return": _("Enter"),
    "shift": _("Shift"),
    "command": _("Command"),
    "accent": _("Accent"),
    "dot": _("Punctuation"),
    "left": _("Cursor left"),
    "right": _("Cursor right"),
}
_MARKS_NOTE = _("Or after the letter, on the right:")
_EDITING_NOTE = _("Shift twice locks capitals. Command and a letter run a menu item.")

_BODY = Rect(2, 18, 156, 126)
_CELL_WIDTH, _CELL_HEIGHT = 26, 24
_GAP = 4
_WIDTH, _HEIGHT = 10, 16  # From one end of a stroke to the other.
_DOT = 2  # Its radius.
_PICTURE_WIDTH, _PICTURE_HEIGHT = _WIDTH + 2 * _DOT + 1, _HEIGHT + 2 * _DOT + 1
_LONGEST_PRACTICE = 200


class Chart:
    def __init__(self, close: Action) -> None:
        self.page = "letters"
        self.practice = ""
        self._close = close

    def form(self) -> Form:
        done = Command(_("Done"), self._close)
        practice = Field(_("Try:"), *bind(self, lambda s: s.practice), limit=_LONGEST_PRACTICE)
        pages = PushButtons("", _PAGES, *bind(self, lambda s: s.page))
        body = Surface(
            (Rect(66, 0, 92, ROW_HEIGHT), practice),
            *self._page(),
            (Rect(2, 146, 35, BUTTON_HEIGHT), Button(done)),
            (Rect(40, 146, 118, BUTTON_HEIGHT), pages),
        )
        return _ChartForm(self, body)

    def turn_page(self, step: int) -> None:
        pages = list(_PAGES)
        self.page = pages[(pages.index(self.page) + step) % len(pages)]

    def _page(self) -> Placed:
        if self.page == "editing":
            return self._named_strokes()
        if self.page not in _NOTES:
            return self._characters(self.page, _BODY)
        placed = self._explained(self.page, _NOTES[self.page], _BODY, lines=2)
        if self.page == "accents":
            below = _BODY.moved(0, 2 * (ROW_HEIGHT + _GAP) + _CELL_HEIGHT + 1)
            placed += self._explained("marks", _MARKS_NOTE, below, lines=1)
        return placed

    def _explained(self, section: str, note: Words, rect: Rect, *, lines: int) -> Placed:
        height = lines * ROW_HEIGHT
        grid = rect.moved(0, height + _GAP)
        return [(rect._replace(height=height), Label(note)), *self._characters(section, grid)]

    def _characters(self, section: str, grid: Rect) -> Placed:
        placed: Placed = []
        for index, character in enumerate(sections()[section]):
            row, column = divmod(index, _BODY.width // _CELL_WIDTH)
            x, y = grid.x + column * _CELL_WIDTH, grid.y + row * _CELL_HEIGHT
            cell = Rect(x, y, _CELL_WIDTH, _CELL_HEIGHT)
            # Neighbours share a border.
            placed.append((Rect(x, y, cell.width + 1, cell.height + 1), Picture(_draw_border)))
            draw = partial(_draw_character, section, character)
            placed.append((cell, Region("stroke", character, draw)))
        return placed

    def _named_strokes(self) -> Placed:
        width, height = _BODY.width // 2, _PICTURE_HEIGHT
        note = Rect(_BODY.x, _BODY.bottom - 2 * ROW_HEIGHT, _BODY.width, 2 * ROW_HEIGHT)
        placed: Placed = [(note, Label(_EDITING_NOTE))]
        for index, meaning in enumerate(sections()["editing"]):
            row, column = divmod(index, 2)
            cell = Rect(_BODY.x + column * width, _BODY.y + row * height, width, height)
            cell = cell._replace(height=min(height, note.y - cell.y))  # The last is only a dot.
            placed.append((cell, Region("stroke", _NAMES[meaning], partial(_draw_named, meaning))))
        return placed


class _ChartForm(Form):
    offers_keyboard = False

    def __init__(self, chart: Chart, body: Widget) -> None:
        super().__init__(_("Strokes"), body)
        self._chart = chart

    def key(self, name: str, layout: Layout) -> bool:
        step = PAGE_KEYS.get(name, 0)
        self._chart.turn_page(step)
        return step != 0


def _draw_border(canvas: Canvas) -> None:
    canvas.frame(canvas.rect, DOTTED)


def _draw_character(section: str, character: str, canvas: Canvas) -> None:
    left = canvas.rect.width - _PICTURE_WIDTH - 1
    canvas.text(character, Rect(1, 1, left, _CELL_HEIGHT), font=BOLD, align="center")
    canvas.stamp(_picture(section, character), left, 2, BLACK)


def _draw_named(meaning: str, canvas: Canvas) -> None:
    left, top = _PICTURE_WIDTH + 4, (canvas.rect.height - _PICTURE_HEIGHT) // 2
    canvas.stamp(_picture("editing", meaning), 0, top, BLACK)
    canvas.text(_NAMES[meaning], canvas.rect._replace(x=left, width=canvas.rect.width - left))


@cache
def _picture(section: str, meaning: str) -> Bitmap:
    """The usual way to draw it."""
    rows, columns = np.ogrid[:_PICTURE_HEIGHT, :_PICTURE_WIDTH]
    pixels = _pixels(sections()[section][meaning][0])
    x, y = pixels[0]
    inked = (columns - x) ** 2 + (rows - y) ** 2 <= _DOT**2 + 1
    for x, y in pixels:
        inked[y, x] = True
    return Bitmap(inked, inked)


def _pixels(path: Path) -> list[tuple[int, int]]:
    """A line one pixel thick: a pixel whose neighbours touch anyway is left out."""
    corners = np.array([path[0], *path]) * (_WIDTH, _HEIGHT) + _DOT
    fine = np.vstack([np.linspace(one, other, _HEIGHT) for one, other in pairwise(corners)])
    steps = [(round(x), round(y)) for x, y in fine.tolist()]
    kept = steps[:1]
    for pixel, (x, y) in pairwise(steps):
        if max(abs(x - kept[-1][0]), abs(y - kept[-1][1])) > 1:
            kept.append(pixel)
    return [*kept, steps[-1]]
