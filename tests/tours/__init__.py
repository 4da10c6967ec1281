"""Walks an app's tour: the script in tests/apps/<id>/tour.py that visits every screen."""

import importlib
from collections.abc import Iterator
from pathlib import Path

from device.system.app_set import LAUNCHER, PREFS
from tests.devices import InspectableDriver

ROOT = Path(__file__).parents[2]
APP_FOLDERS = sorted(file.parent for file in ROOT.glob("apps/*/app.toml"))
APP_IDS = [*(folder.name for folder in APP_FOLDERS), LAUNCHER, PREFS]
LANGUAGES = "English", "Deutsch"


def walk(
    app_id: str, language: str = "English", shades: int = 16
) -> Iterator[tuple[str, InspectableDriver]]:
    """Yields the name of each stop on the tour, and the driver while it shows that screen."""
    tour = importlib.import_module(f"tests.apps.{app_id}.tour").tour
    own = [folder for folder in APP_FOLDERS if folder.name == app_id]
    with InspectableDriver(*own or APP_FOLDERS, seed=1, network={}) as pda:
        pda.launch(PREFS)
        pda.choose("Language", language)
        pda.choose("Shades", shades)
        pda.launch(app_id)
        for stop in tour(pda):
            yield stop, pda
