"""palmtop uninstall"""

import click

from ..core.errors import PalmtopError
from ..hosts.desktop.apps import installed, library
from .options import data_folder, installed_apps


@click.command()
@click.argument("name", metavar="ID")
def command(name: str) -> None:
    """Remove an installed app, and keep its data."""
    name = name.rstrip("/\\")  # A shell completes the name of the app's folder with a slash.
    folder = data_folder()
    ids = [bundle.id for bundle in installed_apps()]
    alike = (app_id for app_id in ids if app_id.casefold() == name.casefold())
    app_id = name if name in ids else next(alike, name)
    is_bundled = app_id in library.bundled_ids()
    if not installed.uninstall(app_id, folder):
        cause = "is built in, and cannot be removed" if is_bundled else "is not installed"
        raise PalmtopError(f"{name} {cause}. The installed apps are: {', '.join(ids) or 'none'}.")
    click.echo(f"Removed {app_id}; its data is kept.")
    if is_bundled:
        click.echo("The built-in one is back.")
