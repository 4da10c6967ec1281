"""The high scores and the ranking."""

import datetime

from apps.tetris.profiles.results import Results
from apps.tetris.profiles.roster import Profile
from apps.tetris.rules import GameType, Person, new_match
from apps.tetris.saved import Game, Saved
from tests.apps.tetris.ui_helpers import boot, clear_rows, text, top_out, value

DAY = datetime.date(2005, 1, 1)


def finish(saved, points, *, aided=False):
    match = new_match(GameType.CLASSIC, [Person("Player 1")], seed=1)
    match.seats[0].tally.score = points
    game = Game(match, saved.roster.first.results.bests.get(GameType.CLASSIC), aided)
    match.top_out(0)
    saved.record(game, DAY)
    return game


def table(pda, name):
    pda.menu("High Scores")
    pda.choose("Table", name)
    return [node.value["points"] for node in pda.nodes("score")]


def games_finished(pda):
    pda.choose("Table", "Ranking")
    pda.tap("Player 1")
    return value(pda, "Games")


def test_the_score_is_recorded_once_and_as_the_game_ends():
    pda = boot("Marathon")
    top_out(pda)
    score = value(pda, "Score")
    pda.power_cycle()
    assert value(pda, "Status") == "New personal best!"
    assert table(pda, "Marathon") == [score]
    pda.tap("OK")
    pda.tap("Done")
    assert (table(pda, "Marathon"), games_finished(pda)) == ([score], 1)


def test_a_score_gives_its_date_as_the_language_writes_it():
    pda = boot("Marathon")
    top_out(pda)
    for language, date in {"English": "1999-03-01", "Deutsch": "01.03.1999"}.items():
        pda.launch("prefs")
        pda.choose("Language", language)
        pda.launch("tetris")
        pda.menu("High Scores")
        pda.tap("Place 1")
        assert date in text(pda)
        pda.tap("OK")
        pda.tap("OK")


def test_a_game_given_up_keeps_its_score_but_is_not_finished():
    pda = boot("Jobs")
    clear_rows(pda, 2)
    for target in ("Pause", "Quit", "Yes"):
        pda.tap(target)
    assert (table(pda, "Jobs"), games_finished(pda)) == ([50], 0)


def test_the_table_keeps_the_ten_best_and_the_earlier_of_equals():
    saved = Saved()
    for points in range(10, 130, 10):
        finish(saved, points)
    assert [finish(saved, points).place for points in (30, 120, 0)] == [None, 2, None]
    assert [line.points for line in saved.table(GameType.CLASSIC)] == [120, *range(120, 30, -10)]


def test_only_a_higher_score_is_a_personal_best():
    saved = Saved()
    bests = [finish(saved, points).is_personal_best for points in (0, 10, 10, 20)]
    assert bests == [False, True, False, True]


def test_an_aided_game_is_marked_and_not_ranked():
    saved = Saved()
    finish(saved, 10)
    aided = finish(saved, 999, aided=True)
    assert (aided.place, aided.is_personal_best) == (None, False)
    assert saved.roster.first.results.total == 10
    assert [line.aided for line in saved.table(GameType.CLASSIC)] == [False, True]


def test_the_ranking_orders_profiles_by_total_and_a_name_shows_its_parts():
    pda = boot()
    figures = {"C": (44_800, 37_370, 9), "A": (88_700, 143_190, 65), "B": (81_730, 167_130, 47)}
    pda.app.saved.profiles.clear()
    for name, (classic, jobs, level) in figures.items():
        results = Results({GameType.CLASSIC: classic, GameType.JOBS: jobs}, 7, level)
        pda.app.saved.roster.add(Profile(name, results=results))
    pda.tap("High Scores")
    pda.choose("Table", "Ranking")
    ranking = [(node.label, node.value) for node in pda.nodes("item")]
    assert ranking == [("A", "296890"), ("B", "295860"), ("C", "91170")]
    pda.tap("B")
    shown = [value(pda, label) for label in ("Classic", "Jobs", "Computer", "Games")]
    assert shown == [81_730, 167_130, 47, 7]


def test_a_full_table_and_a_game_of_long_figures_fit():
    pda = boot("Marathon")
    saved = pda.app.saved
    for points in range(10):
        finish(saved, 98_765_430 + points)
    tally = saved.game.match.seats[0].tally
    tally.score, tally.level, tally.lines = 123_456_789, 120, 1199
    pda.tap("Pause")
    assert pda.layout_problems() == []
    assert len(table(pda, "Classic")) == 10
    assert pda.layout_problems() == []
