"""Tells text that was erased in bulk from a small correction, by comparing an item's saves."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from ...core.matching import common_ends
from .record import Address, Record, is_item

_BULK = 20  # Characters.
_SHORT_WORD = 3


class _Run(msgspec.Struct):
    """Saves that only erased, as when Backspace is held. They count together."""

    start: Record
    erased: int = 0
    is_kept: bool = False


class Erasures:
    def __init__(self) -> None:
        self._runs: dict[Address, _Run] = {}
        self._texts_before: Sequence[str] = ()
        self._reworded = 0

    def note_rewording(self, text: str) -> None:
        """An input method has replaced its own text, so the next save has not lost that."""
        self._reworded = len(text)

    def lost(
        self,
        changes: Mapping[Address, Record | None],
        stored: Mapping[Address, Record],
        texts: Sequence[str],
    ) -> dict[Address, Record]:
        """The items, and the earlier states of items, that this save must put in the Trash.

        `texts` are those in the fields on screen. They tell the user's writing from the app's own
        strings. Those of the last save count too, since a dialog closes as its draft is stored.
        """
        typed, self._texts_before = [*texts, *self._texts_before], texts
        lost = {}
        for address, new in changes.items():
            if is_item(address) and (old := stored.get(address)):
                if new is None:
                    self._runs.pop(address, None)
                    lost[address] = old
                elif typed and (earlier := self._overtyped(address, stored, new, typed)):
                    lost[address] = earlier
        self._reworded = 0
        return lost

    def _overtyped(
        self, address: Address, stored: Mapping[Address, Record], new: Record, typed: Sequence[str]
    ) -> Record | None:
        old, run, earlier = stored[address], self._runs.pop(address, None), None
        if run is None or (run.is_kept and run.start not in stored.values()):
            run = _Run(old)  # Its copy has left the Trash, and protects nothing now.
        for before, after in _changed_texts(*map(msgspec.json.decode, (old.data, new.data))):
            if any(after in (text, text.strip()) for text in typed):
                common = sum(common_ends(before, after))
                erased = max(len(before) - common - self._reworded, 0)
                if run.is_kept and erased >= _BULK:  # A new loss, which gets its own 30 days.
                    run = _Run(old)
                run.erased += erased
                is_most = erased > 1 and erased > common
                is_all = not after and run.erased > _SHORT_WORD
                if not run.is_kept and (run.erased >= _BULK or is_most or is_all):
                    run.is_kept, earlier = True, run.start
                if len(after) == common:
                    self._runs[address] = run
        return earlier


def _changed_texts(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    """Each string that differs between two JSON values, with the one that took its place."""
    match old, new:
        case str(), str() if old != new:
            yield old, new
        case dict(), dict():
            for key, value in old.items():
                yield from _changed_texts(value, new.get(key, ""))  # A default may be left out.
        case list(), list():
            for pair in zip(old, new, strict=False):
                yield from _changed_texts(*pair)
