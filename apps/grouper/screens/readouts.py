"""The status bar and the small figures that the game and the puzzle both show."""

from functools import partial

from device import BOLD, SMALL, STANDARD, Canvas, Rect, Region, Text, _

from .. import layout, words
from ..rules import Board


def status(text: Text) -> Region:
    return Region("status", _("Status"), partial(draw_status, text), value=text)


def figure(caption: Text, value: int) -> Region:
    return Region("figure", caption, partial(draw_figure, caption, value), value=value)


def playing_time(board: Board) -> Region:
    time = words.duration(board.ticks)

    def draw(canvas: Canvas) -> None:
        font = BOLD if BOLD.width(time) <= canvas.rect.width else SMALL
        canvas.text(time, canvas.rect, font=font, align="right")

    return Region("figure", _("Time"), draw, value=time, size=layout.TIME_SIZE)


def draw_status(text: Text, canvas: Canvas) -> None:
    rect = canvas.rect
    fits = STANDARD.width(canvas.say(text)) <= rect.width and STANDARD.height <= rect.height
    canvas.text(text, rect, font=STANDARD if fits else SMALL, wrap=not fits)


def draw_figure(caption: Text, value: int, canvas: Canvas) -> None:
    width = canvas.rect.width
    canvas.text(caption, Rect(0, 0, width, SMALL.height), font=SMALL, align="center")
    below = Rect(0, SMALL.height - 2, width, BOLD.height)
    canvas.text(str(value), below, font=BOLD, align="center")
