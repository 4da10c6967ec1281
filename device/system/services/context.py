"""The one object that every service is made from."""

import msgspec

from ...ui.form_stack import FormStack
from ..app_set import AppInfo
from ..environment import Environment
from ..records.app_state import AppState


class Context(msgspec.Struct, frozen=True):
    """The device, and the parts of the session in which a service works for its app."""

    environment: Environment
    app: AppInfo
    state: AppState
    form_stack: FormStack
