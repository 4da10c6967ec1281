"""Finds what a script names among the nodes on screen."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, time

from ..core.dates import SHORT_MONTHS
from ..ui.widget import Node

Target = str | Node | tuple[int, int]


class TargetError(LookupError):
    """What was named is missing, ambiguous, disabled or covered."""

    def __init__(self, cause: str, nodes: Sequence[Node]) -> None:
        listing = ", ".join(f"{node.role} {node.label!r}" for node in nodes)
        super().__init__(f"{cause}. On screen: {listing or 'nothing'}")


def find(label: str, nodes: Sequence[Node], role: str | None = None) -> Node:
    found = [node for node in nodes if node.label == label and role in (None, node.role)]
    # A title often repeats the name of the one thing under it.
    found = [node for node in found if node.role != "title"] or found
    if not found:
        raise TargetError(f"there is no {label!r}", nodes)
    if len(found) > 1:
        raise TargetError(f"{len(found)} nodes are called {label!r}", nodes)
    return found[0]


def locate(target: str | Node, nodes: Sequence[Node]) -> tuple[int, int]:
    """The point that the pen must touch."""
    if isinstance(target, Node):
        name, point = target.label, target.rect.center
        same = (target.role, target.label, target.rect)
        node = next((n for n in nodes if (n.role, n.label, n.rect) == same), None)
        if node is None:
            raise TargetError(f"{name!r} is covered or no longer there", nodes)
    else:
        owners = [node for node in nodes if target in node.parts]
        is_part = len(owners) == 1 and all(node.label != target for node in nodes)
        node = owners[0] if is_part else find(target, nodes)
        name, point = target, (node.parts[target] if is_part else node.rect).center
    if not node.enabled:
        raise TargetError(f"{name!r} is disabled", nodes)
    for above in nodes[nodes.index(node) + 1 :]:
        if above.rect.contains(*point):
            raise TargetError(f"{name!r} is covered by {above.label!r}", nodes)
    return point


def taps_for(option: date | time | None, node: Callable[[str], Node]) -> Iterator[str]:
    """The labels that choose a date or a time in turn, once a picker's dialog is open."""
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


def scrolled_lines(bar: Node) -> int:
    assert isinstance(bar.value, dict)
    return int(bar.value["first"])


def lines_in_view(nodes: Sequence[Node]) -> int:
    """How far any list on screen can scroll without a row passing unseen."""
    counts = []
    for bar in (node.rect for node in nodes if node.role == "scrollbar"):
        beside = (n.rect for n in nodes if bar.y <= n.rect.y < bar.bottom and n.rect.x < bar.x)
        count, bottom = 0, bar.y
        for rect in sorted(beside, key=lambda rect: rect.y):
            count, bottom = count + (rect.y >= bottom), max(bottom, rect.bottom)
        counts.append(count)
    return max(min(counts), 1)
