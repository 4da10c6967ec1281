"""What takes the grid's place between games: a welcome or the last result, and what to play."""

from functools import partial

from device import (
    BOLD,
    LARGE,
    SMALL,
    STANDARD,
    Button,
    Canvas,
    Command,
    Label,
    Picture,
    PopUp,
    Rect,
    Region,
    Row,
    Spacer,
    Text,
    _,
    bind,
    plural,
)

from .. import words
from ..controller import Controller
from ..rules import PUZZLE_GROUPS, Game, Phase
from .celebration import draw_win
from .examples import EASY_GROUP, picture_of
from .grid import Placed
from .help import HowToPlay

_SCENE = Rect(2, 17, 135, 94)
_CARDS = Rect(2, 18, 135, 23)
_HEADLINE = Rect(2, 44, 135, 14)
_LINES = Rect(4, 59, 131, 33)
_HELP = Rect(32, 95, 75, 14)
_DIFFICULTY = Rect(2, 113, 135, 12)
_DAILY = Rect(2, 127, 135, 17)


def placed(app: Controller) -> Placed:
    game = app.saved.game
    if game is None:
        above = _welcome(app)
    elif game.phase is Phase.WON:
        above = [
            (_SCENE, Picture(lambda canvas: draw_win(canvas, game, app.animations.victory_ticks)))
        ]
    elif game.phase is Phase.PUT_AWAY:
        above = _summary(app, game)
    else:
        return []
    difficulty = bind(app.saved, lambda s: s.difficulty)
    chooser = PopUp(_("Difficulty:"), words.DIFFICULTIES, *difficulty, caption=False)
    # A pop-up has room for its longest name, which would put a short one off centre.
    widths = {level: STANDARD.width(app.say(name)) for level, name in words.DIFFICULTIES.items()}
    spare = max(widths.values()) - widths[app.saved.difficulty]
    return [
        *above,
        (_DIFFICULTY.moved(spare // 2, 0), Row(Spacer(), chooser, Spacer(), gap=0)),
        (_DAILY, _daily_button(app)),
    ]


def _welcome(app: Controller) -> Placed:
    rule = _("Pick three cards that are all the same or all different in each characteristic.")
    return [
        (_CARDS, picture_of(EASY_GROUP, app.pattern)),
        (_HEADLINE, Label(_("Find the groups"), font=LARGE, align="center")),
        (_LINES, Label(rule, align="center")),
        (_HELP, Button(Command(_("How to Play..."), partial(app.open, HowToPlay())))),
    ]


def _summary(app: Controller, game: Game) -> Placed:
    time = words.duration(game.ticks)
    taken = plural("{n} group in {time}", "{n} groups in {time}", n=len(game.history), time=time)
    line = _LINES._replace(height=BOLD.height)
    outlook = Label(words.outlook(game.last_chance), align="center")
    return [
        (_CARDS, picture_of(EASY_GROUP, app.pattern)),
        (_HEADLINE, Label(_("Game over"), font=LARGE, align="center")),
        (line.moved(0, 1), Label(words.DIFFICULTIES[game.difficulty], font=BOLD, align="center")),
        (line.moved(0, 12), Label(taken, align="center")),
        (line.moved(0, 27).inset(10, 0)._replace(height=2 * BOLD.height), outlook),
    ]


def _daily_button(app: Controller) -> Region:
    label, note = _("Daily Puzzle"), _daily_note(app)
    streak = _("Streak {n}", n=app.streak)

    def draw(canvas: Canvas) -> None:
        canvas.frame(canvas.rect, radius=3)
        inner = canvas.rect.inset(5, 2)
        canvas.text(label, inner, font=BOLD)
        if app.streak:
            line = inner._replace(height=SMALL.height)
            canvas.text(note, line, font=SMALL, align="right")
            canvas.text(streak, line.moved(0, SMALL.height - 1), font=SMALL, align="right")
        else:
            canvas.text(note, inner, font=SMALL, align="right")

    spoken = _("{label}: {note}, {streak}", label=label, note=note, streak=streak)
    return Region("button", label, draw, on_tap=app.show_puzzle, spoken=spoken)


def _daily_note(app: Controller) -> Text:
    puzzle = app.puzzle_on(app.today)
    if puzzle is None:
        return _("New today")
    if puzzle.in_play:
        return _("{n} of {all} found", n=len(puzzle.found), all=PUZZLE_GROUPS)
    return _("Solved: {time}", time=words.duration(puzzle.ticks))
