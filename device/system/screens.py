"""The screens that open over an app's main form, and how an app's kinds of them are found."""

from collections.abc import Container, Iterator, Sequence
from typing import Any, ClassVar

import msgspec

from ..ui.forms import Form
from .app_set import PACKAGE_PREFIX


class Screen(msgspec.Struct, tag=True, tag_field="_screen"):
    """A screen that opens over the app's main form. Its fields are saved, so it resumes."""

    _for_field: ClassVar[str]
    """A screen of the kit comes unasked to an app that saves this field, and has no subclass."""

    def form(self, app: Any) -> Form:
        raise NotImplementedError(f"{type(self).__name__} needs a form() method")


def screens_beside(app: type, saved_fields: Container[object]) -> Sequence[type[Screen]]:
    """Every kind of screen that has a form, in the package of this app or of a base class."""
    packages, found = set(map(_package_of, app.__mro__)), dict[str, type[Screen]]()
    for kind in _descendants(Screen):
        if _package_of(kind) in packages and kind.form is not Screen.form:
            other = found.setdefault(kind.__name__, kind)
            if other.__module__ != kind.__module__:
                raise TypeError(f"two screens are called {kind.__name__}. Rename one of them")
            found[kind.__name__] = kind  # If its module failed to import once, the newer counts.
    for kind in Screen.__subclasses__():
        is_wanted = getattr(kind, "_for_field", None) in saved_fields
        if is_wanted and not any(issubclass(own, kind) for own in found.values()):
            found.setdefault(kind.__name__, kind)
    return list(found.values())


def _package_of(kind: type) -> str:
    if kind.__module__.startswith(PACKAGE_PREFIX):
        return kind.__module__.partition(".")[0]
    return kind.__module__.rpartition(".")[0]


def _descendants(kind: type[Screen]) -> Iterator[type[Screen]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
