"""Two ways to score a placement: one to survive longest, and one to send the most garbage."""

from operator import mul

from .features import WEIGHTS, Weights, measure
from .grid import Grid

FATAL = -10_000.0  # outweighs any score; finite, so that it can be saved as JSON

_SHORTLIST = 8
_GAP_UNDER, _GAP_BESIDE = 4, 2  # the shortlist's penalty for a gap, in rows of height

_BUILDING_WEIGHTS = WEIGHTS._replace(landing_height=-3.6, cleared_rows=0, holes=-30)
_CLEAR_REWARDS = (0, -20, -20, 15, 60)  # for 0 to 4 rows
_BLOCKED_SHAFT = -12  # for each row of the shaft up to its highest cell
_HIGH_RIM = -10  # for each row by which the column beside the shaft is taller than it need be
_RIM_HEIGHT = 4


class SurvivalEvaluator:
    """Keeps the well low and clean, and takes rows as they come."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    def rate(self, well: int, stone: int) -> tuple[float, int]:
        """The score for settling these cells, and the well that is left."""
        grid = self.grid
        well |= stone
        if full := grid.full_rows(well):
            well = grid.without_rows(well, full)
        return self._score(well, grid.middle(stone), full.bit_count()), well

    def shortlist(self, well: int, stone: str) -> list[int]:
        """The lowest straight drops with the fewest gaps. Rating only these halves the time."""
        stride, empty = self.grid.stride, self.grid.inside ^ well

        def looseness(drop: int) -> int:
            free = empty ^ drop
            under = (drop >> 1 & free).bit_count()
            beside = (drop << stride & free).bit_count() + (drop >> stride & free).bit_count()
            right_end_height = drop.bit_length() % stride
            return _GAP_UNDER * under + _GAP_BESIDE * beside + right_end_height

        return sorted(self.grid.landings(well, stone), key=looseness)[:_SHORTLIST]

    def gain(self, well: int, stone: str) -> float:
        """What the best straight drop of this stone adds to the score of the well as it is.

        Added to the score of the placement that left this well, it counts both moves but only
        the well at the end, so a flaw that the second stone mends costs nothing.
        """
        drops = self.shortlist(well, stone)
        best = max((self.rate(well, drop)[0] for drop in drops), default=FATAL)
        return best - self._score(well, landing_height=0, cleared=0)

    def _score(self, well: int, landing_height: float, cleared: int) -> float:
        return _weigh(WEIGHTS, measure(self.grid, well, landing_height, cleared))


class AttackEvaluator(SurvivalEvaluator):
    """Stacks nine columns neatly and keeps the tenth, the shaft, open for a long stone."""

    def _score(self, well: int, landing_height: float, cleared: int) -> float:
        grid = self.grid
        # Seen as a wall, the shaft no longer looks like a flaw to be filled.
        features = measure(grid, well | grid.right_column, landing_height, cleared)
        *_, rim, shaft = grid.heights(well)
        # A low rim lets other stones skim rows off when no long one comes.
        return (
            _weigh(_BUILDING_WEIGHTS, features)
            + _CLEAR_REWARDS[cleared]
            + _BLOCKED_SHAFT * shaft
            + _HIGH_RIM * max(0, rim - _RIM_HEIGHT)
        )


def _weigh(weights: Weights, features: tuple[float, ...]) -> float:
    score: float = sum(map(mul, weights, features))
    return score
