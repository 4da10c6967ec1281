import datetime

import msgspec
import pytest

from apps.grouper.rules import Difficulty, HighScore, HighScores, Phase, Undo, apply, deal
from tests.apps.grouper.rules.game_builders import finished, take

TODAY = datetime.date(1999, 6, 1)
EASY = Difficulty.THIRD_GRADE


def record(scores, score, ticks=0, difficulty=EASY):
    game = deal(difficulty, 1)
    game.score, game.ticks = score, ticks
    return scores.record(game, TODAY)


def test_score_ranks_first_then_time_then_the_earlier_game():
    scores = HighScores()
    games = [(30, 500), (40, 900), (30, 400), (30, 400)]
    assert [record(scores, *game) for game in games] == [0, 0, 1, 2]


def test_each_difficulty_keeps_its_own_best_ten():
    scores = HighScores()
    for score in range(12):
        record(scores, score)
    assert record(scores, 2) is None
    assert record(scores, 0, difficulty=Difficulty.GENIUS) == 0
    assert [entry.score for entry in scores.table(EASY)] == list(range(11, 1, -1))


def test_an_entry_has_the_last_name_until_it_is_given_one():
    scores = HighScores(last_name="Zoë")
    record(scores, 20, 7)
    record(scores, 10, 8)
    scores.set_name("Jörg")
    assert scores.table(EASY) == [HighScore("Zoë", 20, 7, TODAY), HighScore("Jörg", 10, 8, TODAY)]
    assert scores.last_name == "Jörg"


def end_again(scores, game, points):
    """Takes back the last group, and ends the game the same way with this score."""
    last = [card for card in game.history[-1].grid if card is not None and card not in game.grid]
    apply(game, Undo())
    take(game, last)
    game.score = points
    return scores.record(game, TODAY)


@pytest.mark.parametrize(("points", "rank", "kept"), [(34, None, 35), (35, None, 35), (45, 0, 45)])
def test_a_reopened_game_keeps_one_entry_at_the_better_score(points, rank, kept):
    scores = HighScores()
    for score in (*range(9), 40):
        record(scores, score)
    game, _events = finished(Phase.STUCK)
    assert (game.score, scores.record(game, TODAY)) == (35, 1)
    scores = msgspec.json.decode(msgspec.json.encode(scores), type=HighScores)
    assert end_again(scores, game, points) == rank
    best_first = sorted([kept, 40, *range(1, 9)], reverse=True)
    assert [entry.score for entry in scores.table(EASY)] == best_first


def test_a_game_that_missed_the_table_can_enter_it_once_reopened():
    scores = HighScores()
    for _ in range(10):
        record(scores, 40)
    game, _events = finished(Phase.STUCK)
    assert scores.record(game, TODAY) is None
    assert end_again(scores, game, 41) == 0
    assert [entry.score for entry in scores.table(EASY)] == [41] + [40] * 9


def test_a_chosen_deal_never_touches_the_table():
    scores = HighScores()
    record(scores, 20)
    game, _events = finished(Phase.STUCK, ranked=False)
    assert scores.record(game, TODAY) is None
    assert end_again(scores, game, 50) is None
    assert [entry.score for entry in scores.table(EASY)] == [20]
