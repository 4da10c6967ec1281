"""The memos, and all that can be done to them."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import filterfalse

import msgspec

from device import Collection, search_key

LONGEST_MEMO = 200_000  # Characters.
_LONGEST_TITLE = 60


class Saved(msgspec.Struct):
    memos: Collection[str] = msgspec.field(default_factory=Collection)
    opened: str | None = None  # The key of the memo that is on the page.
    place: int = 0  # Where that memo, or else the one read last, is in the list.
    query: str = ""

    @property
    def text(self) -> str:
        """The open memo."""
        return "" if self.opened is None else self.memos[self.opened]

    @property
    def is_blank(self) -> bool:
        return not self.text or self.text.isspace()

    def write(self, text: str) -> None:
        if self.opened is not None:
            self.memos[self.opened] = text

    def resume(self, *, on_page: bool) -> None:
        """Sees that a memo is open if and only if the page is."""
        if self.opened not in self.memos:
            self.opened = None
        if not on_page:
            self.close_memo()
        elif self.opened is None:
            self.add_blank()
        else:
            self.place = list(self.memos).index(self.opened)

    def close_memo(self) -> None:
        """Drops the open memo if it is blank."""
        if self.opened is not None and self.is_blank:
            del self.memos[self.opened]
        self.opened = None

    def open_memo(self, place: int) -> None:
        self.opened, self.place = list(self.memos)[place], place

    def add_blank(self) -> None:
        self.close_memo()
        self.place, self.query = len(self.memos), ""
        self.opened = self.memos.add("")

    def turn(self, step: int) -> None:
        # A blank memo vanishes, and the next one moves into its place.
        place = self.place + (min(step, 0) if self.is_blank else step)
        self.close_memo()
        self.open_memo(place)

    def found(self, key_of: Callable[[str], str]) -> list[int]:
        """The place of each memo that holds the query. `key_of` is a `search_key` with a cache."""
        wanted = search_key(self.query.strip())
        return [place for place, memo in enumerate(self.memos.values()) if wanted in key_of(memo)]

    def first_match(self) -> int:
        """Where the query is in the open memo, whose search key may be longer or shorter."""
        text = self.text
        offset = search_key(text).find(search_key(self.query.strip()))
        return bisect_right(range(len(text)), offset, key=lambda n: len(search_key(text[: n + 1])))

    def take_in(self, pile: list[str], draft: str) -> None:
        """Memo 1.0 stored its open memo in `draft`, and the others in `pile`.

        A restored backup may bring again the memos that are here already.
        """
        if self.opened in self.memos:
            self.close_memo()
        known = {text: key for key, text in self.memos.items()}
        before, after = pile[: self.place], pile[self.place :]
        for text in filterfalse(known.__contains__, before):
            self.memos.add(text)
        self.opened = known.get(draft) or self.memos.add(draft)
        self.place = list(self.memos).index(self.opened)
        for text in filterfalse(known.__contains__, after):
            self.memos.add(text)


def title_of(memo: str) -> str:
    return memo.lstrip()[:_LONGEST_TITLE].partition("\n")[0].rstrip()
