"""The menu commands that the title and the game share."""

from collections.abc import Callable
from functools import partial

from device import Command, Menu, Text, _

from ..controls.keys import KeySet
from ..play.controller import Controller
from ..profiles.roster import FIRST, SECOND, Profile
from .help import About, Controls, HowToPlay
from .options import ProfileOptions
from .outro import show_credits
from .scores import HighScores


def scores_command(app: Controller) -> Command:
    screen = HighScores(app.play.match.game_type) if app.play else HighScores()
    return Command(_("High Scores"), partial(app.open, screen), shortcut="h")


def options_command(app: Controller) -> Command:
    key_set = KeySet.LEFT if app.play and len(app.play.people) > 1 else KeySet.ALONE
    screen = ProfileOptions(app.saved.roster.first.name, key_set=key_set)
    return Command(_("Options"), partial(app.open, screen), shortcut="o")


def second_options_command(app: Controller, profile: Profile) -> Command:
    screen = ProfileOptions(profile.name, key_set=KeySet.RIGHT)
    return Command(_("Second Player's Options"), partial(app.open, screen))


def player_commands(app: Controller) -> list[Command]:
    """For outside a game. They close one that is over, since the title shows who plays."""
    roster = app.saved.roster

    def command(label: Text, key: str, change: Callable[[], None]) -> Command:
        def run() -> None:
            app.leave_game()
            change()

        return Command(label, run, enabled=len(roster.profiles) > 1, shortcut=key)

    return [
        command(_("Next First Player"), "1", partial(roster.choose_next, FIRST)),
        command(_("Next Second Player"), "2", partial(roster.choose_next, SECOND)),
        command(_("Swap Players"), "3", roster.swap),
    ]


def help_menu(app: Controller) -> Menu:
    return Menu(
        _("Help"),
        Command(_("How to Play"), partial(app.open, HowToPlay())),
        Command(_("Controls"), partial(app.open, Controls())),
        Command(_("Credits"), partial(show_credits, app)),
        Command(_("About..."), partial(app.open, About())),
    )
