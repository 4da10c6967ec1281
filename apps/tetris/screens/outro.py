"""The closing animation with the credits. Any tap or key skips it."""

from device import BOLD, STANDARD, Canvas, Form, Key, Pen, Rect, Region, Screen, Surface, _

from ..art import OUTRO_TICKS, draw_outro
from ..play import sounds
from ..play.controller import Controller
from .widgets import draw_card

_DISPLAY = Rect(0, 0, 160, 160)
_CARD = Rect(26, 76, 108, 30)
_CREDITS = (
    (_("After tetris 2oo5 by"), "Samuel Plentz"),
    (_("and KSirtet by"), "Nicolas Hadacek"),
    (_("Tetris for Palmtop"), _("Thanks for playing!")),
)


def show_credits(app: Controller) -> None:
    app.open(Outro())
    app.play_tones(sounds.OUTRO)


class Outro(Screen):
    tick: int = 0

    def form(self, app: Controller) -> Form:
        def on_pen(pen: Pen) -> None:
            if pen.phase == "up" and not pen.cancelled:
                _skip(app)

        def on_key(key: Key) -> bool:
            if key.down:
                _skip(app)
            return True

        animation = Region("outro", _("Skip"), self._draw, on_pen=on_pen)
        return Form(None, Surface((_DISPLAY, animation)), on_key=on_key)

    def advance(self, app: Controller, ticks: int) -> None:
        self.tick += ticks
        if self.tick >= OUTRO_TICKS:
            app.close()

    def _draw(self, canvas: Canvas) -> None:
        draw_outro(canvas, self.tick)
        lead, name = _CREDITS[self.tick * len(_CREDITS) // OUTRO_TICKS % len(_CREDITS)]
        draw_card(canvas, _CARD)
        line = _CARD.inset(4)._replace(height=STANDARD.height)
        canvas.text(lead, line, align="center")
        canvas.text(name, line.moved(0, line.height), font=BOLD, align="center")


def _skip(app: Controller) -> None:
    app.close()
    app.play_tones(sounds.MOVE)  # A new sound replaces the tune that is playing.
