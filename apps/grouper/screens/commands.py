"""The commands of the game and the puzzle: the handy button, its key, and the menu."""

from functools import partial

from device import TICKS_PER_SECOND, Button, Command, Key, Menu, _

from ..controller import Controller
from ..rules import Difficulty, Game, HandyAction
from .but_why import ButWhy
from .calendar import Calendar
from .help import About, HowToPlay, QuickTips
from .high_scores import ScoreTable
from .play_deal import PlayDeal
from .preferences import Preferences
from .statistics import Statistics

_MENU_HINT_TICKS = 2 * TICKS_PER_SECOND
_HANDY_KEY = "h"


def handy_command(app: Controller) -> Command:
    command = partial(Command, shortcut=_HANDY_KEY)
    if app.puzzle and not app.puzzle.in_play:
        if app.today in app.solved:
            return command(_("OK"), app.show_game)
        return command(_("Today"), app.show_puzzle)
    return {
        HandyAction.DEAL: command(_("Deal!"), app.deal),
        HandyAction.HINT: command(_("Hint"), partial(app.hint, _MENU_HINT_TICKS)),
        HandyAction.BUT_WHY: command(_("But Why!"), partial(_explain, app)),
        HandyAction.PUT_AWAY: command(_("OK"), app.put_away),
    }[app.handy_action]


def handy_button(app: Controller) -> Button:
    hint = app.hint if app.handy_action is HandyAction.HINT else None
    return Button(handy_command(app), on_press=hint, on_release=app.animations.release_pointer)


def default_command(app: Controller) -> Command | None:
    """What Enter does. A stray one must cost no points."""
    return None if app.handy_action is HandyAction.HINT else handy_command(app)


def back_command(app: Controller) -> Command:
    return Command(_("Back to Game"), app.show_game, shortcut="g")


def calendar_command(app: Controller) -> Command:
    month = (app.saved.day or app.today).replace(day=1)
    return Command(_("Calendar..."), partial(app.open, Calendar(month)), shortcut="k")


def game_menu(app: Controller) -> Menu:
    game, saved = app.saved.game, app.saved
    can_undo = game is not None and game.can_undo
    undo = Command(_("Undo"), app.undo, enabled=can_undo, shortcut="z")
    play_deal = Command(_("Play Deal..."), partial(app.open, PlayDeal()), shortcut="d")
    table = ScoreTable((game or saved).difficulty.value, saved.latest_score)
    preferences = Preferences(app.sound_on, saved.difficulty, saved.pattern, saved.show_time)
    return Menu(
        _("Game"),
        handy_command(app),
        back_command(app) if app.puzzle else undo,
        Command(_("New Game"), partial(_new_game, app), shortcut="n"),
        calendar_command(app) if app.puzzle else play_deal,
        Command(_("Daily Puzzle"), app.show_puzzle, shortcut="t"),
        Command(_("High Scores..."), partial(app.open, table), shortcut="s"),
        Command(_("Statistics..."), partial(app.open, Statistics()), shortcut="i"),
        Command(_("Preferences..."), partial(app.open, preferences), shortcut="r"),
        Command(_("How to Play..."), partial(app.open, HowToPlay()), shortcut="f1"),
        Command(_("Quick Tips..."), partial(app.open, QuickTips())),
        Command(_("About..."), partial(app.open, About())),
    )


def on_key(app: Controller, key: Key) -> bool:
    """One key works the handy button, and can be held as the button can."""
    if key.name != _HANDY_KEY:
        return False
    if not key.down:
        app.animations.release_pointer()
    elif app.handy_action is HandyAction.HINT:
        app.hint()
    else:
        handy_command(app).action()
    return True


def _explain(app: Controller) -> None:
    if board := app.board:
        difficulty = board.difficulty if isinstance(board, Game) else Difficulty.GENIUS
        app.open(ButWhy(board.selected_cards, difficulty))


def _new_game(app: Controller) -> None:
    if app.in_progress:
        question = _("Give up this game and deal a new one?")
        app.confirm(question, on_yes=app.deal, title=_("New Game"))
    else:
        app.deal()
