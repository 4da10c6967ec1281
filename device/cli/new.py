"""palmtop new"""

import json
import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from string import Template

import click

from ..core.errors import PalmtopError
from ..graphics.font import BOLD
from ..hosts.desktop.apps import library
from ..hosts.desktop.files import explaining_write, user_path
from ..packages.descriptor import ID_RULE, is_valid_id
from .options import suggest

# The ending keeps tools from taking the template's files for this package's own.
_TEMPLATES, _ENDING = Path(__file__).with_name("templates"), ".in"
_LONGEST_STEM = 36  # With "-app" after it, this is still a valid id.
_LONGEST_NAME = 39
_TITLE_ROOM = 113  # Pixels.
_PLAIN_NAME = "My App"


@click.command(short_help="Write a working app to start from.")
@click.argument("folder", type=user_path)
@click.option(
    "--template",
    type=click.Choice(sorted(folder.name for folder in _TEMPLATES.glob("[!.]*"))),
    default="counter",
    show_default=True,
    help="The kind of app. game scrolls in real time, and versus is for two devices.",
)
def command(folder: Path, template: str) -> None:
    """Write a working app, with a test, whose id is the folder's name."""
    path = Path(os.path.abspath(folder))  # noqa: PTH100 (links keep their names)
    wanted = unicodedata.normalize("NFC", path.name)
    app_id, name = _id_for(wanted), _name_for(wanted)
    _create(path, _filled(_TEMPLATES / template, app_id, name))

    click.echo(f"Wrote {name} in {path}, with the id {app_id}.")
    if app_id != wanted:
        click.echo(f"The folder's name cannot be the id, which is {ID_RULE}, and not the system's.")
    if app_id in library.bundled_ids():
        click.echo(f"It replaces the bundled {app_id} and shares its data: see 'id' in app.toml.")
    # A name that starts with a dash would be taken for an option.
    where = str(path if str(folder).startswith("-") else folder)
    click.echo("\nOpen it, then edit app.py. Each save shows at once:")
    suggest("palmtop", "run", where, "--watch")
    click.echo("Test it (this needs: pip install pytest):")
    suggest("pytest", where)
    suggest("palmtop", "gremlins", where)
    click.echo("Pack it for a friend:")
    suggest("palmtop", "export", where, "-o", f"{app_id}.rom")
    click.echo("Or make it a web page for any phone:")
    suggest("palmtop", "export", where, "--web", "-o", f"{app_id}.html")


def _id_for(wanted: str) -> str:
    if is_valid_id(wanted):
        return wanted
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", wanted.lower()))
    stem = "-".join(words)[:_LONGEST_STEM].rstrip("-") or "my-app"
    return stem if is_valid_id(stem) else f"{stem}-app"


def _name_for(wanted: str) -> str:
    """A name that the title bar can show. Braces would read as placeholders in a text."""
    words = re.findall(r"[^\s_{}-]+", wanted)
    name = " ".join(word[0].upper() + word[1:] for word in words)[:_LONGEST_NAME]
    is_legible = name and name.isprintable() and BOLD.covers(name)
    return BOLD.shorten(name, _TITLE_ROOM) if is_legible else _PLAIN_NAME


def _filled(template: Path, app_id: str, name: str) -> dict[Path, str]:
    # A JSON string is a string in Python and in TOML too.
    values = {"id": app_id, "name": name}
    quoted = {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()}
    files = {}
    for file in sorted(template.rglob(f"*{_ENDING}")):
        text = Template(file.read_text(encoding="utf-8")).substitute(quoted)
        # pytest cannot collect two apps' tests together if their files share a name.
        stem = file.stem.replace("test_app", f"test_{app_id.replace('-', '_')}")
        files[file.relative_to(template).with_name(stem)] = text
    return files


def _create(folder: Path, files: Mapping[Path, str]) -> None:
    """Writes every file, or else takes back whatever it made."""
    with explaining_write(folder), ExitStack() as undo:
        # Dot-files, such as .git and .venv, are no part of an app and may be there already.
        if folder.is_file() or any(folder.glob("[!.]*")):
            raise PalmtopError(f"{folder} exists and is no empty folder. Name a new or empty one.")
        for name, text in files.items():
            for parent in reversed((folder / name).parents):
                if not parent.exists():
                    parent.mkdir()
                    undo.callback(_remove, parent)
            with (folder / name).open("xb") as file:
                undo.callback(_remove, folder / name)
                file.write(text.encode())
        undo.pop_all()


def _remove(path: Path) -> None:
    with suppress(OSError):
        (path.rmdir if path.is_dir() else path.unlink)()
