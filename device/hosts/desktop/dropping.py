"""Files that are dropped on the window."""

import os
from pathlib import Path

from ...core.errors import PalmtopError
from ...core.text import _
from ...packages.image import is_image
from ...runtime.alerts import warning
from ...runtime.app_offers import offer_image, receive_file
from ...runtime.loop import Runtime
from ...runtime.sync_offers import offer_sync_file
from ...sync.files import is_sync_file
from .apps import library
from .file_transfer import read_start
from .sync.shared_folder import read_bytes


def drop(runtime: Runtime, path: Path) -> None:
    """An image, a backup, a sync file or an app folder is offered. Any other is kept for apps."""
    try:
        if os.path.isdir(path) or is_image(path.name, start := read_start(path)):  # noqa: PTH112
            offer_image(runtime, path.name, library.read_offer(path))
        elif is_sync_file(path.name, start):
            offer_sync_file(runtime, path.name, read_bytes(path))
        else:
            receive_file(runtime, path.name, start)
    except PalmtopError as error:
        runtime.post(warning(_("File Error"), str(error).replace(str(path), path.name)))
