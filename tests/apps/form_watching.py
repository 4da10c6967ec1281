"""Finds the forms and frames that change any of an app's state."""

from collections import deque
from collections.abc import Mapping
from contextlib import contextmanager

import msgspec
import pytest

from device import App
from device.system.app_set import PACKAGE_PREFIX
from device.testing import Driver


def as_plain_data(value):
    """The runtime's own objects are left out."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, deque):
        return list(value)
    if isinstance(value, str):
        return str.__str__(value)
    return vars(value) if type(value).__module__.startswith(PACKAGE_PREFIX) else None


snapshot = msgspec.msgpack.Encoder(enc_hook=as_plain_data).encode


@contextmanager
def watching_forms():
    """Gives a set, which gets the name of each such function while the block runs."""
    apps, watched, writers = [], set(), set()
    create = App.__init__

    def watch(function):
        def checked(*arguments):
            app = apps[-1]
            before = snapshot([app, app.screen])
            result = function(*arguments)
            if snapshot([app, app.screen]) != before:
                writers.add(function.__qualname__)
            return result

        return checked

    def create_watched(app, *arguments, **options):
        create(app, *arguments, **options)
        apps.append(app)
        for kind in {type(app), *arguments[1].screen_kinds} - watched:
            watched.add(kind)
            monkeypatch.setattr(kind, "form", watch(kind.form))

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(App, "__init__", create_watched)
        monkeypatch.setattr(Driver, "frame", watch(Driver.frame))
        yield writers
