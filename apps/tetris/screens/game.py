"""The game screen: the well between its panels, the two buttons, the menu and the fixed keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from device import Button, Command, Form, Key, Menu, Surface, _, copy_text

from ..play.controller import Controller
from ..play.gameplay import Gameplay, Phase
from ..play.layout import HANDY_BUTTON, SIDE_BUTTON
from ..play.seating import MATCH_HANDY_BUTTON, MATCH_SIDE_BUTTON
from ..rules import Race
from .commands import (
    help_menu,
    options_command,
    player_commands,
    scores_command,
    second_options_command,
)
from .daily_result import daily_result
from .match import match_parts
from .match_result import ladder_commands, winner_corner
from .messages import messages, status
from .solo_panels import solo_parts
from .statistics import Statistics
from .well import beside_wells
from .widgets import backdrop, callout_corner, corner

_SOLO_BUTTONS = SIDE_BUTTON, HANDY_BUTTON
_MATCH_BUTTONS = MATCH_SIDE_BUTTON, MATCH_HANDY_BUTTON
# The toolkit would move the focus with these, or press a button that a player never aimed at.
_FOCUS_KEYS = ("left", "right", "up", "down", "tab", "space")
_PAUSE_KEYS = ("escape", "pad_start")


def game_form(app: Controller, play: Gameplay) -> Form:
    seat, solo = play.own_seat, play.match.solo
    over = play.phase is Phase.OVER
    handy, leave = _handy(app, play), _leave(app, play)
    pause = Command(_("Pause"), play.pause, shortcut="escape", enabled=not play.is_networked)
    side = pause if pause.enabled and play.phase in (Phase.RUNNING, Phase.COUNTDOWN) else leave
    restart = Command(_("Restart"), app.restart)
    # Its button lies beside the well, where a thumb that has just hit Pause may land next.
    question = _("Give up this game and start a new one?")
    ask_restart = replace(restart, action=partial(app.confirm, question, on_yes=app.restart))
    copy = Command(_("Copy"), partial(_copy_result, app, play), shortcut="c")
    buttons = Button(side), _handy_button(play, handy)
    has_room = len(play.people) == 1 and len(play.match.seats) > 2  # Among the miniatures.
    body = Surface(
        backdrop(play.options(seat), play.match.seats[seat].tally.level, has_room=has_room),
        *beside_wells(play),
        *(solo_parts(play, ask_restart, copy, app.now.date()) if solo else match_parts(play)),
        *messages(play),
        *zip(_SOLO_BUTTONS if solo else _MATCH_BUTTONS, buttons, strict=True),
    )
    statistics = Command(
        _("Statistics"), partial(app.open, Statistics()), shortcut=None if over else "enter"
    )
    in_play = ladder_commands(play) if over else [_aid(app, play), *([restart] if solo else [])]
    if play.phase in (Phase.RUNNING, Phase.COUNTDOWN):
        in_play.insert(0, pause)
    _first, *others = play.people.values()
    options = [options_command(app), *(second_options_command(app, one) for one in others)]
    players = player_commands(app) if over and not app.lobby.role else []
    menus = [
        Menu(_("Game"), handy, *in_play, statistics, scores_command(app), leave),
        Menu(_("Profile"), *options, *players),
        help_menu(app),
    ]
    line = winner_corner(play, app.say) if over and not solo else corner(_("Status"), status(play))
    if solo and play.status and play.phase is Phase.RUNNING:
        line = callout_corner(play.status)
    return Form(_("Tetris"), body, menus=menus, corner=line, on_key=partial(_on_key, play))


def _handy(app: Controller, play: Gameplay) -> Command:
    """The command that the player most likely wants next, for the right-hand button."""
    if play.phase is Phase.OVER:
        possible = not play.is_networked or app.lobby.can_start
        return Command(_("Again"), app.play_again, shortcut="enter", enabled=possible)
    if play.phase is Phase.PAUSED:
        return Command(_("Resume"), play.resume, shortcut="escape")
    if play.can_hurry:
        return Command(_("Hurry"), play.hurry, enabled=not play.is_hurried)
    is_in = play.match.seats[play.own_seat].alive
    return Command(_("Drop"), play.drop, enabled=play.phase is Phase.RUNNING and is_in)


def _handy_button(play: Gameplay, handy: Command) -> Button:
    if play.phase is Phase.RUNNING:
        return Button(handy, on_press=handy.action)
    return Button(replace(handy, enabled=handy.enabled and not play.just_ended))


def _aid(app: Controller, play: Gameplay) -> Command:
    game = play.game
    switch: Callable[[], None] = partial(app.set_aid, on=game.aid is None)
    if not game.aided:
        question = _("With the aid, this game is marked and is not ranked. Turn it on?")
        switch = partial(app.confirm, question, on_yes=switch, title=_("Aid"))
    return Command(_("Aid"), switch, shortcut="f1", enabled=play.match.solo)


def _leave(app: Controller, play: Gameplay) -> Command:
    if play.phase is Phase.OVER:
        done = app.lobby.close_result if play.is_networked else app.leave_game
        return Command(_("Done"), done, shortcut="escape")
    if isinstance(play.match.goal, Race):
        question = _("Give up this game? It then has no time.")
    elif play.match.solo:
        question = _("Give up this game? Its score so far still counts.")
    elif play.game.ladder:
        question = _("Give up this match? The computer goes down a level.")
    elif app.lobby.role == "host":
        question = _("Leave the party? That ends it for everyone.")
    else:
        question = _("Give up this match?")
    return Command(_("Quit"), partial(app.confirm, question, on_yes=app.leave_game), shortcut="q")


def _copy_result(app: Controller, play: Gameplay) -> None:
    streak = play.roster.results_of(play.people[0]).streak(app.now.date())
    copy_text(app, daily_result(play.game, streak))


def _on_key(play: Gameplay, key: Key) -> bool:
    if key.down and play.phase is Phase.OVER and key.name in ("pad_a", "pad_b", "pad_start"):
        return play.just_ended  # Once the player has stopped turning, these are Enter and Esc.
    if key.down and play.is_networked and play.phase is not Phase.OVER and key.name in _PAUSE_KEYS:
        play.show_status(_("No pausing online"))
        return True
    if key.down and play.phase is Phase.PAUSED and key.name in ("pad_a", "pad_start"):
        play.resume()
        return True
    if key == Key("pad_start", down=True):
        play.pause()
        return True
    return play.key(key) or key.name in _FOCUS_KEYS
