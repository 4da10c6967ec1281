"""A solo game on the game screen: which panels stand beside the well in each type of game."""

import datetime
from functools import partial

from device import TICKS_PER_SECOND, Button, Command, Picture, Rect, Region, Widget, Words, _

from ..play.gameplay import Gameplay, Phase
from ..play.layout import LEFT_PANELS, MODERN_LEFT, MODERN_RIGHT, RIGHT_PANELS
from ..rules import Race, TimeLimit, hundredths, pace, percent_of_best
from . import panels
from .figures import NONE_YET, difference_text, exact_time, stones_a_second, whole_seconds
from .summary import draw_summary, summary_node
from .well import well
from .widgets import Placed

_MARGIN_DOT = Rect(0, 16, 1, 1)
_LONGEST_PACE = 99_99  # hundredths that the panel has room for


def solo_parts(
    play: Gameplay, restart: Command, copy: Command, today: datetime.date
) -> list[Placed]:
    match = play.match
    placed = _modern_panels(play, today) if match.is_modern else _older_panels(play)
    if play.phase is Phase.PAUSED:
        rect = (MODERN_LEFT if match.is_modern else LEFT_PANELS)[-1]
        placed[rect] = Button(restart)
    elif play.phase is Phase.OVER and play.game.day:
        placed[MODERN_LEFT[-1]] = Button(copy)
    elif isinstance(match.goal, Race | TimeLimit):
        placed[MODERN_LEFT[-1]] = _best(play) if isinstance(match.goal, Race) else _speed(play)
    parts = [*well(play, 0, _("Well")), *placed.items()]
    unshown = _standard_nodes(play, shown=[widget.label for widget in placed.values()])
    if play.phase is Phase.OVER:
        parts.append((play.place(0).rect, Picture(partial(draw_summary, game=play.game))))
        unshown.append(summary_node(play.game))
    return parts + [(_MARGIN_DOT.moved(0, row), node) for row, node in enumerate(unshown)]


def _standard_nodes(play: Gameplay, shown: list[Words]) -> list[Region]:
    """Scripts read these in every game, even one that has no use for their panels."""
    seat = play.match.seats[0]
    nodes: list[tuple[str, Words, object]] = [
        ("figure", _("Score"), seat.tally.score),
        ("figure", _("Level"), seat.tally.level),
        ("figure", _("Multiplier"), seat.tally.multiplier),
    ]
    if play.options(0).show_next:
        nodes.append(("next", _("Next"), seat.board.upcoming))
    return [panels.unshown(role, name, value) for role, name, value in nodes if name not in shown]


def _older_panels(play: Gameplay) -> dict[Rect, Widget]:
    match, seat = play.match, play.match.seats[0]
    tally = seat.tally
    percent = percent_of_best(tally.score, play.game.best_before)
    progress = match.levels.progress(match.ticks, tally.lines)
    multiplier = f"×{tally.multiplier}"
    left = [
        panels.jobs(tally.jobs) if tally.jobs else panels.clock(whole_seconds(match.ticks)),
        panels.figure(_("Level"), tally.level, progress=progress),
        panels.figure(_("Lines"), tally.lines),
        panels.figure(_("Multiplier"), tally.multiplier, multiplier, caption=_("Multi"))
        if match.scoring.has_multiplier
        else _speed(play),
    ]
    right = [
        panels.next_stone(seat.board.upcoming, play.options(0), _("Next"), _("Next")),
        panels.figure(_("Score"), tally.score),
        panels.figure(_("Advance"), NONE_YET)
        if percent is None
        else panels.figure(_("Advance"), percent, f"{percent}%"),
        _best(play),
    ]
    return dict(zip([*LEFT_PANELS, *RIGHT_PANELS], [*left, *right], strict=True))


def _modern_panels(play: Gameplay, today: datetime.date) -> dict[Rect, Widget]:
    match, options = play.match, play.options(0)
    board, tally = match.seats[0].board, match.seats[0].tally
    score, lines = panels.figure(_("Score"), tally.score), panels.figure(_("Lines"), tally.lines)
    last = _best(play)
    match match.goal:
        case Race(rows=rows):
            time = whole_seconds(match.ticks)
            exact = time if match.result is None else exact_time(match.result)
            lines = panels.figure(_("Lines"), tally.lines, f"{min(tally.lines, rows)}/{rows}")
            figures = [panels.figure(_("Time"), exact, time), lines, _pace(play)]
            last = _streak(play, today) if play.game.day else _speed(play)
        case TimeLimit(ticks=limit):
            left = whole_seconds(limit - match.ticks + TICKS_PER_SECOND - 1)
            figures = [panels.figure(_("Time"), left), score, lines]
        case _:
            level, time = tally.level, whole_seconds(match.ticks)
            figures = [panels.figure(_("Level"), level), score, lines]
            figures.append(panels.figure(_("Time"), time))
    return {
        **dict(zip(MODERN_LEFT, [panels.hold(board, options, play.hold), *figures], strict=False)),
        MODERN_RIGHT[0]: panels.queue(board.queue, options),
        MODERN_RIGHT[1]: last,
    }


def _best(play: Gameplay) -> Region:
    game = play.game
    best = game.match.result if game.is_personal_best else game.best_before
    if best and isinstance(game.match.goal, Race):
        return panels.figure(_("Best"), exact_time(best))
    return panels.figure(_("Best"), best or NONE_YET)


def _streak(play: Gameplay, today: datetime.date) -> Region:
    return panels.figure(_("Streak"), play.roster.results_of(play.people[0]).streak(today))


def _speed(play: Gameplay) -> Region:
    return panels.figure(_("Speed"), stones_a_second(play.match))


def _pace(play: Gameplay) -> Region:
    match = play.match
    now = hundredths(match.ticks - match.ticks % TICKS_PER_SECOND)  # It wakes once a second.
    behind = pace(match.seats[0].tally.splits, play.game.best_splits, now)
    if behind is None:
        return panels.figure(_("Pace"), NONE_YET)
    shown = max(-_LONGEST_PACE, min(behind, _LONGEST_PACE))
    return panels.figure(_("Pace"), difference_text(match.game_type, shown))
