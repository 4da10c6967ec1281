"""What the apps' tours show, and what a screen reader says there."""

import re
from functools import cache

import numpy as np
import pytest
from PIL import Image

from device.hosts.desktop.capture.png import save_png, to_image
from device.system.app_set import LAUNCHER, PREFS
from tests import tours
from tests.apps.form_watching import watching_forms
from tests.tours import screenshots

# Nothing at all, a stray colon, a shortcut's symbol, an unrounded number, or an identifier.
NONSENSE = re.compile(r"^$|^: |⟋|\d\.\d{5}|[a-z]_[a-z]")

every_app = pytest.mark.parametrize("app_id", tours.APP_IDS)


@cache
def in_german(app_id):
    """The stops, and what changed the app's state though it should only read. One walk has both."""
    with watching_forms() as writers:
        return tours.stops.__wrapped__(app_id, "Deutsch"), writers


def stops_in(app_id, language):
    return in_german(app_id)[0] if language == "Deutsch" else tours.stops(app_id, language)


@pytest.mark.parametrize("app_id", tours.BUILT_IN)
def test_forms_and_drawing_change_no_state(app_id):
    assert in_german(app_id)[1] == set()


@every_app
@pytest.mark.parametrize("language", tours.LANGUAGES)
def test_the_tour_visits_every_screen_and_each_is_laid_out_well(app_id, language):
    stops = stops_in(app_id, language)
    problems = {name: stop.layout_problems for name, stop in stops.items()}
    assert {name: found for name, found in problems.items() if found} == {}
    # The launcher and Prefs are one package, so each knows the other's screens.
    package = [app_id] if app_id in tours.BUILT_IN else [LAUNCHER, PREFS]
    seen = [stop for one in package for stop in stops_in(one, language).values()]
    assert seen[0].all_screens - {stop.screen for stop in seen} == set()


@every_app
def test_screens_match_their_reference_screenshots(app_id, request, tmp_path):
    folder = tours.ROOT / "tests" / "apps" / tours.FOLDER_NAMES[app_id] / "reference"
    stops = tours.stops(app_id, "English")
    frames = {f"{name}.png": stop.frame for name, stop in stops.items()}
    if request.config.getoption("--refresh"):
        folder.mkdir(exist_ok=True)
        for old in folder.iterdir():
            old.unlink()
        for name, frame in frames.items():
            save_png(frame, folder / name)
    assert sorted(frames) == sorted(path.name for path in folder.iterdir())
    changed = []
    for name, frame in frames.items():
        with Image.open(folder / name) as reference:
            if not np.array_equal(reference.convert("RGB"), to_image(frame)):
                save_png(frame, tmp_path / name, scale=4)
                changed.append(name)
    assert not changed, f"look at them in {tmp_path}, and accept them with --refresh"


def test_the_manuals_pictures_are_not_stale():
    for path, frame in screenshots.wanted():
        with Image.open(path) as picture:
            fresh = np.array_equal(picture.convert("RGB"), to_image(frame, screenshots.SCALE))
        assert fresh, f"{path.name} is stale: run python -m tests.tours.screenshots"


@pytest.mark.parametrize("app_id", ["grouper", "tetris"])
def test_no_two_nodes_on_a_games_screen_share_a_label(app_id):
    for name, stop in tours.stops(app_id, "English").items():
        assert len({node.label for node in stop.nodes}) == len(stop.nodes), name


@every_app
def test_every_node_is_said_in_words(app_id):
    stops = stops_in(app_id, "Deutsch").values()
    assert {
        said for stop in stops for said in stop.spoken.values() if NONSENSE.search(said)
    } == set()


@pytest.mark.parametrize(
    ("app_id", "stop", "label", "said"),
    [
        ("launcher", "icons", "To Do", "Aufgaben"),
        ("grouper", "welcome", "Deal", "Noch nicht gegeben"),
        ("palmtop_todo", "found", "Due", "Notiz, Alarm, Fällig am 1. März 1999"),
        ("tetris", "statistics", "I", "I: 6, 32%"),
        ("tetris", "jobs", "Jobs", "Offene Jobs: 3, 4, 3x"),
        ("tetris", "high-scores", "Place 2", "Platz 2: Zoë, 107"),
        ("tetris", "sprint-finished", "Best", "Rekord: 0:42.80"),
        ("tetris", "draw", "Winner", "Unentschieden. Niemand hat mehr Platz."),
        ("tetris", "ladder-offer", "Status", "Gewonnen. Den Aufstieg bei Level 40 fortsetzen?"),
    ],
)
def test_what_is_only_drawn_is_said_too(app_id, stop, label, said):
    assert stops_in(app_id, "Deutsch")[stop].spoken[label] == said
