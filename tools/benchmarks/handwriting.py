"""How well and how fast handwriting is read, on synthetic strokes and scribbles."""

from collections import Counter
from time import process_time
from typing import get_args

import click
import numpy as np

from device.system.handwriting.recognizer import Alphabet, recognize

from . import synthetic_strokes
from .reporting import progress, rate_and_interval

_WORST_SHOWN = 6
_ALPHABETS: dict[str, Alphabet] = {name: name for name in get_args(Alphabet)}


def readings(each: int, seed: int) -> dict[synthetic_strokes.Shape, Counter[str | None]]:
    """What each shape is read as, when written this many times."""
    random = np.random.default_rng(seed)
    return {
        shape: Counter(
            recognize(synthetic_strokes.write(shape, random), _ALPHABETS[shape.alphabet])
            for _stroke in range(each)
        )
        for shape in progress(synthetic_strokes.shapes(), "Writing")
    }


def scribbles_accepted(kind: str, count: int, seed: int) -> int:
    """Half are read on the side of the letters, and half on that of the digits."""
    random = np.random.default_rng(seed)
    return sum(
        recognize(synthetic_strokes.scribble(kind, random), "digits" if index % 2 else "letters")
        is not None
        for index in range(count)
    )


@click.command("handwriting")
@click.option("--each", default=200, type=click.IntRange(1), help="Strokes of each shape.")
@click.option("--scribbles", default=1000, type=click.IntRange(1), help="Of each kind.")
@click.option("--seed", default=1, type=click.IntRange(0))
def command(each: int, scribbles: int, seed: int) -> None:
    """Reads synthetic mouse strokes and scribbles. Intervals are 95%."""
    start = process_time()
    read = readings(each, seed)
    total, seconds = each * len(read), process_time() - start
    right = {shape: results[shape.meaning] for shape, results in read.items()}
    click.echo(f"Right: {rate_and_interval(sum(right.values()), total)}")
    # Strokes of one shape fail together, so this is the interval to trust for other shapes.
    shares = np.array(list(right.values())) / each
    resampled = np.random.default_rng(seed).choice(shares, (2000, len(shares))).mean(axis=1)
    low, high = np.percentile(resampled, (2.5, 97.5))
    click.echo(f"  resampling the {len(shares)} shapes: {low:.1%} to {high:.1%}")
    click.echo(
        f"Refused: {rate_and_interval(sum(results[None] for results in read.values()), total)}"
    )
    for shape in sorted(right, key=right.__getitem__)[:_WORST_SHOWN]:
        wrong = [(got, n) for got, n in read[shape].most_common() if got != shape.meaning]
        instead = ", ".join(f"{got or 'nothing'} {n}" for got, n in wrong[:3])
        click.echo(f"  {shape.meaning} ({shape.alphabet}): {right[shape] / each:.1%}; {instead}")
    for kind in synthetic_strokes.SCRIBBLES:
        accepted = scribbles_accepted(kind, scribbles, seed)
        click.echo(f"Scribbles accepted, {kind}: {rate_and_interval(accepted, scribbles)}")
    click.echo(f"Making and reading a stroke: {seconds / total * 1000:.1f} ms")
