"""Where each seat's well and its panels are placed, for any number of people and rivals."""

from collections.abc import Sequence
from typing import NamedTuple

from device import Rect

from .layout import FRAME, SOLO_WELL, WellPlace

MATCH_SIDE_BUTTON = Rect(0, 147, 46, 13)
MATCH_HANDY_BUTTON = MATCH_SIDE_BUTTON.moved(114, 0)
BETWEEN_BUTTONS = Rect(48, 147, 64, 13)
BETWEEN_NAMES = Rect(67, 16, 26, 9)
# Neither covers a name or a figure.
_DUEL_NOTICE = Rect(22, 25, 116, 57)
_PARTY_NOTICE = Rect(0, 24, 160, 39)

_TOP = 24  # of a well under its name plate
_PLATE_HEIGHT, _MINIATURE_PLATE_HEIGHT = 8, 7
_FOOT_HEIGHT = 9  # with its frame
_METER_WIDTH = 5  # It lies over the frame.
_MINIATURE_CELLS = 4, 3, 2
_COLUMN = [Rect(67, 16 + 33 * row, 26, 31) for row in range(4)]


class SeatPlace(NamedTuple):
    well: WellPlace
    meter_x: int | None = None  # A miniature has neither a garbage meter nor a next stone.
    next_stone: Rect | None = None
    frame: int = FRAME

    @property
    def is_miniature(self) -> bool:
        return self.frame < FRAME

    @property
    def name_plate(self) -> Rect:
        framed = self.well.rect.inset(-self.frame)
        height = _MINIATURE_PLATE_HEIGHT if self.is_miniature else _PLATE_HEIGHT
        return Rect(framed.x, self.well.y - height, framed.width, height)

    @property
    def foot(self) -> Rect:
        """Under a miniature, for what its name plate has no room for."""
        return self.name_plate._replace(y=self.well.rect.bottom, height=_FOOT_HEIGHT)

    @property
    def meter(self) -> Rect | None:
        if self.meter_x is None:
            return None
        return self.well.rect._replace(x=self.meter_x, width=_METER_WIDTH)


class Seating(NamedTuple):
    places: list[SeatPlace]  # the people at this device, and then the others
    # One panel for the wells that are no miniatures, or one for each.
    levels: Sequence[Rect] = ()
    lines: Sequence[Rect] = ()
    notice: Rect = _PARTY_NOTICE


_LEFT = SeatPlace(WellPlace(2, _TOP, cell=6), 62, _COLUMN[0])
_RIGHT = SeatPlace(WellPlace(98, _TOP, cell=6), 93, _COLUMN[1])
# Two people make room for miniatures between them, and have their panels in a row below.
_ROW = [Rect(x, 127, 26, 19) for x in (0, 27, 54, 80, 107, 134)]
_NARROW_LEFT = SeatPlace(WellPlace(2, _TOP, cell=5), 52, _ROW[0])
_NARROW_RIGHT = SeatPlace(WellPlace(108, _TOP, cell=5), 103, _ROW[5])
_BETWEEN = Rect(58, 16, 44, 111)
_BESIDE = Rect(94, 16, 66, 122)


def seating(people: int, seats: int) -> Seating:
    others = seats - people
    if seats == 1:
        return Seating([SeatPlace(SOLO_WELL)])
    if seats == 2:
        return Seating([_LEFT, _RIGHT], [_COLUMN[2]], [_COLUMN[3]], _DUEL_NOTICE)
    if people == 1:
        return Seating([_LEFT, *_miniatures(others, _BESIDE)], [_COLUMN[2]], [_COLUMN[3]])
    places = [_NARROW_LEFT, _NARROW_RIGHT, *_miniatures(others, _BETWEEN)]
    return Seating(places, [_ROW[2], _ROW[3]], [_ROW[1], _ROW[4]])


def _miniatures(count: int, area: Rect) -> list[SeatPlace]:
    """In reading order, with the largest cells that fit."""
    for cell in _MINIATURE_CELLS:
        _x, _y, width, height = WellPlace(0, 0, cell).rect.inset(-1)
        height += _MINIATURE_PLATE_HEIGHT + _FOOT_HEIGHT - 2
        rows = -(-count // (area.width // width))
        if rows * (height - 1) < area.height:  # A foot may share a line with the plate below.
            break
    columns = -(-count // rows)
    across, down = area.width // columns, (area.height - height) // max(rows - 1, 1)
    left, top = area.x + (across - width) // 2 + 1, area.y + _MINIATURE_PLATE_HEIGHT
    return [
        SeatPlace(WellPlace(left + column * across, top + row * down, cell), frame=1)
        for row, column in (divmod(index, columns) for index in range(count))
    ]
