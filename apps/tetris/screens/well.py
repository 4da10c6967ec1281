"""A well of any size, with its frame, its stones and what the player's options add."""

from collections.abc import Collection
from functools import partial
from itertools import product

from device import BLACK, WHITE, Canvas, Pattern, Picture, Rect, Region, Words

from ..art import draw_cells, draw_frame, draw_shadow, stone_tile
from ..art.palettes import ALL_SHADES
from ..play.gameplay import Gameplay, Phase
from ..play.layout import BELOW_TITLE, WellPlace
from ..rules import EMPTY_ROW, Cell, Piece, Well
from .widgets import Placed, frame_skin, stone_skin

_GUIDE = Pattern("# .", ink=BLACK, paper=None)
_GUIDE_OPACITY = 0.55
_FINISHED_OPACITY = 0.45
_OUTLINE = 2
_VEIL_OPACITY = 0.7
_TALLEST_STONE = 4
# From the floor up, so that the scenery fades out and has no edge to be taken for the stack's.
_MIST = [Pattern(art, ink=WHITE, paper=None) for art in ("#", "## #.", "#. .#", "#. ..")]


def well(play: Gameplay, seat: int, label: Words) -> list[Placed]:
    """A seat's well. A person's takes the stylus."""
    place, skin = play.place(seat), frame_skin(play.options(seat))
    frame = play.seat_place(seat).frame
    board = play.match.seats[seat].board
    on_pen = partial(play.pen, seat, place.rect) if seat in play.people else None
    draw = partial(_draw_seat, play=play, index=seat)
    return [
        (place.rect.inset(-frame), Picture(partial(draw_frame, skin=skin, thickness=frame))),
        (place.rect, Region("well", label, draw, value=board.picture, on_pen=on_pen)),
    ]


def beside_wells(play: Gameplay) -> list[Placed]:
    """A thumb may miss its well, so the people here share the display's whole width."""
    if play.phase not in (Phase.RUNNING, Phase.COUNTDOWN):
        return []
    width = BELOW_TITLE.width // len(play.people)
    placed: list[Placed] = []
    for column, seat in enumerate(play.people):
        height = play.place(seat).rect.bottom - BELOW_TITLE.y
        area = Rect(column * width, BELOW_TITLE.y, width, height)
        on_pen = partial(play.pen, seat, area)
        placed.append((area, Region("", "", lambda _canvas: None, on_pen=on_pen)))
    return placed


def _draw_seat(canvas: Canvas, play: Gameplay, index: int) -> None:
    seat, place, options = play.match.seats[index], play.place(index), play.options(index)
    is_miniature = play.seat_place(index).is_miniature
    if play.phase is Phase.PAUSED:
        _veil_scenery(canvas, is_miniature=is_miniature)
        return
    is_finished = play.phase is Phase.OVER or not seat.alive
    is_steered = index in play.people and not is_finished
    well, falling, skin = seat.board.well, seat.board.falling, stone_skin(options)
    has_guides = is_steered and options.guide_lines
    shadow = options.shadow_opacity if is_steered and options.shadow else 0
    outlined = play.aid_cells() if is_steered else ()

    def draw(canvas: Canvas) -> None:
        _veil_scenery(canvas, is_miniature=is_miniature)
        _clear_behind_stack(canvas, place, well)
        rows = well.visible_rows if place.upside_down else well.visible_rows[::-1]
        opacity = _blend(canvas, _FINISHED_OPACITY) if is_finished else 1
        draw_cells(canvas, rows, skin, place.cell, opacity=opacity)
        if falling and (has_guides or shadow):
            landing = well.landing(falling)
            if has_guides:
                _draw_guides(canvas, place, falling, landing)
            draw_shadow(canvas, map(place.on_screen, landing.cells()), place.cell, shadow)
        _draw_outline(canvas, place, outlined)
        if falling:
            tile = stone_tile(skin, falling.stone, place.cell, canvas.shades)
            for x, y, _width, _height in map(place.cell_rect, falling.cells()):
                canvas.blit(tile, x, y)

    # Many frames in a row differ only in their particles.
    look = place, is_miniature, skin, is_finished, has_guides, shadow
    canvas.cached((look, tuple(well.rows), falling, outlined), draw)
    play.particles[index].draw(canvas)


def _draw_outline(canvas: Canvas, place: WellPlace, cells: Collection[Cell]) -> None:
    """One bold line round the whole shape, which no stone and no shadow has."""
    spots = {place.on_screen(cell) for cell in cells}
    side, far = place.cell, place.cell - _OUTLINE
    edges = {
        (-1, 0): Rect(0, 0, _OUTLINE, side),
        (1, 0): Rect(far, 0, _OUTLINE, side),
        (0, -1): Rect(0, 0, side, _OUTLINE),
        (0, 1): Rect(0, far, side, _OUTLINE),
    }
    for right, down in product((-1, 1), repeat=2):
        edges[right, down] = Rect(far * (right > 0), far * (down > 0), _OUTLINE, _OUTLINE)
    for (column, row), ((right, down), edge) in product(spots, edges.items()):
        if (column + right, row + down) not in spots:
            canvas.fill(edge.moved(column * side, row * side), BLACK)


def _veil_scenery(canvas: Canvas, *, is_miniature: bool) -> None:
    """Leaves a trace of it, unless even that would be as strong as the stones."""
    leaves_trace = canvas.shades == ALL_SHADES and not is_miniature
    canvas.fill(canvas.rect, WHITE, opacity=_VEIL_OPACITY if leaves_trace else 1)


def _clear_behind_stack(canvas: Canvas, place: WellPlace, well: Well) -> None:
    """Leaves no scenery where a hole or the shadow could be."""
    height = (sum(row != EMPTY_ROW for row in well.rows) + _TALLEST_STONE) * place.cell
    for mist in _MIST:
        top = 0 if place.upside_down else canvas.rect.height - height
        canvas.fill(Rect(0, top, canvas.rect.width, height), mist)
        height += place.cell


def _draw_guides(canvas: Canvas, place: WellPlace, falling: Piece, landing: Piece) -> None:
    """Dotted lines from the stone's two outer edges to where it will land."""
    left = min(falling.cells())
    right = max(falling.cells(), key=lambda cell: (cell[0], -cell[1]))
    opacity = _blend(canvas, _GUIDE_OPACITY)
    for (x, y), edge in ((left, 0), (right, place.cell - 1)):
        start, end = place.cell_rect((x, y)), place.cell_rect((x, y - falling.y + landing.y))
        line = Rect(start.x + edge, min(start.y, end.y), 1, abs(end.y - start.y) + place.cell)
        canvas.fill(line, _GUIDE, opacity=opacity)


def _blend(canvas: Canvas, opacity: float) -> float:
    """With few shades a blend would leave only specks."""
    return opacity if canvas.shades == ALL_SHADES else 1
