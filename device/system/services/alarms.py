"""How an app asks for an alarm.

These are functions, not members of `App`, so that no name that an app has can clash with them.
"""

from datetime import datetime
from typing import Any

import msgspec

from ...core.text import Words
from ..alarms.schedule import Alarm
from ..app import App, Screen


def set_alarm(
    app: App[Any], name: str, when: datetime, text: Words, *, screen: Screen | None = None
) -> None:
    """Rings at this local time, in place of the app's alarm of that name. Go To opens `screen`."""
    if not isinstance(when, datetime) or when.tzinfo is not None:
        raise TypeError(
            f"an alarm needs a datetime with no zone, such as self.now + timedelta(minutes=5), "
            f"not {when!r}"
        )
    if screen is not None and type(screen) not in app.screens:
        raise TypeError(f"add {type(screen).__name__} to {type(app).__name__}.screens")
    stored_screen = msgspec.json.decode(msgspec.json.encode(screen))
    _requests(app, name)[name] = Alarm(when, app.say(text), stored_screen)


def cancel_alarm(app: App[Any], name: str) -> None:
    """Drops the app's alarm of that name, if it has one, snoozed or not."""
    _requests(app, name)[name] = None


def _requests(app: App[Any], name: str) -> dict[str, Alarm | None]:
    if not isinstance(app, App) or not isinstance(name, str):
        raise TypeError('an alarm needs the app and then a name, as in set_alarm(self, "tea", ...)')
    return app._session.alarm_requests
