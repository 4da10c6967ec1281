"""Cards laid out, and the player's selection among them: what a game and a puzzle share."""

from collections.abc import Callable

import msgspec

from .cards import GROUP_SIZE, Card, Group, groups_among, is_group
from .dealer import Grid, cards_on
from .events import Grouped, Hinted, Mismatched, Toggled


class Board(msgspec.Struct, kw_only=True):
    grid: Grid  # the places in reading order; None is a gap
    selection: list[int] = []  # places, in the order of their taps
    hints_on_selection: int = 0
    ticks: int = 0  # the playing time

    def __post_init__(self) -> None:
        """Refuses a damaged record now, or it would fail at some later tap."""
        filled = {place for place, card in enumerate(self.grid) if card is not None}
        if not len(filled.intersection(self.selection)) == len(self.selection) <= GROUP_SIZE:
            raise ValueError("the selection is not on the grid")

    @property
    def in_play(self) -> bool:
        """Whether cards can be selected."""
        raise NotImplementedError

    @property
    def cards_visible(self) -> bool:
        return self.in_play

    @property
    def selected_cards(self) -> list[Card]:
        return cards_on([self.grid[place] for place in self.selection])

    def groups(self) -> list[Group]:
        """The groups on the grid."""
        return list(groups_among(cards_on(self.grid)))

    def pass_time(self, ticks: int) -> None:
        if self.cards_visible:
            self.ticks += ticks

    def select(self, places: list[int]) -> None:
        self.selection = places
        self.hints_on_selection = 0

    def tap(self, place: int) -> Toggled | Mismatched | Grouped | None:
        """Selects or deselects a card. A group is deselected, and left for the caller to take."""
        if not (self.in_play and 0 <= place < len(self.grid)) or self.grid[place] is None:
            return None
        if place in self.selection:
            self.select([other for other in self.selection if other != place])
            return Toggled(place, selected=False)
        # A fourth card takes the third's place.
        self.select([*self.selection[: GROUP_SIZE - 1], place])
        if len(self.selection) < GROUP_SIZE:
            return Toggled(place, selected=True)
        if not is_group(self.selected_cards):
            return Mismatched()
        # Reading order keeps a numbered deal the same whichever card was tapped first.
        self.selection.sort()
        grouped = Grouped(tuple(self.selection), tuple(self.selected_cards))
        self.select([])
        return grouped

    def point_into(
        self, groups: list[Group], prefer: Callable[[Group], bool] | None = None
    ) -> Hinted:
        """The next card of a group. Asking again before selecting moves on through that group."""
        selected = set(self.selected_cards)
        continuations = [group for group in groups if selected.issubset(group)]
        candidates = continuations or groups
        group = next(filter(prefer, candidates), candidates[0])
        missing = [card for card in group if card not in selected]
        card = missing[self.hints_on_selection % len(missing)]
        self.hints_on_selection += 1
        return Hinted(self.grid.index(card), leads_nowhere=not continuations)
