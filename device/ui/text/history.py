"""What Undo and Redo go back and forth between."""

from typing import NamedTuple

_MOST_STEPS = 100
_MOST_CHARACTERS = 4_000_000


class Version(NamedTuple):
    """A field's text, with its selection."""

    text: str
    anchor: int
    cursor: int


class History(NamedTuple):
    """The versions before and after the present one, nearest last. It is never changed in place."""

    past: tuple[Version, ...] = ()
    future: tuple[Version, ...] = ()
    # The text that the app showed after the last edit, or None until it has shown one. If it has
    # since put another there, that may be another record's, which Undo must not overwrite.
    text: str | None = None
    run: object = None  # Edits of the same run, such as the letters of a word, are one step.

    def edited(self, before: Version, run: object) -> "History":
        if run is not None and run == self.run:
            return History(self.past, run=run)
        past = [*self.past[1 - _MOST_STEPS :], before]
        while len(past) > 1 and sum(len(version.text) for version in past) > _MOST_CHARACTERS:
            del past[0]
        return History(tuple(past), run=run)

    def undone(self, present: Version) -> "tuple[History, Version]":
        return History(self.past[:-1], (*self.future, present)), self.past[-1]

    def redone(self, present: Version) -> "tuple[History, Version]":
        return History((*self.past, present), self.future[:-1]), self.future[-1]
