"""Writes an image, and keeps it only if every app in it starts."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ....core.errors import PalmtopError
from ....core.events import Launch
from ....packages import image
from ....packages.backups import holds_more, is_only_older
from ....packages.checks import check_code
from ....packages.image import Image
from ....runtime.loop import Runtime
from ....runtime.tracebacks import AppError
from ....system.effects import Fault
from .. import overwrite_checks
from ..clock import SystemClock
from ..files import replacing
from ..numbered_files import unused
from ..port_sets import scratch_ports
from .reading import read_image

SPARE_COPIES_KEPT = 3


def export(
    contents: Image, path: Path, *, on_fault: Callable[[Fault], None] | None = None
) -> Path | None:
    """An app that does not start stops the export, unless `on_fault` is given to hear of it.

    If the file that it replaces has data that would be lost, that file's new path is returned.
    """

    def refuse(fault: Fault) -> None:
        raise AppError(f"{path} was not written: {fault.app_id} does not start from it.", fault)

    overwrite_checks.IMAGE.check(path)
    with replacing(path) as scratch:
        scratch.write_bytes(image.pack(contents, str(path)))
        with scratch.open("rb") as file:
            _boot(image.unpack(file, str(path)), on_fault or refuse)
        check_code(contents.bundles)  # Or `install` would refuse it later.
        if _would_lose_data(path, contents):
            return path.rename(unused(path.parent, f"{path.stem}-old", path.suffix))
    return None


def check_that_it_boots(contents: Image) -> None:
    def refuse(fault: Fault) -> None:
        raise AppError(f"Nothing was written: {fault.app_id} does not start.", fault)

    _boot(contents, refuse)
    check_code(contents.bundles)


def drop_spare_copies(contents: Image, path: Path) -> list[Path]:
    """Of the files that `export` kept only for their deleted items, removes all but the newest."""
    name = re.compile(rf"{re.escape(path.stem)}-old(-\d+)?{re.escape(path.suffix)}")
    dropped = []
    with suppress(OSError):
        kept = (one for one in path.parent.iterdir() if name.fullmatch(one.name))
        spares = [one for one in kept if _is_spare(one, contents)]
        spares.sort(key=lambda one: one.stat().st_mtime_ns)
        for spare in spares[:-SPARE_COPIES_KEPT]:
            spare.unlink()
            dropped.append(spare)
    return dropped


def _is_spare(path: Path, contents: Image) -> bool:
    try:
        old = read_image(path)
    except PalmtopError:
        return False
    has_its_apps = {app.id for app in old.bundles} <= {app.id for app in contents.bundles}
    return has_its_apps and is_only_older(old.records or {}, contents.records or {})


def _would_lose_data(path: Path, contents: Image) -> bool:
    if not path.exists():
        return False
    try:
        return holds_more(read_image(path).records or {}, contents.records or {})
    except PalmtopError:  # It may be a backup that is damaged, or from a newer Palmtop.
        with path.open("rb") as file:
            return any(image.RECORDS.encode() in line for line in file)


def _boot(written: Image, on_fault: Callable[[Fault], None]) -> None:
    runtime = Runtime(replace(scratch_ports(written.bundles), clock=SystemClock()), on_fault)
    try:
        runtime.boot(entropy=0, offered=written.records)
        for bundle in written.bundles:
            bundle.check()
            runtime.post(Launch(bundle.id))
            runtime.frame()
    finally:
        runtime.close()
