"""What a player, human or not, can do in a game."""

from enum import StrEnum


class Action(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    ROTATE_RIGHT = "rotate_right"
    ROTATE_LEFT = "rotate_left"
    SOFT_DROP = "soft_drop"
    HARD_DROP = "hard_drop"
    HOLD = "hold"
    HALF_TURN = "half_turn"
    RESTART = "restart"  # It has a key like the others, but a match ignores it.


# What every type of game offers.
BASIC_ACTIONS = (
    Action.LEFT,
    Action.RIGHT,
    Action.ROTATE_RIGHT,
    Action.ROTATE_LEFT,
    Action.SOFT_DROP,
    Action.HARD_DROP,
)
