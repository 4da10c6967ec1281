"""The page's parts `device`, with Palmtop's own code, and `palmtop`, with the apps and data."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from ....core.errors import PalmtopError
from ....packages import image, pictures
from ....packages.image import Image
from ....packages.trust import foreign_ids
from ...pyodide import archives, program
from ...pyodide.libraries import Libraries
from .. import payload

_COMPILE_APPS = Path(__file__).with_name("compile_apps.py")


def compile_parts(
    contents: Image, own_apps: Mapping[str, str], libraries: Libraries
) -> dict[str, bytes]:
    """Raises `PalmtopError` if an app imports what no page can offer."""
    foreign = foreign_ids(contents.bundles, lambda: own_apps)
    trusted = sorted(bundle.id for bundle in contents.bundles if bundle.id not in foreign)
    device = program.compile_device(libraries)
    apps = {
        "apps.rom": image.pack(Image(contents.bundles)),
        "trusted.txt": " ".join(trusted).encode(),
    }
    outcome = program.run_once(_COMPILE_APPS, libraries, device | apps)
    if refusal := outcome.get("refusal.txt"):
        raise PalmtopError(refusal.decode())
    bytecode, modules = msgspec.msgpack.decode(outcome["outcome"])
    picture_files = (one for app in contents.bundles for one in app.picture_files())
    exported = payload.Payload(
        image=image.pack(contents),
        trusted=trusted,
        bytecode=bytecode,
        own_apps=dict(own_apps),
        modules=modules,
        pictures=dict(pictures.decode_all(picture_files)),
    )
    return {
        "device": _packed(program.placed(device)),
        "palmtop": _packed({payload.PATH: msgspec.msgpack.encode(exported)}),
    }


def _packed(files: archives.Files) -> bytes:
    """Every export packs these again. The best level takes five times as long, and gains 2%."""
    return archives.compress(archives.concatenate(files), level=7)
