"""What each level from 1 to 99 is like."""

from typing import Annotated

import msgspec

LEVELS = range(1, 100)

_USUAL_STEPS = 3.3  # shifts and turns for one stone
_SEARCH_AND_DROP_TICKS = 2


class Skill(msgspec.Struct, frozen=True):
    hesitation: Annotated[float, msgspec.Meta(ge=0)]  # mean ticks before it looks at a stone
    key_ticks: Annotated[int, msgspec.Meta(ge=1)]  # from one key to the next
    breadth: Annotated[int, msgspec.Meta(ge=0)] = 0  # placements that it tries with the next stone
    blur: float = 0.0  # the most by which it misjudges a score
    ambition: int = 0  # the height up to which it builds for four-row clears


def skill_at(level: int) -> Skill:
    """Each level is faster than the last by the same factor, errs less and builds higher."""
    if level not in LEVELS:
        raise ValueError(f"the computer's levels run from {LEVELS[0]} to {LEVELS[-1]}, not {level}")
    progress = (level - LEVELS[0]) / (LEVELS[-1] - LEVELS[0])

    def geometric(first: float, last: float) -> float:
        return float(first * (last / first) ** progress)

    def linear(first: float, last: float) -> float:
        return first + (last - first) * progress

    stone_ticks = geometric(first=220, last=18)
    key_ticks = round(geometric(first=22, last=3))
    breadth = max(0, round(linear(first=-1, last=4)))
    busy_ticks = _USUAL_STEPS * key_ticks + breadth + _SEARCH_AND_DROP_TICKS
    return Skill(
        hesitation=stone_ticks - busy_ticks,
        key_ticks=key_ticks,
        breadth=breadth,
        blur=40 * (1 - progress) ** 2,
        ambition=round(linear(first=0, last=13)),
    )
