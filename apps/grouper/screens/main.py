"""The main form: the grid, with the deck beside it and the status, score and handy button below."""

from functools import partial

from device import (
    SMALL,
    Canvas,
    Form,
    Rect,
    Region,
    Row,
    Surface,
    Text,
    _,
    plural,
)

from .. import layout, words
from ..art.cards import CARD_SIZES
from ..art.deck import draw_deck
from ..controller import Controller
from ..rules import Game, Phase
from . import start
from .commands import default_command, game_menu, handy_button, on_key
from .grid import Placed, card_widgets
from .readouts import draw_figure, draw_status, figure, playing_time, status

_DECK = _("Deck")
_ENDINGS = {
    Phase.STUCK: _("No groups left."),
    Phase.WON: _("You win!"),
    Phase.PUT_AWAY: _("Another game?"),
}


def main_form(app: Controller) -> Form:
    game = app.saved.game
    number, score = (game.number, game.score) if game else (0, 0)
    undealt = len(game.deck) if game else app.saved.difficulty.deck_size
    body = Surface(
        *start.placed(app),
        *(card_widgets(app, game, layout.GRID, CARD_SIZES[game.difficulty]) if game else []),
        (layout.DECK, Region("figure", _DECK, partial(_draw_deck, undealt), value=undealt)),
        *_status_bar(app, game),
        (layout.SCORE, figure(_("Score"), score)),
        (layout.HANDY, handy_button(app)),
    )
    deal = Region(
        "figure",
        _("Deal"),
        partial(_draw_deal, number),
        value=number,
        size=layout.DEAL_SIZE,
        spoken=None if game else _("No cards dealt yet"),
    )
    timed = app.saved.show_time and game is not None and game.cards_visible
    return Form(
        _("Grouper"),
        body,
        menus=[game_menu(app)],
        corner=Row(playing_time(game), deal, gap=2) if game and timed else deal,
        on_key=partial(on_key, app),
        default=default_command(app),
    )


def _status_bar(app: Controller, game: Game | None) -> Placed:
    text = app.animations.notice.value or _status(game)
    if game is None or game.phase is not Phase.STUCK:
        return [(layout.STATUS, status(text))]
    # The cards that are left can lie anywhere, so only the status bar is sure to have room.
    line, outlook = layout.STATUS._replace(height=SMALL.height), words.outlook(game.last_chance)
    draw = partial(draw_status, words.short_outlook(game.last_chance))
    return [
        (line, status(text)),
        (
            line.moved(0, line.height)._replace(width=layout.SCORE.x - line.x),
            Region("label", outlook, draw, value=outlook, spoken=outlook),
        ),
    ]


def _status(game: Game | None) -> Text:
    if game is None:
        return _("Ready when you are.")
    if game.phase is Phase.PLAYING:
        return plural("{n} group found!", "{n} groups found!", n=len(game.groups()))
    return _ENDINGS[game.phase]


def _draw_deck(cards: int, canvas: Canvas) -> None:
    pile = layout.PILE._replace(x=0, y=0)
    draw_deck(canvas, pile, cards)
    height = layout.SCORE.height
    draw_figure(_DECK, cards, canvas.within(Rect(0, pile.bottom + 2, pile.width, height)))


def _draw_deal(number: int, canvas: Canvas) -> None:
    if number:
        canvas.text(_("Deal {number}", number=number), canvas.rect, align="right")
