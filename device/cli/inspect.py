"""palmtop inspect"""

import json
import os
from pathlib import Path

import click

from ..core.errors import PalmtopError
from ..hosts.desktop.apps.reading import read_image
from ..hosts.desktop.files import user_path
from ..packages import image
from ..runtime.alerts import printable


@click.command()
@click.argument("file", type=user_path)
@click.option("--json", "as_json", is_flag=True, help="For scripts.")
def command(file: Path, as_json: bool) -> None:
    """Check an image and list it, running none of its code."""
    if os.path.isdir(file):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise PalmtopError(f"{file} is a folder. Name a .rom file; `palmtop export` makes one.")
    found = read_image(file, image.salvage)
    if found.damage:
        said = " ".join(map(str, found.damage))
        raise PalmtopError(f"{file} is damaged. {said} `install --with-data` restores the rest.")
    for bundle in found.bundles:
        bundle.check()
    apps = [bundle.descriptor for bundle in found.bundles]
    owners = sorted({address.owner for address in found.records or ()})
    if as_json:
        listed = [{"id": app.id, "name": app.name, "version": app.version} for app in apps]
        summary = {"format": found.format, "apps": listed, "start": found.start}
        summary |= {"data": owners, "files": list(found.files), "manifest": found.has_manifest}
        click.echo(json.dumps(summary, indent=2))
        return
    if found.has_manifest:
        click.echo(f"{file}: image format {found.format}, every checksum matches")
    else:
        click.echo(f"{file}: zipped app folders, with no manifest and so no checksums")
    for app in apps:
        starts = " (starts)" if app.id == found.start else ""
        click.echo(f"  {app.id:<12} {app.name} {app.version}{starts}")
    click.echo(f"Data: {printable(', '.join(owners)) or 'none'}")
    if found.files:
        click.echo(f"Files: {printable(', '.join(found.files))}")
