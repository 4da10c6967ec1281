"""What a screen reader says on the apps' screens."""

import re
from functools import cache

import pytest

from tests import tours

# Nothing at all, a stray colon, a shortcut's symbol, an unrounded number, or an identifier.
NONSENSE = re.compile(r"^$|^: |⟋|\d\.\d{5}|[a-z]_[a-z]")


@cache
def heard(app_id):
    """For each stop of the tour in German, what is said for each label."""
    return {
        stop: {node.label: speech.name for node, speech in pda.runtime.spoken_nodes()}
        for stop, pda in tours.walk(app_id, "Deutsch")
    }


@pytest.mark.parametrize("app_id", tours.APP_IDS)
def test_every_node_is_said_in_words(app_id):
    names = {name for screen in heard(app_id).values() for name in screen.values()}
    assert set(filter(NONSENSE.search, names)) == set()


@pytest.mark.parametrize(
    ("app_id", "stop", "label", "said"),
    [
        ("launcher", "icons", "To Do", "Aufgaben"),
        ("grouper", "welcome", "Deal", "Noch nicht gegeben"),
        ("palmtop_todo", "found", "Due", "Notiz, Alarm, Fällig am 1. März 1999"),
        ("tetris", "statistics", "I", "I: 6, 32%"),
        ("tetris", "jobs", "Jobs", "Offene Jobs: 3, 4, 3x"),
        ("tetris", "high-scores", "Place 2", "Platz 2: Zoë, 107"),
        ("tetris", "sprint-finished", "Best", "Rekord: 0:42.80"),
        ("tetris", "draw", "Winner", "Unentschieden. Niemand hat mehr Platz."),
        ("tetris", "ladder-offer", "Status", "Gewonnen. Den Aufstieg bei Level 40 fortsetzen?"),
    ],
)
def test_what_is_only_drawn_is_said_too(app_id, stop, label, said):
    assert heard(app_id)[stop][label] == said
