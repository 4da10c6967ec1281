"""A Daily's result as a few lines of text, to paste into a message."""

from device import Text, _

from ..rules import Race
from ..saved import Game
from .figures import exact_time, stones_a_second

_TETRIS = 4  # Lines, which is also what one square stands for.


def daily_result(game: Game, streak: int) -> Text:
    match, tally = game.match, game.match.seats[0].tally
    assert isinstance(match.goal, Race)
    goal, lines = match.goal.rows, min(tally.lines, match.goal.rows)
    squares = "🟦" * tally.clears.get(_TETRIS, 0)
    squares = squares.ljust(lines // _TETRIS, "🟩").ljust(goal // _TETRIS, "⬜")
    result = _("{n} of {goal} lines", n=lines, goal=goal)
    if match.result is not None:
        result = _("{n} lines in {time}", n=lines, time=exact_time(match.result))
    if game.aided:
        result = _("{result} (aided)", result=result)
    return _(
        "Palmtop Tetris, Daily {day}\n{squares}\n{result}\n{speed} stones/s, streak {n}",
        day=str(game.day),
        squares=squares,
        result=result,
        speed=stones_a_second(match),
        n=streak,
    )
