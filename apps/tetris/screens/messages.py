"""The status line, and what lies over the wells while no stone is falling."""

from functools import partial

from device import BLACK, BOLD, LARGE, STANDARD, WHITE, Canvas, Picture, Rect, Text, Words, _

from ..play.gameplay import Gameplay, Phase
from ..saved import Game
from .display_names import GAME_TYPES
from .match_result import result_notice
from .summary import heading_of
from .widgets import Placed, draw_card

_MARGIN = 3
_PADDING = 4
_HEAD_HEIGHT = BOLD.height + _PADDING
_COUNT_SIDE = 25


def status(play: Gameplay) -> Words:
    """The text of the status line."""
    if play.phase is Phase.OVER:
        if not play.game.is_personal_best:
            return heading_of(play.game)
        return _("Your best today!") if play.game.day else _("New personal best!")
    if play.phase is Phase.PAUSED:
        return _("Paused")
    return play.status or _name_of(play.game)


def _name_of(game: Game) -> Text:
    name = GAME_TYPES[game.match.game_type]
    return _("{game} (aided)", game=name) if game.aided else name


def messages(play: Gameplay) -> list[Placed]:
    if play.phase is Phase.RUNNING or (play.phase is Phase.OVER and play.match.solo):
        return []
    if play.phase is Phase.COUNTDOWN:
        count = Picture(partial(_draw_count, count=play.count))
        return [(play.place(seat).rect, count) for seat in play.people]
    heading, lines = _notice(play)
    solo = play.match.solo
    area = play.place(play.own_seat).rect if solo else play.seating.notice
    return [(area, Picture(partial(_draw_notice, heading=heading, lines=lines, solo=solo)))]


def _notice(play: Gameplay) -> tuple[Text, list[Words]]:
    match = play.match
    if play.phase is Phase.PAUSED:
        names = [profile.name for profile in play.people.values() if match.solo]
        return _("Paused"), [_name_of(play.game), *names]
    return result_notice(play)


def _draw_count(canvas: Canvas, count: int) -> None:
    x, y = canvas.rect.center
    disc = Rect(x, y, 1, 1).inset(-(_COUNT_SIDE // 2))
    canvas.fill(disc.inset(-1), WHITE, radius=_COUNT_SIDE // 2 + 1)
    canvas.fill(disc, BLACK, radius=_COUNT_SIDE // 2)
    canvas.text(str(count), disc.moved(0, 1), font=LARGE, paint=WHITE, align="center")


def _draw_notice(canvas: Canvas, heading: Text, lines: list[Words], solo: bool) -> None:
    """In a match the card fills its area, since it would otherwise cut through the next stones."""
    width = canvas.rect.width - 2 * _MARGIN - 1
    text_width, gap = width - _PADDING, _PADDING if solo else 0
    heights = [len(STANDARD.wrap(canvas.say(line), text_width)) * STANDARD.height for line in lines]
    text_height = sum(heights) + (len(lines) - 1) * gap
    height = _HEAD_HEIGHT + (text_height + 2 * _PADDING if lines else 0)
    if not solo:
        height = canvas.rect.height - 1
    card = Rect(_MARGIN, (canvas.rect.height - height) // 2, width, height)
    draw_card(canvas, card)
    head = canvas.within(card._replace(height=_HEAD_HEIGHT))
    head.fill(Rect(0, 0, width, height), BLACK, radius=3)
    head.text(heading, head.rect, font=BOLD, paint=WHITE, align="center")
    y = card.y + (_HEAD_HEIGHT + height - text_height) // 2
    for line, room in zip(lines, heights, strict=True):
        area = Rect(card.x + _PADDING // 2, y, text_width, room)
        canvas.text(line, area, align="center", wrap=True)
        y += room + gap
