"""Where things lie on the main form."""

from device import Rect

from .art.cards import WIDTH, CardSize

GRID = Rect(0, 15, 139, 130)
DECK = Rect(140, 17, 20, 127)
STATUS = Rect(2, 146, 85, 14)
SCORE = Rect(90, 145, 26, 15)
HANDY = Rect(118, 146, 42, 14)
DEAL_SIZE = 60, 11
TIME_SIZE = 36, 11

PILE = DECK._replace(height=109)

PUZZLE_GRID = GRID._replace(height=104)

_COLUMNS = 3


def card_rects(area: Rect, places: int, size: CardSize) -> list[Rect]:
    """In reading order, spread evenly over the area."""
    across, down = area.width // _COLUMNS, area.height // -(-places // _COLUMNS)
    first = Rect(
        area.x + (across - WIDTH + 1) // 2,
        area.y + (down - size.height + 1) // 2,
        WIDTH,
        size.height,
    )
    return [
        first.moved(place % _COLUMNS * across, place // _COLUMNS * down) for place in range(places)
    ]
