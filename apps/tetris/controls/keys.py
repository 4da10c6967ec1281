"""Which key does what."""

from enum import StrEnum

from ..rules import BASIC_ACTIONS, Action

Bindings = dict[str, Action]  # by key name


class KeySet(StrEnum):
    ALONE = "alone"  # one person at the device
    LEFT = "left"
    RIGHT = "right"


# A gamepad also has the case's `hold` and `half_turn`.
GAMEPAD_KEYS: Bindings = {
    "pad_left": Action.LEFT,
    "pad_right": Action.RIGHT,
    "pad_a": Action.ROTATE_RIGHT,
    "pad_b": Action.ROTATE_LEFT,
    "pad_down": Action.SOFT_DROP,
    "pad_up": Action.HARD_DROP,
}
CASE_KEYS: Bindings = {
    "button1": Action.LEFT,
    "button2": Action.RIGHT,
    "button4": Action.ROTATE_RIGHT,
    "button3": Action.ROTATE_LEFT,
    "scroll_down": Action.SOFT_DROP,
    "scroll_up": Action.HARD_DROP,
    "hold": Action.HOLD,
    "half_turn": Action.HALF_TURN,
    **GAMEPAD_KEYS,
}

# The game's own commands and the case, then what the window keeps for itself.
FIXED_KEYS = frozenset(["escape", "enter", "f1", "1", "2", "3", "pad_start", *CASE_KEYS]).union(
    ["f9", "f10", "f11", "f12"]
)

# In the order of `BASIC_ACTIONS`. Z and Y trade places on a German keyboard, so both turn left.
_STANDARD = {
    KeySet.ALONE: ("left", "right", "up", "z y", "down", "space"),
    KeySet.LEFT: ("a", "d", "w", "q", "s", "space"),
    KeySet.RIGHT: ("left", "right", "up", "comma", "down", "period"),
}

# One person alone has these too. Profiles made before the modern games may use them otherwise.
MODERN_KEYS: Bindings = {
    "c": Action.HOLD,
    "lshift": Action.HOLD,
    "x": Action.ROTATE_RIGHT,
    "a": Action.HALF_TURN,
    "r": Action.RESTART,
}


def standard_keys() -> dict[KeySet, Bindings]:
    key_sets = {
        key_set: {
            key: action
            for action, keys in zip(BASIC_ACTIONS, row, strict=True)
            for key in keys.split()
        }
        for key_set, row in _STANDARD.items()
    }
    key_sets[KeySet.ALONE] |= MODERN_KEYS
    return key_sets


def with_modern_keys(bindings: Bindings) -> Bindings:
    """The bindings, and each of the modern keys that they leave free."""
    return bindings | {key: action for key, action in MODERN_KEYS.items() if key not in bindings}


def rebound(bindings: Bindings, action: Action, key: str) -> Bindings:
    """The bindings with this as the action's only key."""
    others = {other: bound for other, bound in bindings.items() if bound is not action}
    return others | {key: action}
