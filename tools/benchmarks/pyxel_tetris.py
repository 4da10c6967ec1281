"""A plain Tetris in Pyxel with the layout of Palmtop's, as the baseline for the window benchmark.

It is a script of its own, so that it loads nothing of Palmtop's. Its arguments are the colours of
the 16 shades. It keeps Pyxel's defaults, and does less than Palmtop: no saving and no particles.
"""

import random
import sys

import pyxel

Cell = tuple[int, int]

WHITE, PALE, GREY, BLACK = 0, 2, 8, 15
WIDTH, HEIGHT, CELL = 10, 20, 7
WELL_X, WELL_Y = 45, 18
FRAMES_PER_ROW = 30
PAUSE, DROP = (2, 139, 39, 21), (119, 139, 39, 21)
PANEL_ROWS = (16, 37), (55, 26), (83, 26), (111, 26)
BACKGROUND, TILES = 0, 1  # image banks
STONES = [[(-1, 0), (0, 0), (1, 0), last] for last in ((2, 0), (-1, 1), (0, 1), (1, 1))] + [
    [(0, 0), (0, 1), (side, 0), (other, 1)] for side, other in ((1, 1), (1, -1), (-1, 1))
]


class Game:
    def __init__(self) -> None:
        self.random = random.Random(1)
        self.stack: dict[Cell, int] = {}
        self.score = self.ticks = self.upcoming = 0
        self.paused = False
        self.deal()

    def deal(self) -> None:
        self.kind, self.upcoming = self.upcoming, self.random.randrange(len(STONES))
        self.stone = moved(STONES[self.kind], WIDTH // 2 - 1, 1)
        if not self.fits(self.stone):
            self.stack.clear()

    def fits(self, cells: list[Cell]) -> bool:
        return all(0 <= x < WIDTH and y < HEIGHT and (x, y) not in self.stack for x, y in cells)

    def landing(self) -> list[Cell]:
        cells = self.stone
        while self.fits(lower := moved(cells, 0, 1)):
            cells = lower
        return cells

    def steer(self, cells: list[Cell]) -> None:
        if self.fits(cells):
            self.stone = cells
            pyxel.play(0, 0)

    def lock(self) -> None:
        self.stack |= dict.fromkeys(self.landing(), self.kind)
        self.score += 10
        pyxel.play(0, 0)
        self.deal()

    def update(self) -> None:
        clicked = pyxel.btnp(pyxel.MOUSE_BUTTON_LEFT)
        self.paused ^= clicked and is_under_mouse(PAUSE)
        if self.paused:
            return
        self.ticks += 1
        if across := pyxel.btnp(pyxel.KEY_RIGHT) - pyxel.btnp(pyxel.KEY_LEFT):
            self.steer(moved(self.stone, across, 0))
        if pyxel.btnp(pyxel.KEY_UP):
            px, py = self.stone[1]
            self.steer([(px - y + py, py + x - px) for x, y in self.stone])
        if pyxel.btnp(pyxel.KEY_SPACE) or (clicked and is_under_mouse(DROP)):
            self.lock()
        elif self.ticks % FRAMES_PER_ROW == 0:
            if self.fits(lower := moved(self.stone, 0, 1)):
                self.stone = lower
            else:
                self.lock()

    def draw(self) -> None:
        pyxel.blt(0, 0, BACKGROUND, 0, 0, pyxel.width, pyxel.height)
        pyxel.rect(0, 0, 36, 14, BLACK)
        pyxel.rect(0, 13, pyxel.width, 2, BLACK)
        pyxel.text(6, 4, "Tetris", WHITE)
        pyxel.rectb(WELL_X - 1, WELL_Y - 1, WIDTH * CELL + 2, HEIGHT * CELL + 2, BLACK)
        left = {"Time": self.ticks // FRAMES_PER_ROW, "Level": 1, "Lines": 0, "Multi": 1}
        right = {"Next": "", "Score": self.score, "Advance": "-", "Best": "-"}
        for x, panels in ((2, left), (119, right)):
            for (y, height), (name, value) in zip(PANEL_ROWS, panels.items(), strict=True):
                draw_box((x, y, 39, height), f"{name}\n\n{value}")
        for rect, label in ((PAUSE, "Pause"), (DROP, "Drop")):
            draw_box(rect, label, held=pyxel.btn(pyxel.MOUSE_BUTTON_LEFT) and is_under_mouse(rect))
        if self.paused:
            draw_box((55, 70, 50, 14), "Paused")
            return
        for x, y in self.landing():
            pyxel.rectb(WELL_X + x * CELL, WELL_Y + y * CELL, CELL, CELL, GREY)
        for (x, y), kind in (self.stack | dict.fromkeys(self.stone, self.kind)).items():
            draw_tile(WELL_X + x * CELL, WELL_Y + y * CELL, kind)
        for x, y in STONES[self.upcoming]:
            draw_tile(132 + x * CELL, 32 + y * CELL, self.upcoming)


def moved(cells: list[Cell], across: int, down: int) -> list[Cell]:
    return [(x + across, y + down) for x, y in cells]


def is_under_mouse(rect: tuple[int, int, int, int]) -> bool:
    x, y, width, height = rect
    return bool(0 <= pyxel.mouse_x - x < width and 0 <= pyxel.mouse_y - y < height)


def draw_box(rect: tuple[int, int, int, int], text: str, *, held: bool = False) -> None:
    pyxel.rect(*rect, BLACK if held else WHITE)
    pyxel.rectb(*rect, BLACK)
    pyxel.text(rect[0] + 6, rect[1] + 6, text, WHITE if held else BLACK)


def draw_tile(x: int, y: int, kind: int) -> None:
    pyxel.blt(x, y, TILES, kind * CELL, 0, CELL, CELL)


def main() -> None:
    pyxel.init(160, 160, display_scale=4)
    pyxel.colors[:] = [int(colour) for colour in sys.argv[1:]]
    pyxel.images[BACKGROUND].cls(PALE)
    for kind in range(len(STONES)):
        pyxel.images[TILES].rect(kind * CELL, 0, CELL, CELL, GREY + kind - 3)
        pyxel.images[TILES].rectb(kind * CELL, 0, CELL, CELL, BLACK)
    pyxel.sounds[0].set("a2", "s", "3", "n", 2)
    game = Game()
    pyxel.run(game.update, game.draw)


if __name__ == "__main__":
    main()
