"""How often Grouper is won, and how long its searches hold up the device."""

from datetime import date, timedelta
from statistics import median
from time import process_time

import click

from apps.grouper import rules
from device import Random

from .reporting import percentile, progress, table


@click.command()
@click.option("--deals", type=click.IntRange(100, len(rules.DEAL_NUMBERS)), default=10_000)
@click.option("--years", type=click.IntRange(1, 1000), default=30, help="Daily puzzles to draw.")
def command(deals: int, years: int) -> None:
    """Plays deals at random, and searches each lost game for the last chance of a win."""
    header = "Difficulty", "Won", "Could not be won", "Groups back: median, most"
    timings = "Ticks to the answer: median, 99%, most", "CPU in a tick: 99%, most"
    rows = [_row(difficulty, deals) for difficulty in rules.Difficulty]
    click.echo(table([*header, *timings], rows))
    seconds = []
    for offset in progress(range(365 * years), "daily puzzles"):
        start = process_time()
        rules.puzzle_of(date(2026, 1, 1) + timedelta(offset))
        seconds.append(process_time() - start)
    click.echo(f"A daily puzzle: median {median(seconds) * 1e3:.1f} ms, most {_ms(max(seconds))}")


def _row(difficulty: rules.Difficulty, deals: int) -> list[str]:
    answers, waits = [], []
    slices: list[float] = []
    for number in progress(rules.DEAL_NUMBERS[:deals], difficulty):
        game = _played_at_random(difficulty, number)
        if game.is_lost:
            search, answer, before = rules.last_chance(game), None, len(slices)
            while answer is None:
                start = process_time()
                answer = next(search)
                slices.append(process_time() - start)
            answers.append(answer)
            waits.append(len(slices) - before)
    return [
        difficulty,
        f"{1 - len(answers) / deals:.1%}",
        f"{answers.count(rules.NEVER) / deals:.2%}",
        f"{median(back for back in answers if back):.0f}, {max(answers)}",
        f"{median(waits):.0f}, {percentile(waits, 99)}, {max(waits)}",
        f"{_ms(percentile(slices, 99))}, {_ms(max(slices))}",
    ]


def _played_at_random(difficulty: rules.Difficulty, number: int) -> rules.Game:
    game, random = rules.deal(difficulty, number), Random.seeded(number)
    while game.in_play:
        for place in [game.grid.index(card) for card in random.choice(game.groups())]:
            rules.tap(game, place)
    return game


def _ms(seconds: float) -> str:
    return f"{seconds * 1e3:.1f} ms"
