"""A whole game and a daily puzzle in the real window, with the mouse as the stylus."""

from datetime import UTC, datetime, timedelta

from tests.apps.grouper import ui_helpers
from tests.desktop import Desktop, wait_for

SEED = 1


def test_a_whole_game_with_the_mouse_ends_up_in_the_store(tmp_path):
    # A driver with the same seed is dealt the same cards, and so can tell where the groups are.
    with ui_helpers.launched(SEED) as twin, Desktop() as desktop:
        window = desktop.open("run", ui_helpers.FOLDER, "--seed", SEED, "--scale", 2, data=tmp_path)

        def tap(node):
            window.tap(*node.rect.center)
            twin.tap(node.rect.center)

        def wait_to_match():
            twin.wait(5)
            wait_for(lambda: (window.frame() == twin.frame()).all(), "the driver's frame")

        tap(twin.node("Deal!"))
        wait_to_match()
        number = ui_helpers.value(twin, "Deal")
        while found := ui_helpers.groups(twin):
            for card in found[0]:
                tap(card)
        window.type("Mouse")
        twin.type("Mouse")
        wait_to_match()
        tap(twin.node("OK"))
        wait_to_match()
        window.close()
        score = ui_helpers.value(twin, "Score")

    with ui_helpers.launched(data=tmp_path) as stored:
        assert (ui_helpers.value(stored, "Deal"), ui_helpers.value(stored, "Deck")) == (number, 0)
        assert [(row["name"], row["score"]) for row in ui_helpers.high_scores(stored)] == [
            ("Mouse", score)
        ]


def test_the_window_deals_the_puzzle_of_the_hosts_local_date(tmp_path):
    utc = datetime.now(UTC)
    east = 12 - utc.hour  # The zone in which it is noon, so that midnight cannot interfere.
    now, zone = utc + timedelta(hours=east), {"TZ": f"NOON{-east:+d}"}
    with ui_helpers.launched(now=now) as twin, Desktop() as desktop:
        window = desktop.open("run", ui_helpers.FOLDER, "--scale", 2, data=tmp_path, env=zone)
        window.tap(*twin.node("Daily Puzzle").rect.center)
        twin.tap("Daily Puzzle")
        for group in ui_helpers.groups(twin):
            for card in group:
                window.tap(*card.rect.center)
        ui_helpers.solve(twin)
        below = slice(twin.node("Group 1").rect.y, None)  # Above it, the times differ.
        wait_for(lambda: (window.frame() == twin.frame())[below].all(), "six groups and a streak")
        window.close()

    with ui_helpers.launched(data=tmp_path, now=now) as stored:
        assert [ui_helpers.value(stored, label) for label in ("Found", "Streak")] == [6, 1]
