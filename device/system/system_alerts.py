"""The alerts that the system itself shows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from ..core.events import ShowAlert
from ..core.text import Words, _
from ..ui.alerts import Alert, destructive_question, warning
from ..ui.command import Command
from .effects import Agreed, Fault
from .faults import fault_of

_MOST_NAMED = 5  # A collection may have thousands of records.


def from_host(message: ShowAlert, emit: Callable[[Agreed], None]) -> Alert:
    if message.ticket is not None:
        agree = partial(emit, Agreed(message.ticket))
        alert = destructive_question(message.title, message.paragraphs, agree)
        if message.merge_ticket is None:
            return alert
        merge = Command(_("Merge"), partial(emit, Agreed(message.merge_ticket)))
        return replace(alert, answers=[*alert.answers, merge])
    if message.kind != "news":
        return warning(message.title, *message.paragraphs)
    return Alert(message.title, message.paragraphs)


def app_stopped(name: Words, fault: Fault, details: Words) -> Alert:
    stopped = _("{name} ran into an error. Its last good state is kept.", name=name)
    return warning(_("App Stopped"), stopped, *_explain(fault), details)


def _explain(fault: Fault) -> list[Words]:
    """The app's line that raised this, if any did, and what was raised."""
    if not (at := fault.place):
        return [fault.cause]
    return [_("{file}, line {n}: {code}", file=at.file, n=at.line, code=at.code), fault.cause]


def records_set_aside(name: Words, errors: Mapping[str, Exception]) -> Alert:
    faults = (fault_of(key, error) for key, error in islice(errors.items(), _MOST_NAMED))
    return warning(
        _("Data Set Aside"),
        _(
            "{name} could not read part of its data ({parts}): it is damaged or from another "
            "version. That part starts afresh, and the old one is kept in the store.",
            name=name,
            parts=_parts(errors),
        ),
        *(line for fault in faults for line in _explain(fault)),
    )


def records_kept_whole(name: Words, keys: Iterable[str]) -> Alert:
    return warning(
        _("Data Set Aside"),
        _(
            "Another version of {name} saved details ({parts}) that this one has no place for. "
            "Your change is saved, and the data from before it is kept whole in the store.",
            name=name,
            parts=_parts(keys),
        ),
    )


def _parts(keys: Iterable[str]) -> str:
    return short_list([key.lstrip("_@") for key in keys])


def short_list(names: Sequence[str]) -> str:
    """The first few names, with an ellipsis if there are more."""
    return ", ".join(names[:_MOST_NAMED]) + ("..." if names[_MOST_NAMED:] else "")
