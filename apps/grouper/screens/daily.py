"""The daily puzzle: twelve cards above the groups found so far, and then the result."""

from datetime import date
from functools import partial

from device import (
    BLACK,
    BOLD,
    SMALL,
    WHITE,
    Button,
    Canvas,
    Command,
    Form,
    Label,
    Picture,
    Rect,
    Region,
    Surface,
    Text,
    _,
    copy_text,
    format_date,
    plural,
)

from .. import layout, words
from ..art.cards import SMALL_CARD
from ..art.deck import draw_card_back
from ..art.marks import DOTTED
from ..art.miniatures import GROUP_HEIGHT, GROUP_WIDTH, draw_miniatures
from ..controller import Controller
from ..rules import PUZZLE_GROUPS, Puzzle
from .celebration import draw_cup
from .commands import (
    back_command,
    calendar_command,
    default_command,
    game_menu,
    handy_button,
    on_key,
)
from .grid import Placed, card_widgets
from .readouts import figure, playing_time, status

_LEAF = Rect(140, 17, 20, 23)
_BACK = Rect(140, 51, 20, 34)
_FOUND = Rect(140, 105, 20, 13)
_FIRST_GROUP = Rect(0, 120, GROUP_WIDTH, GROUP_HEIGHT)
_GROUPS_IN_A_ROW = 3

_SCENE = Rect(2, 17, 135, 62)
_LINE = Rect(2, 80, 135, 11)
_FIRST_BUTTON = Rect(2, 103, 65, 14)
_SECOND_BUTTON = _FIRST_BUTTON.moved(70, 0)


def daily_form(app: Controller, puzzle: Puzzle) -> Form:
    back, calendar, found = back_command(app), calendar_command(app), len(puzzle.found)
    leaf = Region(
        "button",
        _("Date"),
        partial(_draw_leaf, puzzle.day),
        value=puzzle.day.isoformat(),
        on_tap=calendar.action,
        spoken=_("{date}: open the calendar", date=format_date(puzzle.day, "long")),
    )
    cards = partial(card_widgets, app, puzzle, layout.PUZZLE_GRID, SMALL_CARD)
    body = Surface(
        *(cards() if puzzle.in_play else _result(app, puzzle)),
        (_LEAF, leaf),
        (_BACK, Region("button", back.label, _draw_back, on_tap=back.action)),
        (_FOUND, Region("figure", _("Found"), partial(_draw_found, found), value=found)),
        *((_group_rect(index), _group(app, puzzle, index)) for index in range(PUZZLE_GROUPS)),
        (layout.STATUS, status(app.animations.notice.value or _status(app, puzzle))),
        (layout.SCORE, figure(_("Streak"), app.streak)),
        (layout.HANDY, handy_button(app)),
    )
    return Form(
        _("Daily Puzzle"),
        body,
        menus=[game_menu(app)],
        corner=playing_time(puzzle),
        on_key=partial(on_key, app),
        default=default_command(app),
        cancel=back,
    )


def _status(app: Controller, puzzle: Puzzle) -> Text:
    if puzzle.in_play:
        missing = PUZZLE_GROUPS - len(puzzle.found)
        return plural("{n} group to find.", "{n} groups to find.", n=missing)
    if app.today not in app.solved:
        return _("Today's puzzle is waiting.")
    return _("See you tomorrow!")


def _result(app: Controller, puzzle: Puzzle) -> Placed:
    others = [other.ticks for other in app.solved.values() if other is not puzzle]
    cheer = _("Best time!") if others and puzzle.ticks < min(others) else _("Solved!")
    time = words.duration(puzzle.ticks)
    summary = plural("{time} with {n} hint", "{time} with {n} hints", n=puzzle.hints, time=time)
    if not puzzle.hints:
        summary = _("{time} without a hint", time=time)
    day = format_date(puzzle.day, "long")
    if not puzzle.on_time:
        summary = _("{result} (late)", result=summary)
    shared = _(
        "Palmtop Grouper, Daily {day}\n{marks}\n{result}\nStreak {n}",
        day=puzzle.day.isoformat(),
        marks="🟩" * PUZZLE_GROUPS + "💡" * min(puzzle.hints, PUZZLE_GROUPS),
        result=summary,
        n=app.streak,
    )
    copy = Command(_("Copy"), partial(copy_text, app, shared), shortcut="c")
    return [
        (_SCENE, Picture(lambda canvas: draw_cup(canvas, app.animations.victory_ticks, cheer))),
        (_LINE, Label(day, font=BOLD, align="center")),
        (_LINE.moved(0, _LINE.height), Label(summary, align="center")),
        (_FIRST_BUTTON, Button(calendar_command(app))),
        (_SECOND_BUTTON, Button(copy)),
    ]


def _group_rect(index: int) -> Rect:
    row, column = divmod(index, _GROUPS_IN_A_ROW)
    return _FIRST_GROUP.moved(column * (GROUP_WIDTH + 2), row * (GROUP_HEIGHT + 1))


def _group(app: Controller, puzzle: Puzzle, index: int) -> Picture:
    """A gap, or a found group. A tap makes its cards stand out on the grid."""
    if index >= len(puzzle.found):
        return Picture(lambda canvas: canvas.frame(canvas.rect, DOTTED, radius=2))
    label, group = _("Group {n}", n=index + 1), puzzle.found[index]
    return Region(
        "group",
        label,
        partial(draw_miniatures, cards=group),
        value=[puzzle.grid.index(card) + 1 for card in group],
        spoken=lambda: words.listing(label, map(words.card_name, group)),
        on_tap=partial(app.animations.recall, index) if puzzle.in_play else None,
    )


def _draw_found(found: int, canvas: Canvas) -> None:
    canvas.text(f"{found}/{PUZZLE_GROUPS}", canvas.rect, font=BOLD, align="center")


def _draw_leaf(day: date, canvas: Canvas) -> None:
    """A leaf of a tear-off calendar."""
    rect = canvas.rect
    head = rect._replace(height=SMALL.height + 2)
    canvas.frame(rect, radius=2)
    canvas.fill(head.inset(1, 0), BLACK)
    month = canvas.say(format_date(day, "month"))[:3]
    canvas.text(month, head, font=SMALL, paint=WHITE, align="center")
    below = Rect(0, head.bottom + 1, rect.width, BOLD.height + 1)
    canvas.text(str(day.day), below, font=BOLD, align="center")


def _draw_back(canvas: Canvas) -> None:
    rect = canvas.rect
    draw_card_back(canvas, rect._replace(height=rect.height - SMALL.height - 1))
    caption = Rect(0, rect.bottom - SMALL.height, rect.width, SMALL.height)
    canvas.text(_("Game"), caption, font=SMALL, align="center")
