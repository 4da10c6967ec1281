"""Files that are dropped on the window."""

import os
from pathlib import Path

from ...core.errors import PalmtopError
from ...core.text import _
from ...runtime.alerts import warning
from ...runtime.app_offers import IMAGE_SUFFIXES
from ...runtime.loop import Runtime
from .apps import library
from .file_transfer import read_start


def drop(runtime: Runtime, path: Path) -> None:
    """An image or app folder is offered for installing. Any other file is kept for apps."""
    try:
        if path.suffix.lower() in IMAGE_SUFFIXES or os.path.isdir(path):  # noqa: PTH112
            runtime.offer_apps(path.name, library.read_source(path))
        else:
            runtime.receive_file(path.name, read_start(path))
    except PalmtopError as error:
        runtime.post(warning(_("File Error"), str(error).replace(str(path), path.name)))
