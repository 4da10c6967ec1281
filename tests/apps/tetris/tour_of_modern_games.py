"""The screens of Sprint, Ultra, Endless and Daily, as a part of Tetris's tour."""

from tests.apps.tetris.ui_helpers import (
    COUNTDOWN,
    clear_a_row,
    finish_race,
    place_tidily,
    start_modern,
    top_out,
)


def modern_games(pda):
    yield from _sprint(pda)
    yield from _ultra_and_endless(pda)
    yield from _daily(pda)


def _play(pda, stones):
    for _stone in range(stones):
        pda.wait(0.4)
        place_tidily(pda)


def _sprint(pda):
    pda.tap("Modern")
    pda.tap("Sprint")
    yield "sprint-count"
    pda.wait(COUNTDOWN)
    finish_race(pda, 5.23)
    pda.wait(1)
    pda.tap("Again")
    pda.wait(COUNTDOWN)
    pda.tap("Hold")
    yield "hold-used"
    _play(pda, 18)
    pda.wait(2)
    yield "sprint"
    while pda.nodes("summary") == []:
        _play(pda, 1)
    pda.wait(1)
    yield "sprint-finished"
    pda.menu("High Scores")
    yield "sprint-times"
    pda.tap("OK")
    pda.press("r")
    pda.wait(COUNTDOWN)
    top_out(pda)
    pda.wait(1)
    yield "sprint-lost"
    pda.tap("Done")


def _ultra_and_endless(pda):
    start_modern(pda, "Ultra")
    _play(pda, 10)
    while "ombo" not in pda.node("Status").value:
        clear_a_row(pda)
    pda.wait(0.8)
    yield "callout"
    pda.app.saved.game.match.ticks = 119 * 60
    pda.wait(2)
    yield "ultra-over"
    pda.tap("Done")
    start_modern(pda, "Endless")
    _play(pda, 8)
    pda.wait(2)
    yield "endless"
    pda.tap("Pause")
    yield "endless-paused"
    pda.tap("Restart")
    yield "restart"
    pda.tap("No")
    pda.tap("Quit")
    pda.tap("Yes")


def _daily(pda):
    start_modern(pda, "Daily")
    finish_race(pda, 7.1)
    pda.wait(1)
    yield "daily-finished"
    pda.tap("Done")
    pda.tap("Modern")
    yield "modern"
    pda.tap("Done")
