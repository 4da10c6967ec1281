"""Finds apps: the bundled ones, and those that a command names by id, folder or image."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from ....core.errors import PalmtopError
from ....packages.bundle import Bundle, merged
from ....packages.descriptor import FILE_NAME, is_valid_id
from ....packages.image import Image, salvage, unpack
from ....shell.app_set import PACKAGE_FOLDER
from ....system.app_set import LAUNCHER, PREFS
from ..files import user_path
from .reading import read_folder, read_image


@cache
def bundled() -> Sequence[Bundle]:
    """A wheel carries them inside the package; a checkout keeps them beside it."""
    inside = PACKAGE_FOLDER / "builtin"
    home = inside if inside.is_dir() else PACKAGE_FOLDER.parent / "apps"
    return [read_folder(file.parent) for file in sorted(home.glob(f"*/{FILE_NAME}"))]


def bundled_ids() -> list[str]:
    return [bundle.id for bundle in bundled()]


def own_apps() -> dict[str, str]:
    return {bundle.id: bundle.digest for bundle in bundled()}


def read_source(source: str | os.PathLike[str]) -> Image:
    """An image or app folder to run or export. A backup is joined by the built-in apps."""
    found = _read(source, unpack)
    for bundle in found.bundles:
        bundle.check()
    return replace(found, bundles=merged(found.bundles, bundled())) if found.is_backup else found


def read_offer(source: str | os.PathLike[str]) -> Image:
    """An image or app folder to install or restore. Its apps are yet to be checked."""
    found = _read(source, salvage)
    # What is installed is not trusted, even if it comes from a folder.
    return replace(found, bundles=[Bundle(one.files, one.origin) for one in found.bundles])


def _read(source: str | os.PathLike[str], read: Callable[[IO[bytes], str], Image]) -> Image:
    """An app folder gives an image of that one app."""
    path = user_path(source)
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise PalmtopError(f"{path} does not exist. Name an app folder or a .rom file.")
    if path.suffix.lower() == ".py":
        raise PalmtopError(
            f"{path} is only a part of an app. Name the folder with its {FILE_NAME}."
        )
    return Image.of([read_folder(path.absolute())]) if path.is_dir() else read_image(path, read)


def path_named(name: str) -> Path | None:
    """The app folder or file that a command line means, if it means one rather than an id."""
    path = user_path(name)
    if path.name.lower() == FILE_NAME:
        return path.parent
    # A folder or file that merely shares an app's id, such as a data folder, is not meant.
    is_id = is_valid_id(name) or name in (LAUNCHER, PREFS)
    return None if is_id and not any(path.glob("[aA][pP][pP].[tT][oO][mM][lL]")) else path


def resolve(name: str, available: Iterable[Bundle]) -> Image:
    """An app's id, an app folder or an image."""
    apps = {bundle.id: bundle for bundle in available}
    in_any_case = {app_id.casefold(): bundle for app_id, bundle in apps.items()}
    path = path_named(name)
    if path is None and (bundle := apps.get(name) or in_any_case.get(name.casefold())):
        return Image.of([bundle])
    if name in (LAUNCHER, PREFS) and path is None:
        raise PalmtopError(f"{name} is part of the system. The apps are: {', '.join(apps)}.")
    if path is None and not Path(name).exists():
        raise PalmtopError(
            f"{name} is no installed app, app folder or .rom file. "
            f"The apps are: {', '.join(apps) or 'none'}."
        )
    return read_source(path or name)
