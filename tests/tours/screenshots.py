"""Regenerates each `images/<app>-<stop>.png` that the manual shows, from the app's tour.

python -m tests.tours.screenshots
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from device.graphics.shades import Pixels
from device.hosts.desktop.capture.png import save_png
from tests import tours

SCALE = 2

_DOCS = tours.ROOT / "docs"
_LINK = re.compile(rf"images/({'|'.join(tours.APP_IDS)})-([\w-]+)\.png")


def wanted() -> Iterator[tuple[Path, Pixels]]:
    """Each picture's path, with the frame that belongs in it."""
    stops = defaultdict(set)
    for page in (tours.ROOT / "README.md", *_DOCS.glob("*.md")):
        for app_id, stop in _LINK.findall(page.read_text(encoding="utf-8")):
            stops[app_id].add(stop)
    for app_id, missing in stops.items():
        for stop, pda in tours.walk(app_id):
            if stop in missing:
                missing.remove(stop)
                yield _DOCS / "images" / f"{app_id}-{stop}.png", pda.frame()
        if missing:
            raise LookupError(f"the tour of {app_id} has no stop {min(missing)!r}")


def main() -> None:
    for path, frame in wanted():
        path.parent.mkdir(exist_ok=True)
        save_png(frame, path, SCALE)
        print(path.relative_to(tours.ROOT))


if __name__ == "__main__":
    main()
