"""palmtop install"""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from ..core.errors import PalmtopError
from ..hosts.desktop.apps import installed, library
from ..hosts.desktop.files import user_path
from ..hosts.desktop.storage import backup, restoring
from ..hosts.desktop.storage.folder import DataFolder
from ..packages.bundle import Bundle, merged
from ..packages.trust import heirs
from ..runtime.app_offers import choose_apps, describe_restore, describe_takeover
from .options import available_apps, data_folder, echo_list, warn


@click.command()
@click.argument("file", type=user_path)
@click.option("--with-data", is_flag=True, help="Restore its saved data and files too.")
@click.option("--replace-built-in", is_flag=True, help="Let its apps stand in for built-in ones.")
def command(file: Path, with_data: bool, replace_built_in: bool) -> None:
    """Add an image's apps, or restore a backup."""
    found, folder, built_in = library.read_offer(file), data_folder(), library.bundled_ids()
    if with_data and found.records is None:
        raise PalmtopError(f"{file} holds no data. Leave out --with-data, or export it with that.")
    image, left_out = choose_apps(found, () if replace_built_in else built_in)
    if image.damage and not (image.bundles or image.records or image.files):
        said = " ".join(map(str, image.damage))
        raise PalmtopError(f"Nothing in {file} can be used. {said} Try another copy.")
    present = available_apps()
    _announce_takeovers(image.bundles, folder)
    if with_data:
        plan, kept = restoring.restore(image, folder, warn, built_in)
        lines = describe_restore(plan, merged(present, image.bundles))
        if lines:
            echo_list("Restored the data of:", lines)
        if lines or plan.safety_copy.bundles:
            click.echo(f'What it replaced is in the backup "{kept}".')
        if image.files:
            click.echo(f"Its files are in {folder.files}.")
        elif not lines:
            click.echo(f"{file} has no data to restore.")
    else:
        installed.install(image.bundles, folder, built_in)
    for app in (bundle.descriptor for bundle in image.bundles):
        click.echo(f"Installed {app.id}: {app.name} {app.version}")
        if app.id in built_in:
            click.echo(f"  It hides the built-in one until `palmtop uninstall {app.id}`.")
    for line in (*image.damage, *left_out):
        warn(str(line))
    if not (replace_built_in or with_data) and any(app.id in built_in for app in found.bundles):
        click.echo("To use the image's copies instead, add --replace-built-in.")
    if image.records is not None and not with_data:
        click.echo("Its saved data was left out. To restore that too, add --with-data.")


def _announce_takeovers(apps: Sequence[Bundle], folder: DataFolder) -> None:
    stored = backup.stored_records(folder, lambda alert: None) if apps else {}
    taking = heirs(apps, library.own_apps, stored)
    for app in (bundle.descriptor for bundle in apps if bundle.id in taking):
        click.echo(f"{app.name} {app.version}: {describe_takeover(app.id)}")
    if taking and sys.stdin.isatty() and not click.confirm("Install?"):
        raise PalmtopError("Nothing was installed. Give the app another id to keep the two apart.")
