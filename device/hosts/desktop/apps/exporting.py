"""Writes an image or a backup, and loses no data of the file that it replaces."""

from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from ....core.errors import PalmtopError
from ....core.events import Launch
from ....packages import image
from ....packages.backups import holds_more
from ....packages.checks import check_app
from ....packages.image import Image
from ....runtime.loop import Runtime
from ....system.effects import Fault
from ....system.faults import AppError
from .. import overwrite_checks
from ..clock import SystemClock
from ..files import make_private, replacing
from ..numbered_files import unused
from ..port_sets import scratch_ports
from . import library
from .reading import read_image


def export(contents: Image, path: Path) -> Path | None:
    """Every app must start from the file, unless it is a backup, which runs no app's code.

    If the file that it replaces has data that would be lost, that file's new path is returned.
    """
    overwrite_checks.IMAGE.check(path)
    with replacing(path, public=contents.records is None) as scratch:
        scratch.write_bytes(image.pack(contents, str(path)))
        with scratch.open("rb") as file:
            written = image.unpack(file, str(path))
        trusted = {bundle.digest for bundle in contents.bundles if bundle.is_trusted}
        for bundle in written.bundles:
            bundle.is_trusted = bundle.digest in trusted
        if not contents.is_backup:
            check_that_it_boots(written, f"{path} was not written")
        is_there = path.exists() and path.stat().st_size
        if is_there and (kept := place_for_old(path, _readable(path), contents)):
            make_private(path)
            return path.rename(kept)
    return None


def place_for_old(target: Path, old: Image | None, new: Image) -> Path | None:
    """Where to keep the image that `target` holds, if it has data that the new one lacks.

    `old` is None if it cannot be read. It may then be damaged, or from a newer Palmtop.
    """
    if old and not holds_more(old, new, library.bundled_ids()):
        return None
    if new.records == {}:  # A mistyped --data reads as a new device.
        raise PalmtopError(
            f"{target} holds data and is not replaced by an export that has none. "
            "Check --data, or name a new place."
        )
    return unused(target.parent, f"{target.stem}-old", ".rom")


def check_that_it_boots(contents: Image, refusal: str = "Nothing was written") -> None:
    def refuse(fault: Fault) -> None:
        raise AppError(f"{refusal}: {fault.app_id} does not start.", fault)

    ports = replace(scratch_ports(contents.bundles), clock=SystemClock())
    with closing(Runtime(ports, refuse)) as runtime:
        runtime.boot(entropy=0, offered=contents.records)
        for bundle in contents.bundles:
            runtime.post(Launch(bundle.id))
            runtime.frame()
            check_app(bundle)  # Or `install` would refuse it later.


def _readable(path: Path) -> Image | None:
    with suppress(PalmtopError):
        return read_image(path)
    return None
