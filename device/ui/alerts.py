"""Short messages that wait for an answer."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from ..core.text import Words, _
from ..graphics.bitmap import Bitmap
from . import icons
from .command import Action, Command, closing
from .forms import Dialog
from .widgets.containers import Row
from .widgets.labels import Label
from .widgets.regions import Picture
from .widgets.scrolling import Scroller


def _nothing() -> None:
    pass


class Alert(msgspec.Struct, frozen=True):
    title: Words
    paragraphs: Sequence[Words]
    icon: Bitmap = icons.INFORMATION
    answers: Sequence[Command] = (Command(_("OK"), _nothing),)
    takes_enter: bool = True

    def dialog(self, close: Action) -> Dialog:
        width, height = self.icon.size
        icon = Picture(lambda canvas: canvas.blit(self.icon, 0, 2), size=(width, height + 2))
        icon.tall = True  # It stays at the top beside a long message.
        body = Row(icon, Scroller(*map(Label, self.paragraphs), gap=3), gap=6)
        buttons = [replace(one, action=closing(close, one.action)) for one in self.answers]
        dialog = Dialog(self.title, body, buttons=buttons)
        if not self.takes_enter:
            dialog.default = None
        return dialog


def question(title: Words, paragraphs: Sequence[Words], on_yes: Action) -> Alert:
    answers = Command(_("Yes"), on_yes), Command(_("No"), _nothing)
    return Alert(title, paragraphs, icons.QUESTION, answers)


def destructive_question(title: Words, paragraphs: Sequence[Words], on_yes: Action) -> Alert:
    """A question with no default button, so that an accidental Enter destroys nothing."""
    return msgspec.structs.replace(question(title, paragraphs, on_yes), takes_enter=False)


def warning(title: Words, *paragraphs: Words) -> Alert:
    return Alert(title, paragraphs, icons.WARNING)
