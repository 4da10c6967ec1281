"""What is written at a well in a match: its name and, in a party, its victories and its mark."""

from functools import partial

from device import BLACK, SMALL, STANDARD, WHITE, Bitmap, Canvas, Picture, Rect, Region, Words, _

from ..art import draw_panel
from ..play.gameplay import Gameplay, Phase
from ..rules import Computer, Seat
from .widgets import Placed

_STAR = Bitmap.parse("..#.. ##### .###. .###. .#.#.")
_TARGET = Bitmap.parse("..###.. .#####. ##...## ##.#.## ##...## .#####. ..###..")
_MARK_WIDTH = _TARGET.size.width + 2
_STAR_WIDTH = _STAR.size.width + 2


def seat_label(play: Gameplay, seat: int, name: Words) -> Words:
    """The first person's parts have plain labels, and the others are numbered from 2."""
    position = play.seat_order.index(seat)
    return _("{part} {n}", part=name, n=position + 1) if position else name


def plates(play: Gameplay, index: int) -> list[Placed]:
    seat, place = play.match.seats[index], play.seat_place(index)
    plate = place.name_plate
    parts: list[Placed] = [(plate, Picture(lambda canvas: canvas.fill(canvas.rect, BLACK)))]
    if len(play.seat_order) > 2:
        if place.is_miniature:
            parts.append((place.foot, Picture(_draw_foot)))
            parts += _standing(play, index, place.foot.inset(1), BLACK)
        else:
            standing = _standing(play, index, plate.inset(1, 0), WHITE)
            taken = sum(rect.width for rect, _part in standing)
            plate = plate._replace(x=standing[0][0].right + 2, width=plate.width - taken - 4)
            parts += standing
    draw = partial(_draw_name, seat=seat, brief=place.is_miniature)
    label = seat_label(play, index, _("Name"))
    return [*parts, (plate, Region("name", label, draw, value=seat.occupant.name))]


def draw_starred(canvas: Canvas, name: str) -> None:
    """A winner's name, at the right."""
    shown = STANDARD.shorten(name, canvas.rect.width - _STAR_WIDTH)
    x = canvas.rect.width - STANDARD.width(shown) - _STAR_WIDTH
    canvas.stamp(_STAR, x, (canvas.rect.height - _STAR.size.height) // 2, BLACK)
    canvas.text(shown, canvas.rect, align="right")


def draw_legend(canvas: Canvas) -> None:
    """Says what the star and the ring at the wells stand for."""
    draw_panel(canvas, canvas.rect)
    entries = (_STAR, _("Wins")), (_TARGET, _("Target"))
    widths = [icon.size.width + 1 + SMALL.width(canvas.say(words)) for icon, words in entries]
    x = gap = (canvas.rect.width - sum(widths) + 1) // (len(entries) + 1)
    for (icon, words), width in zip(entries, widths, strict=True):
        _draw_marked(canvas.within(canvas.rect._replace(x=x, width=width)), icon, words, BLACK, x=0)
        x += width + gap


def _standing(play: Gameplay, index: int, strip: Rect, ink: int) -> list[Placed]:
    """The victories at the strip's left, and at its right a ring if a person here attacks it."""
    wins, match = play.game.victories[index], play.match
    attackers = [
        seat
        for seat in play.people
        if match.seats[seat].alive and match.next_living(seat) == index
        if play.phase is not Phase.OVER
    ]
    room = strip.width - _MARK_WIDTH + 1 if attackers else strip.width
    figure = strip._replace(width=min(_STAR_WIDTH + SMALL.width(str(wins)), room))
    draw = partial(_draw_marked, icon=_STAR, words=str(wins), ink=ink, x=1)
    name, label = match.seats[index].occupant.name, seat_label(play, index, _("Wins"))
    spoken = _("Wins of {name}: {n}", name=name, n=wins)
    parts: list[Placed] = [(figure, Region("figure", label, draw, value=wins, spoken=spoken))]
    for attacker in attackers:  # In a ring, each seat has only one.
        mark = Region(
            "target",
            seat_label(play, attacker, _("Target")),
            lambda canvas: canvas.stamp(_TARGET, 0, 0, ink),
            value=name,
            spoken=_("{one} attacks {other}", one=match.seats[attacker].occupant.name, other=name),
        )
        parts.append((strip._replace(x=strip.x + room, width=strip.width - room), mark))
    return parts


def _draw_marked(canvas: Canvas, icon: Bitmap, words: Words, ink: int, x: int) -> None:
    width, height = icon.size
    if x + width + 1 + SMALL.width(canvas.say(words)) <= canvas.rect.width:  # Else the figure wins.
        canvas.stamp(icon, x, (canvas.rect.height - height) // 2, ink)
    canvas.text(words, canvas.rect, font=SMALL, paint=ink, align="right")


def _draw_foot(canvas: Canvas) -> None:
    canvas.fill(canvas.rect, WHITE)
    canvas.frame(canvas.rect)


def _draw_name(canvas: Canvas, seat: Seat, brief: bool) -> None:
    name, room = seat.occupant.name, canvas.rect.inset(1, 0)
    if isinstance(seat.occupant, Computer) and not brief:
        name = f"{name} ({seat.occupant.level})"
    elif SMALL.width(name) > room.width and len(words := name.split()) > 1:
        name = "".join(word if word.strip("()").isdigit() else word[0] for word in words)
    canvas.text(name, room, font=SMALL, paint=WHITE, align="center")
