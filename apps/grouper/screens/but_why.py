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
from ..rules import Card, Difficulty, face

_ROW_HEIGHT = STANDARD.height + SMALL.height + 1
_MARK_ROOM = 11
# By the number of different values that the three cards have in one trait.
_FINDINGS = {1: _("all the same"), 2: _("only two alike"), 3: _("all different")}
_FAILING = 2


class ButWhy(Screen):
    cards: list[Card]
    difficulty: Difficulty

    def form(self, app: Controller) -> Dialog:
        size = CARD_SIZES[self.difficulty]
        draw = partial(draw_cards, cards=self.cards, size=size, pattern=app.pattern)
        names = ([words.TRAIT_VALUES[value] for value in face(card)] for card in self.cards)
        rows = map(_row, words.TRAITS, zip(*names, strict=True))
        body = Column(Picture(draw, size=(0, size.height)), *rows, gap=1)
        return Dialog(_("Not a Group"), body, buttons=[Command(_("OK"), app.close)])


def _row(trait: Text, values: tuple[Text, ...]) -> Region:
    first, second, third = values
    finding, draw = _FINDINGS[len(set(values))], partial(_draw_row, trait, values)
    spoken = _(
        "{trait} {first}, {second}, {third}: {finding}",
        trait=trait,
        first=first,
        second=second,
        third=third,
        finding=finding,
    )
    return Region("verdict", trait, draw, value=finding, size=(0, _ROW_HEIGHT), spoken=spoken)


def _draw_row(trait: Text, values: tuple[Text, ...], canvas: Canvas) -> None:
    """The finding, and under it each card's own value. A trait that fails is white on black."""
    passes = len(set(values)) != _FAILING
    rect, ink = canvas.rect, BLACK if passes else WHITE
    line = Rect(2, 0, rect.width - 4, STANDARD.height)
    if not passes:
        canvas.fill(rect, BLACK, radius=2)
    canvas.text("✓" if passes else "✗", line, paint=ink)
    named = Rect(_MARK_ROOM, 0, line.right - _MARK_ROOM, line.height)
    canvas.text(trait, named, font=BOLD, paint=ink)
    canvas.text(_FINDINGS[len(set(values))], line, paint=ink, align="right")
    share = rect.width // len(values)
    for index, value in enumerate(values):
        cell = Rect(index * share + (share - WIDTH) // 2, line.bottom, WIDTH, SMALL.height)
        is_odd = not passes and values.count(value) == 1
        if is_odd:
            canvas.fill(cell, WHITE, radius=1)
        canvas.text(value, cell, font=SMALL, paint=BLACK if is_odd else ink, align="center")
