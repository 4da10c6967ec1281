"""palmtop extract"""

from collections.abc import Callable, Mapping
from pathlib import Path

import click

from ..core.errors import PalmtopError
from ..hosts.desktop.apps import library
from ..hosts.desktop.apps.reading import read_folder
from ..hosts.desktop.files import user_path, write_whole
from ..packages.descriptor import FILE_NAME
from ..packages.extraction import template
from ..shell.app_set import PACKAGE_FOLDER
from .options import warn

_OUTPUT = Path("translations")


@click.command(short_help="Write the template for translators.")
@click.argument("folder", type=user_path, required=False)
def command(folder: Path | None) -> None:
    """Write the translators' template of an app folder, or of all that comes with Palmtop."""
    if folder:
        _extract_app(folder.parent if folder.name.lower() == FILE_NAME else folder)
    elif Path(FILE_NAME).is_file():
        _extract_app(Path())
    else:
        _extract_all()


def _extract_app(folder: Path) -> None:
    if not folder.is_dir():
        raise PalmtopError(f"{folder} is no folder. Name an app's folder, or none for Palmtop's.")
    app = read_folder(folder)
    _write(folder / "locale" / f"{app.id}.pot", app.files, app.descriptor.name)
    click.echo(
        f"Copy it to {folder / 'locale' / 'fr.po'}, or another language's code, and fill in each "
        "msgstr.\nThe language then shows in Prefs."
    )


def _extract_all() -> None:
    apps, system = library.bundled(), _system_sources()
    _write(_OUTPUT / "system.pot", system)
    for app in apps:
        _write(_OUTPUT / f"{app.id}.pot", app.files, app.descriptor.name)
    everything = system | {f"apps/{a.id}/{p}": data for a in apps for p, data in a.files.items()}
    _write(_OUTPUT / "everything.pot", everything, *(app.descriptor.name for app in apps), warn=str)
    click.echo(
        "\nFill in each msgstr of a copy named for its language, such as fr.po.\n"
        "For your own device and your friends': put the copy of everything.pot in the locale\n"
        "folder of any app (see `palmtop new`), then export and install that app.\n"
        "For Palmtop's source: put the copy of system.pot in device/locale, and each app's in\n"
        "apps/ID/locale."
    )


def _system_sources() -> dict[str, bytes]:
    paths = (file.relative_to(PACKAGE_FOLDER) for file in PACKAGE_FOLDER.rglob("*.py"))
    own = (path for path in paths if path.parts[0] != "builtin")  # A wheel keeps the apps there.
    return {f"device/{path.as_posix()}": (PACKAGE_FOLDER / path).read_bytes() for path in own}


def _write(
    path: Path, files: Mapping[str, bytes], *names: str, warn: Callable[[str], object] = warn
) -> None:
    texts = template(files, *names, warn=warn)
    write_whole(path, str(texts).encode(errors="backslashreplace"), public=True)
    click.echo(f"Wrote {path}: {len(texts)} text{'s' * (len(texts) != 1)}")
