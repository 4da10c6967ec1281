"""palmtop export"""

import click

from ..hosts.desktop.apps import library
from ..hosts.desktop.apps.exporting import export
from ..hosts.desktop.file_transfer import read_files
from ..hosts.desktop.files import user_path
from ..hosts.desktop.storage import backup
from ..packages.backups import backup_of, records_of
from ..packages.image import Image
from ..packages.trust import data_to_export
from ..system.records.trash import without_discarded
from .options import PAGE_SUFFIXES, data_folder, installed_apps, named_apps, output_path, warn


@click.command()
@click.argument("names", nargs=-1, metavar="[APP]...")
@click.option("-o", "--output", "target", required=True, metavar="FILE", help="What to write.")
@click.option("--web", is_flag=True, help="Write a web page: a .html file, or a folder for a site.")
@click.option("--with-data", is_flag=True, help="Add the preferences and saved data.")
def command(names: tuple[str, ...], target: str, web: bool, with_data: bool) -> None:
    """Write an image, a backup or a web page."""
    output = user_path(target) if web else output_path(target)
    is_backup = with_data and not (names or web)
    apps, folder = installed_apps() if is_backup else named_apps(names), data_folder()
    records = without_discarded(backup.stored_records(folder, warn)) if with_data else None
    if records and not is_backup:
        records = data_to_export(records, apps, installed_apps(), library.own_apps)
    if names and records:
        records = records_of(apps, records)
    if with_data and not records:
        warn(f"{folder.root} holds no saved data for these apps.")
    image = Image.of(apps, records)
    if is_backup:
        image = backup_of(apps, records or {}, read_files(folder.files))
    if web:
        from .web_export import export_page  # Slow to import.

        kept = export_page(image, output)
    else:
        kept = export(image, output)
    contents = [app.id for app in apps] + ["data"] * with_data + ["files"] * bool(image.files)
    click.echo(f"Wrote {output}: {', '.join(contents)}")
    if not web and output.suffix.lower() in PAGE_SUFFIXES:
        warn(f"{output} is a device image, not a web page. For a page, delete it and add --web.")
    if kept:
        click.echo(f'The old {output} has data that the new one lacks, so it is kept as "{kept}".')
