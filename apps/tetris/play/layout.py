"""Where things stand on the game screen, and where a well's cells are."""

from typing import NamedTuple

from device import Rect

from ..rules import HEIGHT, WIDTH, Cell

BELOW_TITLE = Rect(0, 15, 160, 145)
FRAME = 2


class WellPlace(NamedTuple):
    """A well on the display: the corner of its inside, and the side of a cell."""

    x: int
    y: int
    cell: int
    upside_down: bool = False

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, WIDTH * self.cell, HEIGHT * self.cell)

    def on_screen(self, cell: Cell) -> tuple[int, int]:
        """The column, and the row from the top of the picture."""
        x, y = cell
        return x, y if self.upside_down else HEIGHT - 1 - y

    def cell_rect(self, cell: Cell) -> Rect:
        """In the well's own coordinates."""
        column, row = self.on_screen(cell)
        return Rect(column * self.cell, row * self.cell, self.cell, self.cell)

    def row_rect(self, y: int) -> Rect:
        return self.cell_rect((0, y))._replace(width=WIDTH * self.cell)


SOLO_WELL = WellPlace(45, 18, cell=7)

_PANEL_WIDTH = 39
_PANEL_ROWS = ((16, 37), (55, 26), (83, 26), (111, 26))  # top and height
LEFT_PANELS = [Rect(2, top, _PANEL_WIDTH, height) for top, height in _PANEL_ROWS]
RIGHT_PANELS = [panel._replace(x=119) for panel in LEFT_PANELS]
# A modern game has the held stone, four small panels, the queue and one more small panel.
_SMALL_PANELS = [Rect(2, top, _PANEL_WIDTH, 21) for top in (47, 70, 93, 116)]
MODERN_LEFT = [Rect(2, 16, _PANEL_WIDTH, 29), *_SMALL_PANELS]
MODERN_RIGHT = [Rect(119, 16, _PANEL_WIDTH, 98), _SMALL_PANELS[-1]._replace(x=119)]
SIDE_BUTTON = Rect(2, 139, _PANEL_WIDTH, 21)
HANDY_BUTTON = SIDE_BUTTON._replace(x=119)
