"""Moves a box over a grid until it meets a solid cell or the grid's edge."""

from math import ceil, floor, isfinite

from ..core.geometry import Size
from .shades import Mask
from .sprites import Sprite


def cells_under(start: float, length: int, tile: int) -> range:
    """The columns or rows that a stretch of pixels reaches into."""
    return range(floor(start) // tile, (ceil(start) + max(length, 1) - 1) // tile + 1)


def move(sprite: Sprite, solid: Mask, tile: Size) -> set[str]:
    """It goes at most half a tile at a time, across and then down, so it keeps to its line."""
    x, y, width, height = sprite.x, sprite.y, sprite.width, sprite.height
    goal_x, goal_y = float(x + sprite.dx), float(y + sprite.dy)
    if not (isfinite(goal_x) and isfinite(goal_y)):
        raise ValueError(f"a sprite's place and speed must be finite numbers: {sprite}")
    if not (isinstance(width, int) and isinstance(height, int)):
        raise TypeError(f"a sprite's width and height are whole pixels: {sprite}")
    blocked = set()
    while (x, y) != (goal_x, goal_y):
        across, down = goal_x - x, goal_y - y
        share = 0.5 / max(abs(across) / tile.width, abs(down) / tile.height, 0.5)
        to_x, to_y = (goal_x, goal_y) if share == 1 else (x + across * share, y + down * share)
        wall = _wall(x, to_x, width, tile.width, solid.T, cells_under(y, height, tile.height))
        if wall is not None:
            blocked.add("right" if across > 0 else "left")
            to_x, goal_x, sprite.dx = wall, wall, 0.0
        wall = _wall(y, to_y, height, tile.height, solid, cells_under(to_x, width, tile.width))
        if wall is not None:
            blocked.add("down" if down > 0 else "up")
            to_y, goal_y, sprite.dy = wall, wall, 0.0
        x, y = to_x, to_y
    sprite.x, sprite.y = goal_x, goal_y
    return blocked


def _wall(
    start: float, end: float, length: int, tile: int, solid: Mask, beside: range
) -> float | None:
    """Where a step along the first axis of `solid` is cut short, if it is.

    Only cells that the box enters can stop it, so one that a closing door caught can still leave.
    """
    if start == end:
        return None
    is_forward = end > start
    line = cells_under(end, length, tile)[-1 if is_forward else 0]
    is_leaving = line >= len(solid) if is_forward else line < 0
    if line in cells_under(start, length, tile):
        return start if is_leaving else None
    touched = slice(max(beside.start, 0), max(beside.stop, 0))
    if is_leaving or (0 <= line < len(solid) and any(solid[line, touched])):
        return float(line * tile - max(length, 1) if is_forward else (line + 1) * tile)
    return None
