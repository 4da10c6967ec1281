"""Why three cards are no group."""

from functools import partial

from device import (
    BLACK,
    BOLD,
    SMALL,
    STANDARD,
    WHITE,
    Canvas,
    Column,
    Command,
    Dialog,
    Picture,
    Rect,
    Region,
    Screen,
    Text,
    _,
)

from .. import words
from ..art.cards import CARD_SIZES, WIDTH, draw_cards
from ..controller import Controller
from ..rules import Card, Difficulty, Verdict, explain

_ROW_HEIGHT = STANDARD.height + SMALL.height + 1
_MARK_ROOM = 11


class ButWhy(Screen):
    cards: list[Card]
    difficulty: Difficulty

    def form(self, app: Controller) -> Dialog:
        size = CARD_SIZES[self.difficulty]
        draw = partial(draw_cards, cards=self.cards, size=size, pattern=app.pattern)
        body = Column(Picture(draw, size=(0, size.height)), *map(_row, explain(self.cards)), gap=1)
        return Dialog(_("Not a Group"), body, buttons=[Command(_("OK"), app.close)])


def _row(verdict: Verdict) -> Region:
    draw, trait = partial(_draw_row, verdict), words.TRAITS[verdict.trait]
    first, second, third = (words.TRAIT_VALUES[value] for value in verdict.values)
    finding = _finding(verdict)
    spoken = _(
        "{trait} {first}, {second}, {third}: {finding}",
        trait=trait,
        first=first,
        second=second,
        third=third,
        finding=finding,
    )
    return Region("verdict", trait, draw, value=finding, size=(0, _ROW_HEIGHT), spoken=spoken)


def _finding(verdict: Verdict) -> Text:
    if not verdict.passes:
        return _("only two alike")
    return _("all the same") if verdict.all_same else _("all different")


def _draw_row(verdict: Verdict, canvas: Canvas) -> None:
    """The finding, and under it each card's own value. A trait that fails is white on black."""
    rect, ink = canvas.rect, BLACK if verdict.passes else WHITE
    line = Rect(2, 0, rect.width - 4, STANDARD.height)
    if not verdict.passes:
        canvas.fill(rect, BLACK, radius=2)
    canvas.text("✓" if verdict.passes else "✗", line, paint=ink)
    named = Rect(_MARK_ROOM, 0, line.right - _MARK_ROOM, line.height)
    canvas.text(words.TRAITS[verdict.trait], named, font=BOLD, paint=ink)
    canvas.text(_finding(verdict), line, paint=ink, align="right")
    share = rect.width // len(verdict.values)
    for index, value in enumerate(verdict.values):
        cell = Rect(index * share + (share - WIDTH) // 2, line.bottom, WIDTH, SMALL.height)
        is_odd = index == verdict.odd
        if is_odd:
            canvas.fill(cell, WHITE, radius=1)
        name = words.TRAIT_VALUES[value]
        canvas.text(name, cell, font=SMALL, paint=BLACK if is_odd else ink, align="center")
