"""What the game's types, actions and key sets are called on the screen."""

from device import Words, _, key_label

from ..computer import LEVELS
from ..controls.keys import Bindings, KeySet
from ..rules import Action, GameType

SOLO_TYPES = {
    GameType.CLASSIC: _("Classic"),
    GameType.JOBS: _("Jobs"),
    GameType.MARATHON: _("Marathon"),
}

MODERN_TYPES = {
    GameType.SPRINT: _("Sprint"),
    GameType.ULTRA: _("Ultra"),
    GameType.ENDLESS: _("Endless"),
    GameType.DAILY: _("Daily"),
}

MATCH_TYPES = {
    GameType.TWO_PLAYERS: _("Two Players"),
    GameType.VS_COMPUTER: _("Vs Computer"),
    GameType.PARTY: _("Party"),
}
GAME_TYPES = SOLO_TYPES | MODERN_TYPES | MATCH_TYPES

CLEARS = {1: _("Singles"), 2: _("Doubles"), 3: _("Triples"), 4: _("Tetrises")}

LEVEL_NAMES = {level: str(level) for level in LEVELS}

ACTIONS = {
    Action.LEFT: _("Move left"),
    Action.RIGHT: _("Move right"),
    Action.ROTATE_RIGHT: _("Turn right"),
    Action.ROTATE_LEFT: _("Turn left"),
    Action.SOFT_DROP: _("Soft drop"),
    Action.HARD_DROP: _("Hard drop"),
}
# The keys of one person who is alone at the device.
SOLO_ACTIONS = ACTIONS | {
    Action.HOLD: _("Hold"),
    Action.HALF_TURN: _("Half turn"),
    Action.RESTART: _("Restart"),
}

KEY_SETS = {KeySet.ALONE: _("Alone"), KeySet.LEFT: _("Left seat"), KeySet.RIGHT: _("Right seat")}


def key_labels(bindings: Bindings, action: Action) -> Words:
    """The key, or the keys, for an action."""
    keys = sorted(key for key, bound in bindings.items() if bound is action)
    names = key_label(keys[0]) if keys else ""
    for key in keys[1:]:
        names = _("{one} or {other}", one=names, other=key_label(key))
    return names
