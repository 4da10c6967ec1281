"""The base class of the launcher and Prefs."""

from ..core.text import Words
from ..graphics.bitmap import Bitmap
from ..system.app import App, Saved
from ..system.app_set import AppInfo
from ..system.session import Session
from ..ui.alerts import destructive_question
from ..ui.command import Action
from .icons import NO_ICON


class ShellApp(App[Saved]):
    """An app that may also use the list of apps, the preferences and other apps' records."""

    def __init__(self, saved: Saved, session: Session) -> None:
        super().__init__(saved, session)
        self.environment = session.environment

    def name_of(self, app: AppInfo) -> str:
        return self.environment.translator(app).say(app.title)

    def icon_of(self, app: AppInfo) -> Bitmap:
        return self.environment.app_set.files[app.id].icon() or NO_ICON

    def confirm_destructive(self, title: Words, text: Words, on_yes: Action) -> None:
        self._session.ask(destructive_question(title, [text], on_yes))
