"""The game's own key repeat, counted in ticks so that it is the same on every computer."""

from device import soonest

from .actions import Action

DEFAULT_REPEAT_DELAY = 10
DEFAULT_REPEAT_INTERVAL = 2
INSTANT = 0  # as an interval: the stone goes as far as it can


class _Repeater:
    """Keys that compete, such as left and right: the latest one still held repeats."""

    def __init__(self, delay: int, interval: int) -> None:
        self._delay = delay
        self._interval = interval
        self._held: dict[str, Action] = {}  # in the order pressed
        self._countdown = 0

    def press(self, key: str, action: Action) -> None:
        self._held[key] = action
        self._countdown = self._delay

    def release(self, key: str) -> None:
        leader = self._leader()
        self._held.pop(key, None)
        if self._leader() is not leader:
            # The earlier key waits afresh, or it would undo a tap of the later one at once.
            self._countdown = self._delay

    def tick(self) -> Action | None:
        if not self._held or not self._countdown:
            return None
        self._countdown -= 1
        if self._countdown:
            return None
        self._countdown = self._interval
        return None if self._interval == INSTANT else self._leader()

    def pushing(self) -> Action | None:
        """The held action, if its repeat is instant and its delay is over."""
        return None if self._countdown else self._leader()

    def quiet_ticks(self) -> int | None:
        return self._countdown - 1 if self._held and self._countdown else None

    def _leader(self) -> Action | None:
        return next(reversed(self._held.values()), None)


class KeyRepeat:
    """Turns one person's keys into actions.

    It knows nothing of stones, so a held key goes on repeating from one stone to the next.
    Turns and hard drops never repeat, and a soft drop repeats without the first delay.
    """

    def __init__(
        self,
        delay: int = DEFAULT_REPEAT_DELAY,
        interval: int = DEFAULT_REPEAT_INTERVAL,
        soft_drop_interval: int | None = None,
    ) -> None:
        """Without an interval of its own, a soft drop repeats as a move does."""
        downwards = interval if soft_drop_interval is None else soft_drop_interval
        if delay < 1:
            raise ValueError("the repeat delay must be at least one tick")
        self.timing = delay, interval, downwards
        self._down: dict[str, Action] = {}  # in the order pressed
        self._sideways = _Repeater(delay, interval)
        self._downwards = _Repeater(downwards, downwards)

    def press(self, key: str, action: Action) -> list[Action]:
        """The actions to apply at once: this one, unless the key was down already."""
        if key in self._down:
            return []
        self._down[key] = action
        if action in (Action.LEFT, Action.RIGHT):
            self._sideways.press(key, action)
        elif action is Action.SOFT_DROP:
            self._downwards.press(key, action)
        return [action]

    def release(self, key: str) -> None:
        self._down.pop(key, None)
        self._sideways.release(key)
        self._downwards.release(key)

    def tick(self) -> list[Action]:
        """The repeats that fall due in this tick. Sideways comes first, so as not to miss a gap."""
        return [action for action in (self._sideways.tick(), self._downwards.tick()) if action]

    def held(self) -> list[Action]:
        """The actions whose keys are down, the latest last."""
        return list(self._down.values())

    def pushing(self) -> list[Action]:
        """The instant repeats. Apply them whenever they have room, without waiting for a tick."""
        pushes = self._sideways.pushing(), self._downwards.pushing()
        return [action for action in pushes if action]

    def quiet_ticks(self) -> int | None:
        """How many ticks can pass before the one that repeats a key; None if none will."""
        return soonest(self._sideways.quiet_ticks(), self._downwards.quiet_ticks())
