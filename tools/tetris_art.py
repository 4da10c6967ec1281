"""Contact sheets of Tetris's art at 16, 4 and 2 shades: `python -m tools.tetris_art FOLDER`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from apps.tetris import art
from device import BOLD, Canvas, Random, Rect
from device.graphics.canvas import Page
from device.graphics.shades import Pixels, reduce

from .contact_sheet import save_sheet

Drawing = Callable[[Canvas], None]

_WELL = (
    *[".........."] * 3,
    "....T.....",
    "...TTT....",
    *[".........."] * 7,
    "I.........",
    "IOO.....L.",
    "IOOS..LLL.",
    "IJJSS.ZZT.",
    "ZJOOSZZTT.",
    "ZJOOIIIIT.",
    "###.######",
    "###.######",
)
_SHADOW = (4, 12), (3, 13), (4, 13), (5, 13)
_SHADOW_OPACITY = 0.35
_SOLO_WELL = Rect(45, 17, 70, 140)
_OUTRO_FRAMES = 8


def _well(canvas: Canvas, place: Rect, skin: str, frame: str, thickness: int) -> None:
    size = place.width // len(_WELL[0])
    art.draw_frame(canvas.within(place.inset(-thickness)), frame, thickness)
    art.draw_shadow(canvas.within(place), _SHADOW, size, _SHADOW_OPACITY)
    art.draw_cells(canvas.within(place), _WELL, skin, size)


def _backdrop(canvas: Canvas, index: int) -> None:
    canvas.blit(art.background(index, canvas.shades), 0, 0)


def _solo(canvas: Canvas, index: int, skin: str, frame: str) -> None:
    _backdrop(canvas, index)
    art.draw_panel(canvas, _SOLO_WELL.inset(-2))
    _well(canvas, _SOLO_WELL, skin, frame, 2)
    for x, label, value in ((2, "Level", "12"), (120, "Score", "8450")):
        art.draw_panel(canvas, Rect(x, 17, 38, 25))
        canvas.text(label, Rect(x, 18, 38, 11), align="center")
        canvas.text(value, Rect(x, 29, 38, 11), font=BOLD, align="center")


def _skin(canvas: Canvas, skin: str) -> None:
    canvas.text(art.STONE_SKINS[skin].name, Rect(4, 1, 150, 12), font=BOLD)
    art.draw_cells(canvas.within(Rect(68, 4, 92, 7)), ["O.S.L.I.T.Z.J"], skin, 7)
    art.draw_cells(canvas.within(Rect(81, 22, 78, 6)), ["O.S.L.I.T.Z.J"], skin, 6)
    _well(canvas, Rect(6, 17, 70, 140), skin, "plain", 1)
    _well(canvas, Rect(90, 37, 60, 120), skin, "plain", 1)


def _frame(canvas: Canvas, frame: str) -> None:
    canvas.text(art.FRAME_SKINS[frame].name, Rect(4, 1, 150, 12), font=BOLD)
    _well(canvas, Rect(4, 17, 70, 140), "bevel", frame, 2)
    _well(canvas, Rect(82, 57, 50, 100), "bevel", frame, 2)
    _well(canvas, Rect(138, 117, 20, 40), "bevel", frame, 1)


def _title(canvas: Canvas) -> None:
    _backdrop(canvas, 0)
    art.draw_logo(canvas.within(Rect(0, 16, 160, 44)))


def _burst(canvas: Canvas, ticks: int) -> None:
    _solo(canvas, 0, "bevel", "plain")
    particles = art.Particles(Random.seeded("sheet"))
    particles.burst([Rect(45, 80, 70, 7), Rect(45, 87, 70, 7)])
    particles.advance(ticks)
    particles.draw(canvas)


def _sheets() -> Iterator[tuple[str, list[Drawing]]]:
    skins, frames = list(art.STONE_SKINS), list(art.FRAME_SKINS)
    indices = range(art.BACKGROUND_COUNT)
    yield "skins", [partial(_skin, skin=skin) for skin in skins]
    yield "frames", [partial(_frame, frame=frame) for frame in frames]
    yield "backgrounds", [partial(_backdrop, index=index) for index in indices]
    yield (
        "play",
        [
            partial(_solo, index=index, skin=skin, frame=frames[index % len(frames)])
            for index, skin in enumerate(skins)
        ],
    )
    ticks = [art.OUTRO_TICKS * (step + 1) // _OUTRO_FRAMES for step in range(_OUTRO_FRAMES)]
    bursts = [partial(_burst, ticks=age) for age in (3, 12, 24)]
    yield "motion", [_title, *bursts, *(partial(art.draw_outro, tick=tick) for tick in ticks)]


def _shown(drawing: Drawing, shades: int) -> Pixels:
    page = Page(shades=shades)
    drawing(Canvas(page))
    return reduce(page.pixels, shades)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Write contact sheets of the skins, frames, backgrounds and animations into FOLDER."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, drawings in _sheets():
        for shades in (16, 4, 2):
            path = folder / f"{name}-{shades}.png"
            save_sheet([_shown(drawing, shades) for drawing in drawings], path)
            click.echo(path)


if __name__ == "__main__":
    main()
