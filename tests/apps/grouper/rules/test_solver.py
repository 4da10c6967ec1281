"""The search for the last chance of a win, against one that plays every line with real moves."""

from copy import deepcopy

import pytest

from apps.grouper.rules import NEVER, Difficulty, Phase, deal, last_chance, undo
from device import Random
from tests.apps.grouper.rules.game_builders import play_out, take


def can_be_won(game, lost):
    position = tuple(game.grid), tuple(game.deck)
    if game.phase is Phase.WON:
        return True
    if position not in lost:
        for group in game.groups():
            take(game, group)
            if can_be_won(game, lost):
                return True
            undo(game)
        lost.add(position)
    return False


def by_trying_everything(game):
    game, lost = deepcopy(game), set()
    for back in range(1, len(game.history) + 1):
        undo(game)
        if can_be_won(game, lost):
            return back
    return NEVER


def played(difficulty, number):
    game = deal(difficulty, number)
    play_out(game, Random(number))
    return game


def answer(game):
    *waits, last = last_chance(game)
    assert set(waits) <= {None}
    return last


@pytest.mark.parametrize(
    ("difficulty", "deals"),
    [  # Larger deals that were lost long before their end take minutes to try in full.
        (Difficulty.THIRD_GRADE, range(1, 200)),
        (Difficulty.THINKER, [4, 8, 10, 12, 16, 19, 20, 22, 24, 27, 28, 37]),
        (Difficulty.GENIUS, [1, 8, 16, 25, 28, 39]),
    ],
)
def test_the_answer_is_what_trying_every_line_finds(difficulty, deals):
    games = [played(difficulty, number) for number in deals]
    answers = [(answer(game), by_trying_everything(game)) for game in games if game.is_lost]
    assert [pair for pair in answers if pair[0] != pair[1]] == []
    assert len(set(answers)) > 2


def test_some_deals_cannot_be_won():
    game = played(Difficulty.THINKER, 2)
    assert answer(game) == by_trying_everything(game) == NEVER
