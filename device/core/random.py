"""A small generator whose whole state is one integer, so it can be saved with a game."""

from collections.abc import MutableSequence, Sequence
from hashlib import sha256
from typing import Self, TypeVar

import msgspec

T = TypeVar("T")

_MASK = 2**64 - 1


class Random(msgspec.Struct):
    """SplitMix64. Unlike Python's own generator, its sequences are the same in every release."""

    state: int = 0

    @classmethod
    def seeded(cls, *parts: int | str) -> Self:
        """A generator fixed by these parts. `seeded(7, "stones")` names one stream of seed 7."""
        digest = sha256("\0".join(map(str, parts)).encode()).digest()
        return cls(int.from_bytes(digest[:8], "big"))

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        if limit < 1:
            raise ValueError(f"there is no whole number from 0 up to {limit}")
        return self._next() * limit >> 64

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self._next() >> 11) / 2**53

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def _next(self) -> int:
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31)
