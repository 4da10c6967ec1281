"""How an app puts text on the clipboard."""

from typing import Any

from ...core.text import Words
from ..app import App


def copy_text(app: App[Any], text: Words) -> None:
    """Puts the text on the computer's or phone's clipboard, and tells the user so.

    It is no method of `App`, where it could clash with a name that an app already uses.
    """
    if not isinstance(app, App) or not isinstance(text, Words):
        raise TypeError('copy_text() takes the app and a text, as in copy_text(self, "Hello")')
    app._session.copy(app.say(text), announce=True)
