"""Little landscapes. Their subjects stand to the sides, where the well does not cover them.

The numbers here are the drawings themselves: places in pixels, and washes of grey.
"""

import numpy as np

from device import Random

from .sketch import (
    SIDE,
    Point,
    Shape,
    Sketch,
    X,
    Y,
    below,
    box,
    disc,
    distance,
    outline,
    polygon,
    ridge,
    stamps,
    strokes,
    swell,
)

_BIRD = "##...## ..#.#.. ...#..."
_SPARKLE = "..#.. ..#.. ##.## ..#.. ..#.."
_FISH = "....####....# ..########.## .#.########.. ###########.. ..########.## ....####....#"
_BUBBLE = ".###. #...# #...# #...# .###."


def mountains() -> Sketch:
    sketch = Sketch(sky=np.maximum(1.6 - Y / 50, 0))
    sketch.fill(disc(134, 30, 12), 0)
    far = ridge((0, 74), (22, 44), (34, 60), (42, 55), (62, 82), (84, 62), (102, 80), (124, 52))
    far = np.where(X > 124, ridge((124, 52), (140, 72), (148, 66), (160, 78)), far)
    sketch.fill(below(far), np.clip(2.6 - (Y - 60) / 22, 0.4, 2.6))
    sketch.fill(below(far) & ~below(62 + abs(X % 8 - 4)), 0)
    near = ridge((0, 96), (16, 88), (48, 110), (76, 100), (104, 112), (138, 92), (160, 102))
    sketch.fill(below(near), np.clip(3 - (Y - 92) / 16, 0.6, 3))
    sketch.fill(below(swell(140, 6, 150, 40)), 2)
    for x, foot, height in ((8, 146, 38), (24, 152, 30), (37, 150, 19), (135, 156, 27)):
        sketch.fill(_fir(x, foot, height), 4)
    sketch.fill(_fir(151, 152, 40), 4)
    sketch.ink(stamps(_BIRD, (14, 24), (26, 19), (96, 36)), 4)
    return sketch


def lighthouse() -> Sketch:
    sketch = Sketch(sky=np.maximum(2 - Y / 55, 0))
    sketch.tint(polygon((22, 60), (160, 28), (160, 76)), 0)
    sketch.fill(_cloud(118, 24, 8), 0)
    sketch.fill(below(112), 1 + (Y - 112) / 30)
    for row in range(5):
        length, level = 10 + 3 * row, 118 + 7 * row + row**2 / 2
        crest = np.round(level + (1.5 + row / 3) * abs(np.sin((X + 7 * row) * np.pi / length)))
        sketch.ink((crest == Y) & ((X + 7 * row) // length % 3 != row % 3), 0)
    tower = polygon((17, 66), (28, 66), (32, 122), (13, 122))
    sketch.fill(tower, 0)
    sketch.fill(tower & ((Y + X / 3) // 9 % 2 == 0), 3)
    sketch.ink(outline(tower), 4)
    sketch.fill(box(18, 56, 9, 9), 0)
    sketch.ink(box(14, 64, 17, 2) | outline(box(18, 55, 9, 10)) | box(22, 58, 1, 4), 4)
    sketch.fill(polygon((22.5, 47), (30, 56), (15, 56)), 4)
    sketch.fill(below(ridge((0, 120), (12, 117), (34, 121), (41, 134), (49, 140), (56, 161))), 4)
    sketch.fill(polygon((139, 88), (139, 114), (124, 114)), 2)
    sketch.fill(polygon((141, 93), (152, 114), (141, 114)), 3)
    sketch.fill(polygon((123, 116), (154, 116), (149, 122), (128, 122)), 4)
    sketch.ink(stamps(_BIRD, (44, 30), (56, 36), (140, 56)), 4)
    return sketch


def city() -> Sketch:
    sketch = Sketch(sky=np.maximum(2.4 - Y / 45, 0))
    sketch.fill(disc(24, 34, 12) & ~disc(30, 30, 10), 0)
    sketch.ink(stamps("#", *_scattered("city", 26, 70)), 0)
    sketch.ink(stamps(_SPARKLE, (136, 22), (100, 34), (52, 20)), 0)
    for x, top, width in ((10, 84, 20), (44, 104, 18), (76, 98, 14), (102, 92, 18), (142, 82, 18)):
        sketch.fill(box(x, top, width, SIDE), 1.5)
    sketch.fill(polygon((132.5, 52), (135, 74), (141, 86), (124, 86), (130, 74)), 3)
    houses = (-2, 100, 19), (19, 114, 23), (44, 130, 23), (69, 122, 19), (90, 134, 31)
    for x, top, width in (*houses, (123, 86, 19), (144, 110, 19)):
        sketch.fill(box(x, top, width, SIDE), 3)
        panes = ((X - x) % 4 >= 2) & ((Y - top) % 6 < 3) & box(x + 2, top + 4, width - 4, SIDE)
        lit = ((X - x) // 4 * 3 + (Y - top) // 6 * 5 + x) % 7 < 3
        sketch.ink(panes & lit, 0)
    return sketch


def balloons() -> Sketch:
    sketch = Sketch(sky=np.maximum(1.8 - Y / 80, 0))
    for x, y, size in ((30, 104, 8), (128, 34, 9), (80, 74, 6)):
        sketch.fill(_cloud(x, y, size), 0)
    sketch.fill(below(swell(134, 6, 120, 50)), 1.5)
    sketch.fill(below(swell(146, 7, 170, 120)), 3)
    for x, y, radius in ((23, 46, 17), (138, 88, 14), (98, 40, 6)):
        _balloon(sketch, x, y, radius)
    return sketch


def desert() -> Sketch:
    sketch = Sketch(sky=np.clip(distance(26, 52) / 70 - 0.1, 0, 1.4) * (Y < 120))
    sketch.ink(outline(disc(26, 52, 13)), 3)
    turns = np.arange(12) * np.pi / 6
    rays = [[(26 + r * np.cos(a), 52 + r * np.sin(a)) for r in (17, 23)] for a in turns]
    sketch.ink(strokes(*rays), 3)
    for x, top, half in ((78, 96, 22), (136, 74, 42)):
        foot = top + half
        sketch.fill(polygon((x, top), (x + half, foot), (x - half, foot)), 2)
        sketch.tint(polygon((x, top), (x + half, foot), (x - half, foot)) & (Y % 4 == 0), 3)
        sketch.fill(polygon((x, top), (x + half, foot), (x + half / 4, foot)), 4)
    sketch.fill(below(swell(115, 3, 130, 20)), np.clip(2 - (Y - 112) / 12, 0, 2))
    sketch.fill(below(swell(134, 7, 150, 70)), np.clip(3 - (Y - 127) / 12, 1, 3))
    sketch.fill(below(swell(153, 5, 110, 10)), 3)
    sketch.fill(polygon((21, 104), (24, 104), (23, 124), (19, 150), (14, 150), (20, 124)), 4)
    for reach, rise in ((-19, 6), (-15, -8), (-4, -15), (11, -12), (20, -2), (15, 11), (-10, 14)):
        along = (X - 22) / reach
        spine = 103 + rise * along - 16 * along * (1 - along)
        leaf = (abs(Y - spine) < 0.6 + 7 * along * (1 - along)) & (along >= 0) & (along <= 1)
        sketch.fill(leaf, 4)
    return sketch


def planets() -> Sketch:
    sketch = Sketch(sky=2)
    sketch.ink(stamps("#", *_scattered("planets", 60, SIDE)), 0)
    sketch.ink(stamps(_SPARKLE, (10, 22), (146, 112), (34, 98), (108, 24), (70, 70)), 0)
    tilted = Y - 56 + (X - 132) * 0.35
    orbit = np.hypot(X - 132, tilted * 3.4)
    ring = (orbit > 21) & (orbit < 29)
    sketch.fill(ring, 0)
    sketch.fill(disc(132, 56, 15), np.clip(distance(125, 48) / 6, 0, 4))
    sketch.fill(ring & (tilted > 0), 0)
    sketch.fill(disc(22, 62, 7), np.clip(distance(19, 59) / 2.5, 0, 4))
    sketch.ink(strokes([(36, 34), (60, 22)], [(37, 37), (54, 29)], [(34, 32), (50, 23)]), 1)
    sketch.fill(disc(33, 36, 2), 0)
    sketch.fill(disc(60, 300, 172), 0.6)
    for x, y, radius in ((20, 146, 10), (56, 138, 6), (84, 151, 9), (122, 152, 6), (42, 156, 4)):
        sketch.fill(disc(x, y, radius, 2.4), 3)
        sketch.tint(disc(x, y, radius, 2.4) & disc(x + 2, y + 2, radius, 2.4), 2)
    return sketch


def reef() -> Sketch:
    shafts = np.sin((X - 110) / (Y + 90) * 22) > 0.35
    sketch = Sketch(sky=0.7 + Y / 110 - shafts * np.maximum(1 - Y / 150, 0))
    sketch.fill(~below(swell(22, 2, 26)), 0)
    sketch.fill(below(swell(148, 3, 70)), 3)
    for x, top in ((7, 84), (18, 104), (32, 120), (128, 124), (141, 92), (153, 108)):
        stem = x + 3 * np.sin(Y / 6 + x)
        sketch.fill((abs(X - stem) < np.minimum((Y - top) / 9, 2.2)) & (Y < 154), 4)
    sketch.ink(stamps(_FISH, (122, 44), (138, 52), (126, 62), (76, 96), (26, 92)), 4)
    sketch.fill(disc(22, 54, 11, 1.1) & (Y < 57), 0)
    for x in range(14, 31, 4):
        sketch.ink((np.round(x + 1.4 * np.sin(Y / 3 + x)) == X) & box(0, 57, SIDE, 14 + x % 8), 0)
    sketch.ink(stamps(_BUBBLE, (114, 36), (118, 27), (68, 86), (71, 74), (146, 76)), 0)
    return sketch


def windmill() -> Sketch:
    sketch = Sketch(sky=np.maximum(1.8 - Y / 60, 0))
    sketch.fill(_cloud(26, 44, 9) | _cloud(96, 28, 6), 0)
    sketch.fill(below(swell(112, 3, 140, 10)), 2)
    sketch.fill(below(120), 1)
    sketch.fill(below(120) & (np.floor((X - 70) / (Y - 95.5) * 1.6) % 2 == 0), 3)
    sketch.fill(polygon((131, 76), (142, 76), (148, 120), (125, 120)) | disc(136, 77, 6), 3)
    sketch.fill(box(134, 110, 5, 10) | box(135, 96, 3, 4), 0)
    for dx, dy in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        corners = (5, 0), (19, 0), (19, 4), (5, 4)
        sail = [(136 + a * dx - b * dy, 76 + a * dy + b * dx) for a, b in corners]
        sketch.fill(polygon(*sail), 1)
        sketch.ink(strokes([(136, 76), *sail, sail[0]]), 4)
    sketch.fill(disc(10, 102, 8) | disc(16, 108, 7) | disc(5, 110, 6) | box(9, 110, 3, 10), 3)
    sketch.fill(box(22, 110, 18, 10), 0)
    sketch.fill(polygon((25, 102), (37, 102), (43, 111), (19, 111)), 4)
    sketch.ink(box(26, 113, 3, 3) | box(33, 113, 3, 7), 4)
    return sketch


def meadow() -> Sketch:
    """The outro's background, which is blank where the credits stand."""
    sketch = Sketch(sky=np.maximum(2 - Y / 10, 0) + np.maximum((Y - 118) / 16, 0))
    sketch.fill(disc(80, 146, 17), 0)
    sketch.fill(below(swell(141, 4, 130, 48)), 3)
    sketch.fill(below(154), 4)
    for x, foot, height in ((6, 146, 22), (18, 144, 16), (142, 143, 15), (153, 146, 22)):
        sketch.fill(_fir(x, foot, height), 4)
    return sketch


def _scattered(name: str, count: int, lowest: int) -> list[Point]:
    random = Random.seeded(name)
    return [(random.below(SIDE), random.below(lowest)) for _star in range(count)]


def _cloud(x: int, y: int, size: int) -> Shape:
    puffs = disc(x, y - size / 2, size) | disc(x - 1.3 * size, y, 0.7 * size)
    puffs |= disc(x + 1.2 * size, y - 1, 0.75 * size) | disc(x + 2.1 * size, y + 2, 0.45 * size)
    return puffs & (y + size / 2 > Y)


def _fir(x: int, foot: int, height: int) -> Shape:
    down = Y - (foot - height)
    boughs = (abs(X - x) <= down * 0.17 + down % 6 * 0.6) & (down >= 0) & (down < height - 3)
    return boughs | box(x - 1, foot - 4, 3, 4)


def _balloon(sketch: Sketch, x: int, y: int, radius: int) -> None:
    down = (Y - y) / radius
    half = radius * np.where(down < 0.6, np.sqrt(np.maximum(1 - down**2, 0)), 1.25 - 0.75 * down)
    across = abs(X - x) / np.maximum(half, 0.01)
    skin = (across < 1) & (abs(down - 0.15) < 1.15)
    sketch.fill(skin, 3.5)
    sketch.fill(skin & (across > 0.25) & (across < 0.7), 0.5)
    neck, side = y + 1.3 * radius, max(radius // 5, 1)
    basket = neck + radius / 4
    sketch.ink(strokes(*([(x + s, neck), (x + s, basket)] for s in (-side, side))), 4)
    sketch.fill(box(x - side, basket, 2 * side + 1, side + 2), 4)
