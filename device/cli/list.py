"""palmtop list"""

import click

from ..hosts.desktop.apps import library
from ..packages.bundle import merged
from .options import installed_apps


@click.command()
def command() -> None:
    """List the apps."""
    added = installed_apps()
    for bundle in sorted(merged(library.bundled(), added), key=lambda bundle: bundle.id):
        app, origin = bundle.descriptor, "installed" if bundle in added else "built in"
        click.echo(f"{app.id:<12} {app.name} {app.version} ({origin})")
