"""A finger is less exact than a stylus, so a tap just beside a small control gets that control."""

from .widget import Layout

REACH = 4  # In pixels, which on a phone is about a millimetre and a half.
_LARGEST_SMALL_SIDE = 20
_DEPTH = 4  # The tap lands this far inside, so that a finger may roll as it lifts.


def aim(layout: Layout, x: int, y: int) -> tuple[int, int]:
    """Where a pen-down at this place counts as landing."""
    touchable = [placed for placed in layout.widgets if placed.widget.touchable]
    on_view = any(placed.rect.contains(x, y) for placed in layout.widgets)
    if layout.view.closes_on_outside_tap and not on_view:
        return x, y
    nearest = min(touchable, key=lambda placed: placed.rect.distance_to(x, y), default=None)
    if nearest is None or not 0 < (rect := nearest.rect).distance_to(x, y) <= REACH:
        return x, y
    if not nearest.widget.takes_near_taps or min(rect.width, rect.height) > _LARGEST_SMALL_SIDE:
        return x, y
    core = rect.inset(min(_DEPTH, (rect.width - 1) // 2), min(_DEPTH, (rect.height - 1) // 2))
    return core.nearest_point(x, y)
