"""What is drawn over a card: the selection, a hint's pointer, and a veil."""

from device import BLACK, WHITE, Bitmap, Canvas, Pattern, Rect

from ..rules import Color
from .cards import SMALL_CARD

DOTTED = Pattern("#. .#")
_VEIL_OPACITY = 0.8

_TICK = Bitmap.parse("""
    .##########.
    #000000000##
    #0000000#0##
    #000000##0##
    #0#000##00##
    #0##0##000#0
    #00###000##0
    #000#000##0.
    #000000##0..
    ########0...
    ##000000....
""")

_POINTER = Bitmap.parse("""
    0000000000000..
    0###########0..
    0##########00..
    0#########00...
    0########00....
    0########00....
    0#########00...
    0##########00..
    0###########00.
    0###00#######00
    0##0000#######0
    0#00..00#####00
    000....00###00.
    ........00#00..
    .........000...
""")
_POINTER_ON_BLACK = Bitmap(BLACK - _POINTER.pixels, _POINTER.mask)


def draw_selection(canvas: Canvas, card: Rect, color: Color) -> None:
    """A black band round a white one shows on every color; the tick says what it means."""
    outer = card.inset(-1)
    # The smallest cards have no height to spare: their peanuts reach the white band.
    inner = card.inset(2, 2 if card.height > SMALL_CARD.height else 1)
    canvas.frame(outer, BLACK, radius=2, width=2)
    if canvas.shades == 2 and color is Color.GRAY:  # Bands would hide most of its pattern.
        canvas.frame(outer, BLACK, radius=6, width=2)
    else:
        canvas.frame(inner.inset(-1), BLACK)
        canvas.frame(inner, WHITE)
    canvas.blit(_TICK, outer.x, outer.y)


def draw_veil(canvas: Canvas, card: Rect) -> None:
    """Pales a card so that others stand out. Without grays that would be noise, so it is hidden."""
    if canvas.shades > BLACK:
        canvas.fill(card.inset(-1), WHITE, opacity=_VEIL_OPACITY)
    else:
        canvas.fill(card.inset(-1), WHITE)
        canvas.frame(card, DOTTED)


def draw_pointer(canvas: Canvas, card: Rect, color: Color) -> None:
    """It comes in from the lower right corner, so that the spots can still be counted."""
    pointer = _POINTER_ON_BLACK if color is Color.BLACK else _POINTER
    canvas.blit(pointer, card.right - pointer.size.width, card.bottom - pointer.size.height)
