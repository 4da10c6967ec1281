"""The grid, the status bar, the score and the handy button."""

import pytest

from tests.apps.grouper import ui_helpers
from tests.apps.grouper.ui_helpers import (
    grid,
    groups,
    labels,
    marked,
    mismatch,
    select,
    spoken,
    value,
)


def count_text(pda):
    count = len(groups(pda))
    return "1 group found!" if count == 1 else f"{count} groups found!"


def test_a_first_start_offers_a_deal(fresh):
    assert {"Deal!", "Score", "Deal", "Deck", "Status"} <= set(labels(fresh))
    assert (fresh.nodes("card"), value(fresh, "Score")) == ([], 0)
    fresh.tap("Deal!")
    assert len(fresh.nodes("card")) == 9
    assert fresh.tones()[-1].hz > 500


@pytest.mark.parametrize(
    ("difficulty", "deck", "shown", "shapes"),
    [
        (ui_helpers.EASY, 27, 9, {"circle"}),
        (ui_helpers.MEDIUM, 54, 12, {"circle", "ellipse"}),
        (ui_helpers.HARD, 81, 15, {"circle", "ellipse", "peanut"}),
    ],
)
def test_a_whole_game_at_each_difficulty(fresh, difficulty, deck, shown, shapes):
    ui_helpers.prefer(fresh, Difficulty=difficulty)
    fresh.tap("Deal!")
    assert (len(grid(fresh)), value(fresh, "Deck")) == (shown, deck - shown)
    seen = set()
    while "Name" not in labels(fresh):
        fresh.wait(1.5)
        assert value(fresh, "Status") == count_text(fresh)
        seen.update(grid(fresh).values())
        select(fresh, groups(fresh)[0])  # The dealer always leaves one.
    fresh.tap("OK")
    assert groups(fresh) == []
    assert len(seen | {*grid(fresh).values()}) == deck - value(fresh, "Deck")
    assert {shape for *_, shape in seen} == shapes


def test_the_layout(pda):
    cards = [card.rect for card in pda.nodes("card")]
    assert cards == sorted(cards, key=lambda rect: (rect.y, rect.x))
    assert len({rect.x for rect in cards}) == 3
    assert pda.node("Deck").rect.x >= cards[-1].right
    below = [pda.node(label).rect for label in ("Status", "Score", "Hint")]
    assert all(rect.y >= cards[-1].bottom for rect in below)
    assert (below[-1].right, below[-1].bottom) == (160, 160)
    assert pda.nodes("card")[0].value.keys() == {*ui_helpers.TRAITS, "selected", "hinted"}


def test_a_tap_selects_and_a_second_deselects(pda):
    pda.tap("Card 5")
    assert marked(pda, "selected") == ["Card 5"]
    pda.tap("Card 5")
    assert marked(pda, "selected") == []


def test_a_group_is_said_sounded_and_replaced_where_it_lay(pda):
    before, group = grid(pda), groups(pda)[0]
    select(pda, group[:2])
    pda.tones()
    select(pda, group[2:])
    assert {rect for rect, card in grid(pda).items() if card != before[rect]} == {
        card.rect for card in group
    }
    assert [value(pda, label) for label in ("Status", "Score", "Deck")] == [
        "That's a group!",
        5,
        15,
    ]
    pitches = [tone.hz for tone in pda.tones()]
    assert pitches == sorted(pitches) != []
    pda.wait(1.5)
    assert value(pda, "Status") == count_text(pda)


def test_the_animation_is_short_and_loses_no_tap(pda):
    group = groups(pda)[0]
    select(pda, group)
    looks = []
    for _ in range(5):
        looks.append(ui_helpers.crop(pda, group[0].rect).tobytes())
        pda.wait(0.13)
    assert len(set(looks)) == 4
    assert looks[-1] == looks[-2]
    select(pda, groups(pda)[0])
    select(pda, groups(pda)[0])
    assert value(pda, "Score") == 15


def test_three_that_are_no_group_stay_selected_and_a_fourth_replaces_the_third(pda):
    first, second, third = groups(pda)[0]
    wrong, worse, *_ = (card for card in pda.nodes("card") if card not in (first, second, third))
    select(pda, [first, second, wrong])
    assert value(pda, "Status") == "Not a group!"
    pda.wait(1.5)
    assert value(pda, "Status") == count_text(pda)
    assert set(marked(pda, "selected")) == {first.label, second.label, wrong.label}
    select(pda, [worse])
    assert set(marked(pda, "selected")) == {first.label, second.label, worse.label}
    assert (value(pda, "Status"), value(pda, "Score")) == ("Not a group!", 0)
    select(pda, [third])
    assert value(pda, "Score") == 5


def test_but_why_judges_each_characteristic(pda):
    cards = mismatch(pda)
    select(pda, cards)
    pda.tap("But Why!")
    findings = {1: "all the same", 2: "only two alike", 3: "all different"}
    columns = zip(*map(ui_helpers.traits, cards), strict=True)
    assert [row.value for row in pda.nodes("verdict")] == [findings[len({*c})] for c in columns]
    pda.tap("OK")
    assert len(marked(pda, "selected")) == 3


def test_a_hint_marks_one_card_while_held_and_three_reveal_a_group(pda):
    for _ in range(3):
        with pda.hold("Hint"):
            pda.wait(5)
            (hinted,) = marked(pda, "hinted")
        assert marked(pda, "hinted") == []
        pda.tap(hinted)
    assert value(pda, "Score") == 5  # The hints could not take it below zero.


@pytest.mark.parametrize("held", [0, 0.12, 0.9])
@pytest.mark.parametrize("by_key", [False, True])
@pytest.mark.parametrize("daily", [False, True])
def test_a_brief_hint_shows_for_a_second(pda, held, by_key, daily):
    if daily:
        pda.menu("Daily Puzzle")
    if by_key:
        pda.key_down("h")
        pda.wait(held)
        pda.key_up("h")
    else:
        with pda.hold("Hint"):
            pda.wait(held)
    pda.wait(0.98 - held)
    assert len(marked(pda, "hinted")) == 1
    pda.wait(0.02)
    assert marked(pda, "hinted") == []


def test_every_card_says_what_it_is_in_the_devices_language(fresh):
    fresh.menu("Daily Puzzle")
    names = {1: "one", 2: "two", 3: "three"}
    for card in fresh.nodes("card"):
        color, count, spot, shape = ui_helpers.traits(card)
        assert (
            spoken(fresh, card.label)
            == f"{names[count]} {spot} {shape}{'s' * (count > 1)} on {color}"
        )
    fresh.tap("Card 1")
    assert spoken(fresh, "Card 1") == "three black ellipses on gray, selected"
    ui_helpers.set_system(fresh, "Language", "Deutsch")
    assert spoken(fresh, "Card 1") == "drei schwarze Ellipsen auf grau, ausgewählt"
    with fresh.hold("Hint"):
        assert spoken(fresh, *marked(fresh, "hinted")).endswith(", als Tipp gezeigt")


def test_every_hint_is_charged(pda):
    select(pda, groups(pda)[0])
    scores = []
    for _ in range(3):
        pda.tap("Hint")
        scores.append(value(pda, "Score"))
    assert scores == [3, 1, 0]


def test_a_hint_says_when_the_selection_leads_nowhere(pda):
    select(pda, ui_helpers.dead_end(pda))
    with pda.hold("Hint"):
        assert "leads nowhere" in value(pda, "Status")
        assert any(card.value["hinted"] for group in groups(pda) for card in group)


def test_hints_steer_to_a_win_once_the_deck_is_empty(pda):
    ui_helpers.prefer(pda, Difficulty=ui_helpers.MEDIUM)
    ui_helpers.play_deal(pda, 46)  # Taking the first group every time loses this one.
    while value(pda, "Deck"):
        select(pda, groups(pda)[0])
    while pda.nodes("card"):
        with pda.hold("Hint"):
            (hinted,) = marked(pda, "hinted")
        pda.tap(hinted)
    assert value(pda, "Status") == "You win!"


def test_undo_goes_back_to_the_first_deal_and_refunds_nothing(pda):
    grids = []
    for _ in range(3):
        grids.append(grid(pda))
        select(pda, groups(pda)[0])
    last = grid(pda)
    for before, score in zip(reversed(grids), (8, 1, 0), strict=True):
        pda.menu("Undo")
        assert (grid(pda), value(pda, "Score")) == (before, score)
    with pytest.raises(LookupError, match="disabled"):
        pda.menu("Undo")
    for _ in range(3):
        select(pda, groups(pda)[0])
    assert grid(pda) == last


def test_a_win_earns_15_and_the_score_stays_until_the_next_deal(pda):
    ui_helpers.play_until(pda, ui_helpers.WON)
    pda.tap("OK")
    start = pda.frame()
    pda.wait(1)
    assert (pda.frame() != start).any()
    pda.wait(60)
    assert (value(pda, "Status"), value(pda, "Score")) == ("You win!", 9 * 5 + 15)
    pda.tap("Deal!")
    assert (len(grid(pda)), value(pda, "Score")) == (9, 0)


def test_a_game_with_cards_left_is_announced_and_ok_puts_them_away(pda):
    ui_helpers.play_until(pda, ui_helpers.STUCK)
    pda.tap("OK")
    score = value(pda, "Score")
    assert value(pda, "Status") == "No groups left."
    assert grid(pda)
    pda.tap("OK")
    assert (grid(pda), value(pda, "Score")) == ({}, score)
    assert "Deal!" in labels(pda)
    with pytest.raises(LookupError, match="disabled"):
        pda.menu("Undo")


def test_a_whole_game_by_keys_alone(fresh):
    fresh.press("enter")
    fresh.press("enter")
    fresh.key_down("h")
    assert len(marked(fresh, "hinted")) == 1
    fresh.key_up("h")
    fresh.wait(1)
    assert marked(fresh, "hinted") == []
    while found := groups(fresh):
        for card in found[0]:
            _steer_to(fresh, card)
            fresh.press("space")
    fresh.type("Keys")
    fresh.press("enter")
    assert [row["name"] for row in ui_helpers.high_scores(fresh)] == ["Keys"]


def _steer_to(pda, card):
    """Tabs until the focus ring, which lies just outside a card, is round this one."""
    rect = card.rect
    for _ in range(len(pda.nodes()) + 1):
        pda.press("tab")
        ring = ui_helpers.crop(pda, rect.inset(-1))
        if all(0 < side.mean() < 15 for side in (ring[0], ring[-1], ring[:, 0], ring[:, -1])):
            return
    raise AssertionError(f"the focus never came to {card.label}")


def test_the_arrows_move_over_the_grid(pda):
    for key in "right", "right", "down", "space", "down", "left", "enter":
        pda.press(key)
    assert marked(pda, "selected") == ["Card 5", "Card 7"]
