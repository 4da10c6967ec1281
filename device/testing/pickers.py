"""The taps that choose a date or a time in a picker's dialog."""

from collections.abc import Callable, Iterator
from datetime import date, time

from ..core.dates import SHORT_MONTHS
from ..ui.widget import Node


def taps_for(option: date | time | None, node: Callable[[str], Node]) -> Iterator[str]:
    """The labels to tap in turn, once the dialog is open."""
    if option is None:
        yield "None"
    elif isinstance(option, date):
        years = option.year - int(str(node("Year").value))
        yield from ["Next Year" if years > 0 else "Previous Year"] * abs(years)
        yield from (str(SHORT_MONTHS[option.month - 1]), str(option.day))
    else:
        over = option.minute % 5
        yield from (f"{option.hour:02}", f":{option.minute - over:02}")
        yield from (*["A Minute Later"] * over, "OK")
