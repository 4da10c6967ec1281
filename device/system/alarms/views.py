"""What a ringing alarm looks like: a dialog, or a banner and a bell over a game that goes on."""

from collections.abc import Sequence

from ...core.dates import format_date
from ...core.geometry import DISPLAY, Rect, clamp
from ...core.text import _, plural
from ...graphics.bitmap import Bitmap
from ...graphics.canvas import Canvas
from ...graphics.font import LARGE, STANDARD
from ...graphics.shades import BLACK, WHITE
from ...ui.command import Command
from ...ui.forms import Dialog
from ...ui.widgets.containers import Column, Row
from ...ui.widgets.labels import Label
from ...ui.widgets.regions import Picture
from ...ui.widgets.scrolling import Scroller
from .schedule import Alarm

ALARM = _("Alarm", "system alarm")
SNOOZE = _("Snooze", "system alarm")
GO_TO = _("Go To", "system alarm")

BELL = Rect(DISPLAY.width - 40, 0, 40, STANDARD.height + 1)

_BELL_ROOM = 13
_BELL = Bitmap.parse("""
    ....#....
    ...###...
    ..#####..
    ..#####..
    ..#####..
    .#######.
    #########
    .........
    ...###...
""")
_CLOCK = Bitmap.parse("""
    ...###.....##.....###...
    ..#####....##....#####..
    .#####...######...#####.
    .####..##########..####.
    .###..###......###..###.
    ..#..##....##....##..#..
    ....##............##....
    ...##......##......##...
    ...##......##......##...
    ..##.......##.......##..
    ..##.......##.......##..
    ..##.#.....#####..#.##..
    ..##.#.....#####..#.##..
    ..##................##..
    ..##................##..
    ...##..............##...
    ...##..............##...
    ....##............##....
    .....##....##....##.....
    ......###......###......
    .....##############.....
    ....###..######..###....
    ...###............###...
""")


def dialog(alarm: Alarm, app_name: str, more: int, answers: Sequence[Command]) -> Dialog:
    """Of the `answers`, Esc runs the second, Snooze. Enter runs none, so no one key loses it."""
    time = Label(f"{alarm.when:%H:%M}", font=LARGE)
    when = Column(Row(time, Label(format_date(alarm.when), align="right")), Label(app_name), gap=0)
    parts = [Row(Picture(_CLOCK), when, gap=6), Scroller(Label(alarm.shown_text, font=LARGE))]
    if more:
        parts.append(Label(plural("{n} more alarm is due.", "{n} more alarms are due.", n=more)))
    box = Dialog(ALARM, Column(*parts, gap=5), buttons=answers, cancel=answers[1])
    box.default = None
    return box


def draw_bell(canvas: Canvas, banner: str | None) -> None:
    """The bell stands in the corner, after the banner while there is one and else after "Alarm"."""
    text = banner or canvas.say(ALARM)
    width = clamp(STANDARD.width(text) + 4 + _BELL_ROOM, BELL.width, DISPLAY.width)
    strip = BELL._replace(x=DISPLAY.width - width, width=width)
    canvas.fill(strip.inset(-1), WHITE)
    canvas.fill(strip, BLACK)
    canvas.text(text, strip._replace(x=strip.x + 3, width=width - 3 - _BELL_ROOM), paint=WHITE)
    canvas.stamp(_BELL, DISPLAY.width - _BELL_ROOM + 2, 1, WHITE)
