"""Writes a web page to the disk, for `palmtop export --web`."""

import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ..core.errors import PalmtopError
from ..hosts.desktop.apps import library
from ..hosts.desktop.apps.exporting import check_that_it_boots, place_for_old
from ..hosts.desktop.files import write_whole
from ..hosts.pyodide.progress import terminal_bar
from ..hosts.web.export.build import PAGE, PARTS_FOLDER, WebPage
from ..hosts.web.export.earlier_page import read_earlier_page
from ..packages.image import Image
from .options import PAGE_SUFFIXES, warn

_PART_NAME = re.compile(r"[a-z]+-[0-9a-f]{16}\.(bin|png|late)")


def build_page(contents: Image, identity: str | None = None, *, is_served: bool = False) -> WebPage:
    check_that_it_boots(contents)
    with terminal_bar() as report:
        return WebPage(contents, library.bundled(), report, identity, is_served=is_served)


def export_page(contents: Image, target: Path) -> Path | None:
    """One file if the name ends in .html, and otherwise a site in that folder.

    If the page that it replaces has data that would be lost, the image that keeps it is returned.
    """
    is_one_file = target.suffix.lower() in PAGE_SUFFIXES
    if not is_one_file and (target.is_file() or target.suffix.lower() == ".rom"):
        raise PalmtopError(f"{target} is no folder. Name a folder, or a file that ends in .html.")
    earlier = read_earlier_page(target if is_one_file else target / PAGE)
    had = {bundle.id for bundle in old.bundles} if (old := earlier.contents) else set()
    dropped = sorted(had - {bundle.id for bundle in contents.bundles})
    # Two games that take turns in one output folder are two pages, and must not share their data.
    is_unrelated = bool(dropped) and len(dropped) == len(had)
    identity = None if is_unrelated else earlier.identity
    page = build_page(contents, identity or secrets.token_hex(16))
    # It goes beside a site and not into it, where it would be published.
    kept = place_for_old(target.resolve(), old, contents) if earlier.image else None
    if kept:
        write_whole(kept, earlier.image)
    if is_one_file:
        write_whole(target, page.one_file(), public=not contents.records)
    else:
        _write_site(page.site(), target, public=not contents.records)
    if dropped:
        warn(
            f"{target} no longer has {', '.join(dropped)}. Visitors keep their saves. To bring "
            "these apps back, export again and name every app that the page should have."
        )
    return kept


def _write_site(files: Mapping[str, bytes], folder: Path, *, public: bool) -> None:
    for name, data in files.items():
        write_whole(folder / name, data, public=public)
    for old in (folder / PARTS_FOLDER).iterdir():
        if _PART_NAME.fullmatch(old.name) and f"{PARTS_FOLDER}/{old.name}" not in files:
            with suppress(OSError):
                old.unlink()
