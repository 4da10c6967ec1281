"""Rebuilds the shipped images in roms/.

python -m tools.build_roms
"""

from pathlib import Path

from device.hosts.desktop.apps.exporting import export
from device.hosts.desktop.apps.reading import read_folder
from device.packages.image import Image

_ROOT = Path(__file__).parent.parent
_CONTENTS = {"grouper": ["grouper"], "tetris": ["tetris"], "games": ["grouper", "tetris"]}


def images() -> dict[Path, Image]:
    return {
        _ROOT / "roms" / f"{name}.rom": Image.of(
            [read_folder(_ROOT / "apps" / app) for app in apps]
        )
        for name, apps in _CONTENTS.items()
    }


def main() -> None:
    for path, image in images().items():
        export(image, path)
        print(path.relative_to(_ROOT))


if __name__ == "__main__":
    main()
