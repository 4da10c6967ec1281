"""The question that comes before the apps of a user's file are installed."""

from collections.abc import Sequence

from ..core.text import Words, _
from ..packages.bundle import Bundle
from ..packages.image import Image

IMAGE_SUFFIXES = ".rom", ".zip"


def describe_offer(
    file: str, image: Image, present: Sequence[Bundle], *, without_data: bool
) -> tuple[Words, ...]:
    ids = {bundle.id for bundle in present}
    lines: list[Words] = [_("{file} holds:", file=file)]
    for app in (bundle.descriptor for bundle in image.bundles):
        name = f"{app.name} {app.version}"
        lines.append(_("• {app} (replaces yours)", app=name) if app.id in ids else f"• {name}")
    if image.records and without_data:
        lines.append(_("Its saved data is left out."))
    lines.append(_("Apps are code that runs with your rights. Install?"))
    return tuple(lines)
