"""How times, speeds and results are written."""

from device import TICKS_PER_SECOND

from ..rules import GameType, Match, Race, goal_of

NONE_YET = "–"


def is_race(game_type: GameType) -> bool:
    return isinstance(goal_of(game_type), Race)


def whole_seconds(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def exact_time(hundredths: int) -> str:
    minutes, rest = divmod(hundredths, 6000)
    return f"{minutes}:{rest / 100:05.2f}"


def result_text(game_type: GameType, result: int | None) -> str:
    if result is None:
        return NONE_YET
    return exact_time(result) if is_race(game_type) else str(result)


def difference_text(game_type: GameType, difference: int) -> str:
    """With its sign. A race's is in seconds."""
    size = f"{abs(difference) / 100:.2f}" if is_race(game_type) else str(abs(difference))
    return ("+" if difference > 0 else "-" if difference else "±") + size


def stones_a_second(match: Match) -> str:
    # Whole seconds while it runs, so that the figure holds still between stones.
    seconds = match.ticks / TICKS_PER_SECOND if match.over else match.ticks // TICKS_PER_SECOND
    return f"{match.seats[0].board.stones_placed / max(seconds, 1):.2f}"
