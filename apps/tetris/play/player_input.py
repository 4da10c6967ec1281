"""The people at this device, and the keys that each plays with."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from device import Text, _, key_label

from ..controls.keys import CASE_KEYS, Bindings, KeySet
from ..profiles.roster import Options, Profile
from ..rules import Action, Event, Held, KeyRepeat, Locked, Match

_TURNS = Action.ROTATE_RIGHT, Action.ROTATE_LEFT, Action.HALF_TURN


class PlayerInput(NamedTuple):
    seat: int
    bindings: Bindings
    repeat: KeyRepeat
    options: Options

    @property
    def settings(self) -> object:
        return self.bindings, self.repeat.timing

    def follow_held_keys(
        self, match: Match, events: Sequence[Event] = (), *, is_first_stone: bool = False
    ) -> list[Event]:
        """Lets the keys that are down act on what these events changed, without waiting a tick."""
        caused: list[Event] = []
        entered = any(isinstance(e, Locked | Held) and e.seat == self.seat for e in events)
        if (entered or is_first_stone) and self.options.initial_turn and match.is_modern:
            held = self.repeat.held()
            holds = [action for action in held if action is Action.HOLD]
            turns = [action for action in held if action in _TURNS]
            for action in holds + turns[-1:]:
                caused += match.act(self.seat, action)
        # One cell at a time and sideways first, so that the stone misses no gap.
        pushes, act = self.repeat.pushing(), partial(match.act, self.seat)
        while moved := next(filter(None, map(act, pushes)), None):
            caused += moved
        return caused


def player_inputs(people: Mapping[int, Profile]) -> list[PlayerInput]:
    """One person, or two who share the keyboard. The first also has the case's buttons."""
    key_sets = [KeySet.ALONE] if len(people) == 1 else [KeySet.LEFT, KeySet.RIGHT]
    inputs: list[PlayerInput] = []
    for (seat, profile), key_set in zip(people.items(), key_sets, strict=True):
        options = profile.options
        bindings = options.keys[key_set] | ({} if inputs else CASE_KEYS)
        repeat = KeyRepeat(
            options.repeat_delay, options.repeat_interval, options.soft_drop_interval
        )
        inputs.append(PlayerInput(seat, bindings, repeat, options))
    return inputs


def key_clash(people: Collection[Profile]) -> Text | None:
    """Why these people cannot share the keyboard; None if they can."""
    if len(people) == 1:
        return None
    left, right = people
    for key in left.options.keys[KeySet.LEFT]:
        if key in right.options.keys[KeySet.RIGHT]:
            return _(
                "{one} and {other} both use the key {key}. Change it for one of them.",
                one=left.name,
                other=right.name,
                key=key_label(key),
            )
    return None
