"""How well and how fast handwriting is read, on a file of strokes by real people."""

from collections import Counter
from pathlib import Path
from time import process_time
from typing import NamedTuple

import click

from device.system.handwriting.recognizer import Alphabet, recognize

from .reporting import percentile, rate_and_interval

_ALPHABETS: dict[str, Alphabet] = {"letter": "letters", "digit": "digits"}
_ZERO, _SIZE = ord("#"), 90  # How the file spells a coordinate, and the size of its strokes.
_MISTAKES_SHOWN = 12


class Sample(NamedTuple):
    source: str
    writer: int
    alphabet: Alphabet
    meaning: str
    points: list[tuple[int, int]]

    @property
    def was_tuned_on(self) -> bool:
        return self.writer % 6 in (1, 5)


def read_samples(path: Path, size: int) -> list[Sample]:
    """The strokes, scaled so that their longer side has `size` pixels."""
    samples = []
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        try:
            source, writer, kind, meaning, spelled = line.split("\t")
            pixels = [round((ord(letter) - _ZERO) * size / _SIZE) for letter in spelled]
            points = list(zip(pixels[::2], pixels[1::2], strict=True))
            samples.append(Sample(source, int(writer), _ALPHABETS[kind], meaning, points))
        except (ValueError, KeyError):
            raise click.ClickException(
                f"{path}, line {number}: expected a source, a writer's number, 'letter' or "
                "'digit', a meaning and points, with tabs between them"
            ) from None
    if not samples:
        raise click.ClickException(f"{path} has no strokes")
    return samples


@click.command("writers")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--size", default=36, type=click.IntRange(1), help="Of a stroke, in pixels.")
def command(file: Path, size: int) -> None:
    """Reads people's strokes; docs/handwriting.md describes FILE. Intervals are 95%."""
    samples = read_samples(file, size)
    for name, tuned in ("Writers tuned on", True), ("Other writers", False):
        if group := [sample for sample in samples if sample.was_tuned_on == tuned]:
            click.echo(f"{name}: {len({(sample.source, sample.writer) for sample in group})}")
            _report(group)
    times = [_milliseconds(sample) for sample in samples]
    median, slow = percentile(times, 50), percentile(times, 99)
    click.echo(f"Reading a stroke: median {median:.1f} ms, 99th percentile {slow:.1f} ms")


def _report(samples: list[Sample]) -> None:
    read = [(sample, recognize(sample.points, sample.alphabet)) for sample in samples]
    for name in "all", *_ALPHABETS.values():
        if right := [got == one.meaning for one, got in read if name in ("all", one.alphabet)]:
            click.echo(f"  Right, {name}: {rate_and_interval(sum(right), len(right))}")
    wrong = Counter(
        f"{one.meaning} as {got or 'nothing'}" for one, got in read if got != one.meaning
    )
    for mistake, count in wrong.most_common(_MISTAKES_SHOWN):
        click.echo(f"    {mistake}: {count}")


def _milliseconds(sample: Sample) -> float:
    start = process_time()
    recognize(sample.points, sample.alphabet)
    return (process_time() - start) * 1000
