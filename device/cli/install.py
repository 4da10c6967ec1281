"""palmtop install"""

from pathlib import Path

import click

from ..core.errors import PalmtopError
from ..hosts.desktop.apps import installed, library
from ..hosts.desktop.files import user_path
from ..hosts.desktop.storage import backup
from ..packages.checks import check_code
from .options import data_folder, data_option, warn


@click.command()
@click.argument("file", type=user_path)
@click.option("--with-data", is_flag=True, help="Restore its preferences and saved data too.")
@data_option
def command(file: Path, with_data: bool) -> None:
    """Add or replace an image's apps."""
    image, folder = library.read_source(file), data_folder()
    if with_data and image.records is None:
        raise PalmtopError(f"{file} holds no data. Leave out --with-data, or export it with that.")
    check_code(image.bundles)
    if with_data:
        kept = backup.restore(image, folder, warn)
        click.echo(f'Restored the data. What it replaced is in the backup "{kept}".')
    else:
        installed.install(image.bundles, folder)
    built_in = {bundle.id: bundle.digest for bundle in library.bundled()}
    for bundle in image.bundles:
        app = bundle.descriptor
        if with_data and built_in.get(app.id) == bundle.digest:
            continue  # The built-in copy serves, and nothing was installed.
        click.echo(f"Installed {app.id}: {app.name} {app.version}")
        if built_in.get(app.id, bundle.digest) != bundle.digest:
            click.echo(f"  It hides the built-in one until `palmtop uninstall {app.id}`.")
    if image.records and not with_data:
        click.echo("Its saved data was left out. To restore that too, add --with-data.")
