"""What the display shows until a foreign app has started."""

from functools import partial

from ...core.geometry import Rect
from ...core.text import _
from ...graphics.canvas import Canvas
from ...graphics.shades import BLACK
from ...shell.icons import NO_ICON
from ...system.app_set import AppInfo
from ...system.environment import Environment
from ...ui.forms import Form
from ...ui.widgets.containers import Column, Row, Spacer
from ...ui.widgets.labels import Label
from ...ui.widgets.regions import Picture

_BAR = Rect(0, 0, 104, 9)
_TRACK = _BAR.inset(2)
_RUNNER = 20


def loading_form(app: AppInfo, environment: Environment, percent: int | None) -> Form:
    """With no `percent` it shows only the name, since the wait is too short for more."""
    name = environment.translator(app).say(app.title)
    if percent is None:
        return Form(name, Spacer())
    icon = Picture(environment.app_set.files[app.id].icon() or NO_ICON)
    note = _("Starting...")
    if percent < 100:
        note = _("Fetching the sandbox for other people's apps. This happens once.")
    bar = Picture(partial(_draw_bar, percent, environment.ticks), size=(_BAR.width, _BAR.height))
    parts = (Row(Spacer(), icon, Spacer()), Label(note, align="center"))
    return Form(name, Column(Spacer(), *parts, Row(Spacer(), bar, Spacer()), Spacer(), gap=8))


def _draw_bar(percent: int, ticks: int, canvas: Canvas) -> None:
    """Nothing tells how far Python has started, so then a runner goes to and fro."""
    canvas.frame(_BAR, BLACK)
    room = _TRACK.width - _RUNNER
    runner = _TRACK._replace(x=_TRACK.x + abs((ticks + room) % (2 * room) - room), width=_RUNNER)
    canvas.fill(_TRACK._replace(width=percent) if percent < 100 else runner, BLACK)
