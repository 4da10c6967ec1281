"""The cards of a game or a puzzle. In a game they turn over into new ones when a group is taken."""

from functools import partial

from device import Canvas, Picture, Rect, Region, Text, Widget, _

from .. import layout, words
from ..animations import FLIP_TICKS
from ..art.cards import CardSize, card_picture, turned
from ..art.deck import draw_card_back
from ..art.marks import draw_pointer, draw_selection, draw_veil
from ..controller import Controller
from ..rules import Board, Card, Puzzle, face

Placed = list[tuple[Rect, Widget]]

_HALF_TURN_TICKS = FLIP_TICKS // 3  # for the first third, the group is seen whole


def card_widgets(app: Controller, board: Board, area: Rect, size: CardSize) -> Placed:
    group = app.animations.flip.value
    leaving = dict(zip(group.places, group.cards, strict=True)) if group else {}
    placed: Placed = []
    for place, card_rect in enumerate(layout.card_rects(area, len(board.grid), size)):
        card, rect = board.grid[place], card_rect.inset(-1)  # with room for the selection
        draw = partial(_draw_place, app, board, size, place, leaving.get(place))
        if card is not None:
            region = Region(
                "card",
                _("Card {n}", n=place + 1),
                draw,
                value=partial(_describe, app, board, place, card),
                spoken=partial(_spoken, app, board, place, card),
                on_tap=partial(app.tap, place) if board.in_play else None,
            )
            placed.append((rect, region))
        elif place in leaving and board.cards_visible:
            placed.append((rect, Picture(draw)))
    return placed


def _describe(app: Controller, board: Board, place: int, card: Card) -> dict[str, object]:
    color, count, spot, shape = face(card)
    return {
        "color": color.value,
        "count": count,
        "spot": spot.value,
        "shape": shape.value,
        "selected": place in board.selection,
        "hinted": place == app.animations.pointer.value,
    }


def _spoken(app: Controller, board: Board, place: int, card: Card) -> Text:
    name = words.card_name(card)
    if place in board.selection:
        name = _("{card}, selected", card=name)
    return _("{card}, hinted", card=name) if place == app.animations.pointer.value else name


def _draw_place(
    app: Controller, board: Board, size: CardSize, place: int, old: Card | None, canvas: Canvas
) -> None:
    card, selected, width = board.grid[place], place in board.selection, 1.0
    if card is not None and not app.is_in_view():  # The clock stands, so nobody may study them.
        draw_card_back(canvas, canvas.rect.inset(1))
        return
    if old is not None:
        # This falls through 0 as the old card shows its edge, to -1 as the new one lies flat.
        turn = (app.animations.flip.ticks_left or 0) / _HALF_TURN_TICKS - 1
        card, selected, width = old if turn > 0 else card, turn >= 1, abs(turn)
    if card is None:
        return
    picture = card_picture(card, size, app.pattern, canvas.shades)
    if width < 1:
        picture = turned(picture, width)
    rect = canvas.rect.inset(1)
    canvas.blit(picture, rect.x + (rect.width - picture.size.width) // 2, rect.y)
    if selected:
        draw_selection(canvas, rect, face(card).color)
    recalled = app.animations.recalled.value
    if isinstance(board, Puzzle) and recalled is not None and card not in board.found[recalled]:
        draw_veil(canvas, rect)
    if place == app.animations.pointer.value:
        nudge = app.animations.nudge
        draw_pointer(canvas, rect.moved(-nudge, -nudge), face(card).color)
