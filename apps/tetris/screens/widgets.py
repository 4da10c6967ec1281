"""Small parts that several screens share."""

from collections.abc import Iterable
from functools import partial

from device import (
    BLACK,
    BOLD,
    SMALL,
    STANDARD,
    WHITE,
    Canvas,
    Font,
    Picture,
    Rect,
    Region,
    Widget,
    Words,
    _,
)

from ..art import FRAME_SKINS, STONE_SKINS, background
from ..art.palettes import ALL_SHADES
from ..play.layout import BELOW_TITLE
from ..profiles.roster import Options

Placed = tuple[Rect, Widget]

_STATUS_WIDTH = 116
_CALLOUT_PADDING = 2


def fitting_font(text: str, width: int, height: int = STANDARD.height) -> Font:
    """The strongest font in which the text has room."""
    fitting = (f for f in (BOLD, STANDARD) if f.width(text) <= width and f.height <= height)
    return next(fitting, SMALL)


def callout_corner(words: Words) -> Region:
    """The status line in white on black, to catch an eye that is on the well."""

    def draw(canvas: Canvas) -> None:
        text, room = canvas.say(words), canvas.rect.width - 2 * _CALLOUT_PADDING
        font = fitting_font(text, room)
        width = min(font.width(text), room) + 2 * _CALLOUT_PADDING
        badge = canvas.rect._replace(x=canvas.rect.width - width, width=width)
        canvas.fill(badge, BLACK, radius=2)
        canvas.text(text, badge, font=font, paint=WHITE, align="center")

    return Region("status", _("Status"), draw, value=words, size=(_STATUS_WIDTH, STANDARD.height))


def corner(
    label: Words,
    words: Words,
    value: Words | None = None,
    spoken: Words | None = None,
    width: int = _STATUS_WIDTH,
) -> Region:
    """A line beside the title. It may hold a player's name, so it is shortened if need be."""

    def draw(canvas: Canvas) -> None:
        canvas.text(canvas.say(words), canvas.rect.inset(1, 0), align="right")

    value = words if value is None else value
    return Region("status", label, draw, value=value, size=(width, STANDARD.height), spoken=spoken)


def stone_skin(options: Options) -> str:
    return _known(options.stone_skin, STONE_SKINS)


def frame_skin(options: Options) -> str:
    return _known(options.frame_skin, FRAME_SKINS)


def _known(wanted: str, skins: Iterable[str]) -> str:
    return wanted if wanted in skins else next(iter(skins))


def backdrop(options: Options, level: int, *, has_room: bool) -> Placed:
    draw = partial(draw_backdrop, options=options, level=level, has_room=has_room)
    return BELOW_TITLE, Picture(draw)


def draw_backdrop(canvas: Canvas, options: Options, level: int, *, has_room: bool) -> None:
    # With few shades it is a line drawing, which in the cracks between panels looks like dirt.
    if options.backgrounds and (has_room or canvas.shades == ALL_SHADES):
        picture = background(level - 1, canvas.shades)
        canvas.blit(picture, 0, canvas.rect.height - picture.size.height)


def draw_card(canvas: Canvas, rect: Rect) -> None:
    """An opaque background for a message, with a drop shadow."""
    canvas.fill(rect.moved(1, 1), BLACK, radius=3)
    canvas.fill(rect, WHITE, radius=3)
    canvas.frame(rect, radius=3)


def draw_badge(canvas: Canvas, words: Words, radius: int, font: Font, drop: int = 0) -> None:
    """A black disc in the middle, with the words `drop` pixels below its own."""
    disc = Rect(*canvas.rect.center, 1, 1).inset(-radius)
    canvas.fill(disc.inset(-1), WHITE, radius=radius + 1)
    canvas.fill(disc, BLACK, radius=radius)
    canvas.text(words, disc.moved(0, drop), font=font, paint=WHITE, align="center")
