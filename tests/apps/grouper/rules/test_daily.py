from datetime import date, timedelta
from hashlib import sha256
from itertools import combinations

import msgspec
import pytest

from apps.grouper.rules import Puzzle, face, longest_streak, puzzle_of, streak

DAY = date(2027, 1, 1)
YEAR = [DAY + timedelta(offset) for offset in range(365)]


@pytest.mark.parametrize(
    ("day", "cards"),
    [
        (date(1999, 3, 1), [44, 36, 74, 45, 37, 7, 54, 80, 42, 8, 77, 6]),
        (date(2026, 12, 25), [22, 75, 8, 5, 51, 34, 44, 64, 65, 7, 27, 61]),
        (date(2028, 2, 29), [57, 66, 23, 59, 35, 40, 56, 58, 77, 76, 0, 39]),
        (date(2100, 1, 1), [21, 57, 0, 6, 22, 2, 3, 16, 15, 63, 39, 32]),
    ],
)
def test_a_dates_cards_never_change(day, cards):
    assert puzzle_of(day).grid == cards


def test_a_year_of_puzzles_never_changes_and_each_holds_exactly_six_groups():
    hands = [puzzle_of(day).grid for day in YEAR]
    assert sha256(b"".join(map(bytes, hands))).hexdigest()[:16] == "ca5bcdca40cb4701"
    assert len(set(map(frozenset, hands))) == len(YEAR)
    for hand in hands:
        trios = combinations(map(face, hand), 3)
        groups = sum(all(len({*values}) != 2 for values in zip(*t, strict=True)) for t in trios)
        assert (len(set(hand)), groups) == (12, 6)


@pytest.mark.parametrize(
    ("days", "current", "longest"),
    [  # The last is today: # on time, + late, . unsolved.
        (".", 0, 0),
        ("###", 3, 3),
        ("###.", 3, 3),
        ("###..", 0, 3),
        ("###.#", 1, 3),
        ("#+##", 2, 2),
        ("##+.", 0, 2),
    ],
)
def test_the_streak_runs_up_to_today_or_yesterday(days, current, longest):
    solved = {
        day: msgspec.structs.replace(puzzle_of(day), on_time=mark == "#")
        for day, mark in zip(YEAR, days, strict=False)
        if mark != "."
    }
    assert (streak(solved, YEAR[len(days) - 1]), longest_streak(solved)) == (current, longest)


@pytest.mark.parametrize(
    "damage", [{"grid": [1, 2]}, {"selection": [12]}, {"found": [[]]}, {"grid": [*range(12)]}]
)
def test_a_damaged_puzzle_is_refused_as_it_is_read(damage):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(msgspec.to_builtins(puzzle_of(DAY)) | damage, Puzzle)
