"""Every screen of Tetris."""

from tests.apps.tetris.tour_of_matches import matches
from tests.apps.tetris.tour_of_modern_games import modern_games
from tests.apps.tetris.ui_helpers import (
    add_profile,
    clear_a_row,
    place_tidily,
    resume,
    set_options,
    top_out,
)


def tour(pda):
    yield "title"
    yield from _profiles(pda)
    yield from _options(pda)
    yield from _marathon(pda)
    yield from _scores(pda)
    yield from _other_games(pda)
    yield from _aid(pda)
    yield from modern_games(pda)
    yield from matches(pda)
    yield from _help(pda)


def _profiles(pda):
    pda.menu("Profiles")
    pda.tap("New")
    pda.type("Zoë the Very Great")
    yield "new-profile"
    pda.tap("OK")
    yield "name-refused"
    pda.tap("OK")
    pda.tap("Cancel")
    add_profile(pda, "Zoë")
    yield "profiles"
    pda.tap("Delete")
    yield "delete-profile"
    pda.tap("No")
    pda.tap("Done")


def _options(pda):
    pda.tap("Options")
    yield "options"
    pda.choose("Page", "Look")
    yield "look"
    pda.choose("Page", "Keys")
    yield "keys"
    pda.tap("Hard drop")
    yield "new-key"
    pda.press("up")
    yield "key-refused"
    pda.tap("OK")
    pda.tap("Cancel")
    pda.tap("Done")


def _stack(pda, stones):
    for _stone in range(stones):
        place_tidily(pda)
        pda.wait(0.5)
    place_tidily(pda, drop=False)
    pda.wait(2.2)


def _marathon(pda):
    pda.tap("Marathon")
    _stack(pda, 16)
    yield "marathon"
    clear_a_row(pda)
    pda.wait(0.2)
    yield "particles"
    pda.tap("Pause")
    yield "paused"
    pda.press("menu")
    yield "game-menu"
    pda.press("escape")
    pda.tap("Quit")
    yield "quit"
    pda.tap("No")
    pda.press("enter")
    yield "statistics"
    pda.tap("Resume")
    yield "countdown"
    pda.wait(2)
    top_out(pda)
    pda.wait(1)
    yield "personal-best"
    pda.tap("Again")
    top_out(pda)
    pda.wait(1)
    yield "game-over"


def _scores(pda):
    pda.menu("High Scores")
    yield "high-scores"
    pda.tap("Place 1")
    yield "score-details"
    pda.tap("OK")
    pda.choose("Table", "Jobs")
    yield "no-scores"
    pda.choose("Table", "Ranking")
    yield "ranking"
    pda.tap("Zoë")
    yield "results"
    pda.tap("OK")
    pda.tap("OK")
    pda.tap("Done")


def _other_games(pda):
    pda.tap("Jobs")
    _stack(pda, 32)
    yield "jobs"
    set_options(pda, "Play", {"Inverse gravity": True, "Guide lines": True})
    set_options(pda, "Look", {"Frame": "Golden", "Stones": "Marbles"})
    resume(pda)
    yield "inverse-gravity"
    pda.menu("Quit")
    pda.tap("Yes")
    set_options(pda, "Play", {"Inverse gravity": False, "Show next stone": False})
    pda.tap("Classic")
    _stack(pda, 4)
    yield "classic"
    pda.menu("Quit")
    pda.tap("Yes")


def _aid(pda):
    set_options(pda, "Play", {"Guide lines": False, "Show next stone": True})
    set_options(pda, "Look", {"Frame": "Plain", "Stones": "Bevel"})
    pda.tap("Marathon")
    _stack(pda, 4)
    pda.press("f1")
    yield "aid-question"
    pda.tap("Yes")
    resume(pda)
    yield "aid"
    top_out(pda)
    yield "aided-game-over"
    pda.menu("High Scores")
    yield "aided-score"
    pda.tap("OK")
    pda.tap("Done")


def _help(pda):
    pda.press("menu")
    pda.tap("Profile")
    yield "profile-menu"
    pda.press("escape")
    pda.tap("Help")
    yield "how-to-play"
    pda.tap("Controls")
    yield "controls"
    pda.press("scroll_down")
    pda.press("scroll_down")
    yield "more-controls"
    pda.tap("OK")
    pda.tap("OK")
    pda.menu("About")
    yield "about"
    pda.tap("Credits")
    pda.wait(3)
    yield "outro"
