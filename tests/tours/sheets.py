"""Draws every screen of an app's tour on contact sheets.

python -m tests.tours.sheets APP FOLDER
"""

from pathlib import Path

import click

from tests import tours
from tools.contact_sheet import save_sheet

_PER_SHEET = 12


@click.command()
@click.argument("app", type=click.Choice(tours.APP_IDS))
@click.argument("folder", type=Path)
def main(app: str, folder: Path) -> None:
    """Writes every screen of APP's tour, in each language at 16, 4 and 2 shades."""
    folder.mkdir(parents=True, exist_ok=True)
    for language in tours.LANGUAGES:
        for shades in (16, 4, 2):
            frames = [pda.frame() for _stop, pda in tours.walk(app, language, shades)]
            for page, first in enumerate(range(0, len(frames), _PER_SHEET), start=1):
                path = folder / f"{app}-{language.lower()}-{shades}-{page}.png"
                save_sheet(frames[first : first + _PER_SHEET], path)
                click.echo(path)


if __name__ == "__main__":
    main()
