"""The state that a machine starts from."""

from collections.abc import Mapping
from datetime import datetime

import msgspec

from ..core.random import Random
from .records.record import Address, Record


class BootState(msgspec.Struct, frozen=True):
    """Together with the app set and the events that follow, this determines every frame."""

    records: Mapping[Address, Record]
    entropy: int
    now: datetime
    app_id: str | None = None  # None starts the app that was last in front.


def entropy_of(seed: int | str) -> int:
    """One seed gives the same games on every host."""
    return Random.seeded(seed, 1).state
