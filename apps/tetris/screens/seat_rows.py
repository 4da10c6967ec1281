"""The six seats of a party, as a list."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from device import BLACK, BOLD, WHITE, Canvas, Pattern, Picture, PopUp, Rect, Region, Words, _

from ..net import MOST_SEATS
from .display_names import LEVEL_NAMES
from .widgets import Placed

_TOP, _PITCH = 18, 14
_BADGE = Rect(2, 0, 11, 12)
_NAME = Rect(16, 0, 74, 12)
_DETAIL = Rect(92, 0, 50, 12)
_LEVEL = Rect(119, 0, 23, 12)
_REMOVE = Rect(143, 0, 15, 13)
_VACANCY = _NAME._replace(width=_REMOVE.right - _NAME.x)
_DOTTED = Pattern("#.", paper=None)


class SeatRow(NamedTuple):
    name: str
    detail: Words
    remove: Callable[[], object] | None = None
    level: int = 0  # of one of this device's computers, in place of the detail
    on_level: Callable[[int], object] | None = None


def seat_rows(rows: Sequence[SeatRow]) -> list[Placed]:
    placed: list[Placed] = []
    for index in range(MOST_SEATS):
        parts = _taken(rows[index]) if index < len(rows) else [(_VACANCY, Picture(_draw_vacancy))]
        parts.append((_BADGE, Picture(partial(_draw_badge, index + 1, index < len(rows)))))
        placed += [(rect.moved(0, _TOP + index * _PITCH), part) for rect, part in parts]
    return placed


def _taken(row: SeatRow) -> list[Placed]:
    def draw_name(canvas: Canvas) -> None:
        canvas.text(row.name, canvas.rect)

    def draw_detail(canvas: Canvas) -> None:
        canvas.text(_("Level") if row.on_level else row.detail, canvas.rect)

    spoken = row.name if row.on_level else None  # Its chooser says the level.
    parts: list[Placed] = [
        (_NAME, Region("seat", row.name, draw_name, value=row.level or row.detail, spoken=spoken)),
        (_DETAIL, Picture(draw_detail)),
    ]
    if row.on_level:
        label = _("Level of {name}", name=row.name)
        levels = PopUp(label, LEVEL_NAMES, row.level, row.on_level, caption=False)
        parts.append((_LEVEL, levels))
    if row.remove:
        label = _("Remove {name}", name=row.name)
        parts.append((_REMOVE, Region("button", label, _draw_remove, on_tap=row.remove)))
    return parts


def _draw_badge(number: int, taken: bool, canvas: Canvas) -> None:
    canvas.fill(canvas.rect, BLACK if taken else WHITE, radius=2)
    ink = WHITE if taken else BLACK
    canvas.text(str(number), canvas.rect.moved(0, 1), font=BOLD, paint=ink, align="center")


def _draw_vacancy(canvas: Canvas) -> None:
    canvas.fill(Rect(0, canvas.rect.height - 3, canvas.rect.width, 1), _DOTTED)


def _draw_remove(canvas: Canvas) -> None:
    box = canvas.rect._replace(height=_BADGE.height)
    canvas.frame(box, radius=2)
    canvas.text("✗", box, align="center")
