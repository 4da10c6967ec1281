"""Two Players, Vs Computer and a Party on one device."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

from apps.tetris.play.seating import seating
from tests.apps.test_every_app import play_at_random
from tests.apps.tetris.network_ui_helpers import attack, fill_well, knock_out, lose, seats, wells
from tests.apps.tetris.ui_helpers import (
    TICK,
    boot,
    cells,
    is_over,
    labels,
    resume,
    set_options,
    text,
    value,
)
from tests.soaking import soak


def begin(game_type, *taps, seed=1):
    pda = boot(game_type, seed=seed)
    for label in (*taps, "Start"):
        pda.tap(label)
    return pda


def columns(pda):
    return [min(x for x, _y in cells(rows)) for rows in wells(pda)]


def results(pda, name="Player 1"):
    pda.menu("High Scores")
    pda.choose("Table", "Ranking")
    pda.tap(name)
    shown = {node.label: node.value for node in pda.nodes("figure")}
    pda.tap("OK")
    pda.tap("OK")
    return shown


def ladder(pda):
    shown = results(pda)
    return shown["Next computer level"], shown["Computer"]


def test_two_people_have_their_own_keys_and_the_same_stones():
    pda = begin("Two Players")
    assert [node.rect.width for node in pda.nodes("well")] == [60, 60]
    assert wells(pda)[0] == wells(pda)[1]
    assert value(pda, "Next") == value(pda, "Next 2")
    x = columns(pda)[0]
    for key in ("a", "button1", "right"):
        pda.press(key)
    assert columns(pda) == [x - 2, x + 1]
    pda.tap("Drop")
    assert [len(cells(rows, "#")) for rows in wells(pda)] == [4, 0]


def test_garbage_waits_in_the_meter_until_the_next_stone():
    pda = begin("Two Players")
    attack(pda, 3)
    assert (value(pda, "Garbage"), value(pda, "Garbage 2")) == (0, 3)
    assert not cells(wells(pda)[1], "#")
    pda.press("period")
    assert wells(pda)[1][-3:] == ["#########."] * 3
    assert value(pda, "Garbage 2") == 0


def test_victories_between_two_profiles_are_kept():
    pda = begin("Two Players")
    for loser_key, winner in (("period", 1), ("space", 2), ("period", 1)):
        lose(pda, loser_key)
        assert value(pda, "Winner") == f"Player {winner}"
        pda.press("enter")
    pda.menu("Quit")
    pda.tap("Yes")
    shown = results(pda)
    assert (shown["Wins over Player 2"], shown["Games"]) == (2, 3)
    pda.press("3")
    pda.tap("Two Players")
    pda.tap("Start")
    assert value(pda, "Victories") == [1, 2]


def test_a_top_out_in_the_same_tick_is_a_draw():
    pda = begin("Two Players")
    for key in ("space", "period") * 25:
        pda.press(key)
    pda.wait(TICK)
    assert (value(pda, "Winner"), value(pda, "Victories")) == ("", [0, 0])


def give_left_seat(pda, key):
    for label in ("Left seat", "Hard drop"):
        pda.tap(label)
    pda.press(key)
    pda.tap("Done")


def test_a_key_that_both_players_use_is_refused_by_name():
    pda = boot("Two Players")
    give_left_seat(pda, "comma")
    pda.tap("Start")
    assert text(pda).startswith("Player 1 and Player 2 both use the key Comma.")
    for label in ("OK", "Cancel", "Party", "Add Player"):
        pda.tap(label)
    for label in ("Start", "Host", "Join"):
        pda.tap(label)
        assert "Comma" in text(pda)
        pda.tap("OK")


def test_a_clash_made_during_a_pause_is_refused_too():
    pda = begin("Two Players")
    pda.menu("Options")
    pda.choose("Page", "Keys")
    give_left_seat(pda, "up")
    pda.tap("Resume")
    assert "the key Up" in text(pda)


def test_a_lone_profile_is_offered_a_second():
    pda = boot()
    for label in ("Second Player", "Delete", "Yes", "Done", "Two Players"):
        pda.tap(label)
    assert not pda.node("Start").enabled
    pda.tap("New Profile")
    pda.type("Bo")
    pda.tap("OK")
    pda.tap("Start")
    assert [node.value for node in pda.nodes("name")] == ["Player 1", "Bo"]


def test_the_ladder_moves_on_a_win_a_loss_and_giving_up_but_not_on_a_draw():
    pda = begin("Vs Computer")
    for _win in range(3):
        knock_out(pda, 1)
        pda.press("enter")
    assert pda.app.play.match.seats[1].occupant.level == 4
    knock_out(pda, 0, 1)
    assert ladder(pda) == (4, 3)
    pda.press("enter")
    lose(pda)
    assert (value(pda, "Winner"), value(pda, "Victories")) == ("Computer", [3, 1])
    pda.power_cycle()
    assert ladder(pda) == (3, 3)
    pda.press("enter")
    pda.menu("Quit")
    pda.tap("Yes")
    assert ladder(pda) == (2, 3)
    assert results(pda)["Total"] == 3000


@pytest.mark.parametrize(("level", "loser", "after"), [(1, 0, (1, 0)), (99, 1, (99, 99))])
def test_the_ladder_stops_at_its_ends(level, loser, after):
    pda = boot()
    pda.app.saved.roster.first.computer_level = level
    pda.tap("Vs Computer")
    pda.tap("Start")
    knock_out(pda, loser)
    assert ladder(pda) == after


def test_practice_leaves_the_ladder_alone():
    pda = boot("Vs Computer")
    pda.choose("Match", "Practice")
    pda.choose("Level", 90)
    pda.tap("Start")
    pda.tones()
    pda.wait(1.5)
    assert cells(wells(pda)[1], "#")
    assert pda.tones() == []
    knock_out(pda, 1)
    assert value(pda, "Winner") == "Player 1"
    assert ladder(pda) == (1, 0)


def practice(level, ladder_at=10):
    pda = boot()
    pda.app.saved.roster.first.computer_level = ladder_at
    pda.tap("Vs Computer")
    pda.choose("Match", "Practice")
    pda.choose("Level", level)
    pda.tap("Start")
    return pda


@pytest.mark.parametrize("by", ["tap", "menu"])
def test_a_practice_win_above_the_ladder_offers_to_move_it(by):
    pda = practice(40)
    knock_out(pda, 1)
    pda.power_cycle()
    assert (value(pda, "Status"), value(pda, "Victories")) == ("You win", [1, 0])
    getattr(pda, by)("Move Ladder")
    assert "Move Ladder" not in labels(pda)
    assert ladder(pda) == (40, 0)
    pda.tap("Again")
    knock_out(pda, 1)
    assert ladder(pda) == (41, 40)


@pytest.mark.parametrize(("level", "out"), [(9, [1]), (10, [1]), (40, [0]), (40, [0, 1]), (40, [])])
def test_no_other_practice_match_offers_that(level, out):
    pda = practice(level)
    knock_out(pda, *out)
    assert "Move Ladder" not in labels(pda)


@pytest.mark.parametrize(
    "taps", [["Two Players"], ["Party", "Add Player"], ["Party", "Add Player", "Add Computer"]]
)
def test_both_people_see_their_own_lines(taps):
    pda = begin(*taps)
    attack(pda, 1)
    attack(pda, 4, "period", seat=1)
    assert (value(pda, "Lines"), value(pda, "Lines 2")) == (1, 4)


def test_both_people_in_a_party_see_their_own_level():
    pda = begin("Party", "Add Player")
    for _clear in range(3):
        attack(pda, 4, "period", seat=1)
    assert (value(pda, "Level"), value(pda, "Level 2")) == (1, 2)


def well_at(pda, label):
    """The position of the well that this node touches."""
    near = pda.node(label).rect.inset(0, -2)
    (position,) = (n for n, well in enumerate(pda.nodes("well")) if near.overlaps(well.rect))
    return position


@pytest.mark.parametrize("people", [1, 2])
@pytest.mark.parametrize("count", range(3, 7))
def test_in_a_party_the_victories_and_the_target_stand_at_their_wells(people, count):
    pda = begin("Party", *["Add Player"] * (people - 1), *["Add Computer"] * (count - people))
    assert well_at(pda, "Target") == 1
    if people == 2:
        assert well_at(pda, "Target 2") == 2
    knock_out(pda, 1)
    assert (well_at(pda, "Target"), value(pda, "Target")) == (2, value(pda, "Name 3"))
    assert "Target 2" not in labels(pda)
    knock_out(pda, 0, *range(3, count))
    wins = ["Wins", *(f"Wins {n}" for n in range(2, count + 1))]
    assert [well_at(pda, label) for label in wins] == list(range(count))
    assert [value(pda, label) for label in wins] == [0, 0, 1, 0, 0, 0][:count]
    assert (value(pda, "Status"), pda.nodes("target")) == ("You lose", [])


@pytest.mark.parametrize("taps", [["Two Players"], ["Party", "Add Player", *["Add Computer"] * 4]])
def test_large_figures_fit(taps):
    pda = begin(*taps)
    game = pda.app.play.game
    game.victories[:] = [123] * len(game.victories)
    for seat in game.match.seats:
        seat.tally.lines = 888
    pda.press("left")
    assert pda.layout_problems() == []


def test_gremlins_take_up_the_offer_to_move_the_ladder():
    def moves_it(seed):
        pda = practice(40)
        knock_out(pda, 1)
        profile = pda.app.saved.roster.first
        return any(profile.computer_level == 40 for _ in play_at_random(pda, "tetris", seed, 8))

    assert any(map(moves_it, range(40)))


def test_a_party_has_two_to_six_seats():
    pda = boot("Party")
    assert (seats(pda), pda.node("Start").enabled) == (["Player 1"], False)
    for label in ("Add Computer", "Add Player", *["Add Computer"] * 3):
        pda.tap(label)
    assert seats(pda) == ["Player 1", "Player 2", *(f"Computer {n}" for n in range(1, 5))]
    assert not pda.node("Add Computer").enabled
    pda.choose("Level of Computer 2", 7)
    pda.tap("Remove Computer 1")
    pda.tap("Remove Player 2")
    pda.power_cycle()
    assert [node.value for node in pda.nodes("seat")] == ["here", 7, 1, 1]


def test_party_garbage_goes_to_the_next_living_player_and_the_last_one_wins():
    pda = begin("Party", "Add Player", "Add Computer")
    knock_out(pda, 2)
    attack(pda, 4, "period", seat=1)
    assert value(pda, "Garbage") == 3
    lose(pda)
    assert (value(pda, "Winner"), value(pda, "Victories")) == ("Player 2", [0, 1, 0])


def test_a_party_goes_on_without_a_player_who_is_out():
    pda = begin("Party", "Add Computer", "Add Computer")
    fill_well(pda)
    pda.wait(1)
    assert (value(pda, "Status"), is_over(pda)) == ("Player 1 is out", False)


@pytest.mark.parametrize("people", [1, 2])
@pytest.mark.parametrize("count", range(2, 7))
def test_every_mix_of_players_fits_the_screen(people, count):
    pda = begin("Party", *["Add Player"] * (people - 1), *["Add Computer"] * (count - people))
    assert [len(rows) for rows in wells(pda)] == [20] * count
    assert pda.nodes("well")[0].rect == seating(people, count).places[0].well.rect
    for step in (lambda: None, pda.blur, lambda: (resume(pda), knock_out(pda, *range(1, count)))):
        step()
        assert pda.layout_problems() == []
        assert len(set(labels(pda))) == len(labels(pda))


KEYS = "left", "right", "up", "space", "a", "w", "period"
STEPS = st.lists(
    st.tuples(st.sampled_from([*KEYS, "attack"]), st.integers(0, 30)), min_size=5, max_size=12
)


def perform(pda, steps):
    for step, ticks in steps:
        if is_over(pda):
            return
        attack(pda, 3) if step == "attack" else pda.press(step)
        pda.wait(ticks * TICK)


@pytest.mark.parametrize(
    "taps", [["Two Players"], ["Vs Computer"], ["Party", "Add Player", *["Add Computer"] * 2]]
)
@soak(3)
@given(seed=st.integers(0, 999), level=st.integers(60, 99), before=STEPS, after=STEPS)
def test_a_power_cycle_at_any_tick_changes_no_match(taps, seed, level, before, after):
    steady, cycled = boot(seed=seed), boot(seed=seed)
    for pda in (steady, cycled):
        pda.app.saved.roster.first.computer_level = level
        for label in (*taps, "Start"):
            pda.tap(label)
        perform(pda, before)
    cycled.power_cycle()
    if not is_over(cycled):
        cycled.wait(5)
        resume(cycled)
    for step in after:
        perform(steady, [step])
        perform(cycled, [step])
        one, other = (to_builtins(pda.app.saved, enc_hook=dict) for pda in (cycled, steady))
        assert one == other
    assert wells(cycled) == wells(steady)


def test_each_person_keeps_their_own_options():
    pda = boot()
    set_options(pda, "Play", {"Show next stone": False})
    pda.tap("Two Players")
    pda.tap("Start")
    assert [node.label for node in pda.nodes("next")] == ["Next 2"]


def test_each_of_two_players_reaches_their_own_keys_from_the_match():
    pda = begin("Two Players")
    for item, name, key in (
        ("Options", "Player 1", "j"),
        ("Second Player's Options", "Player 2", "k"),
    ):
        pda.menu(item)
        assert value(pda, "Profile") == name
        pda.choose("Page", "Keys")
        pda.tap("Move left")
        pda.press(key)
        pda.tap("Done")
    resume(pda)
    before = columns(pda)
    pda.press("j")
    pda.press("k")
    assert columns(pda) == [x - 1 for x in before]


def test_hurry_brings_the_same_result_in_a_tenth_of_the_time():
    def seconds_and_winner(*taps):
        pda = begin("Party", "Add Computer", "Add Computer")
        assert "Hurry" not in labels(pda)
        pda.app.play.match.receive_garbage(1, [0b0101010101] * 12)  # So that the end is near.
        fill_well(pda)
        for label in taps:
            pda.tap(label)
        seconds = next(n for n in range(1, 900) if pda.wait(1) or is_over(pda))
        return seconds, value(pda, "Winner")

    slow, winner = seconds_and_winner()
    assert slow > 10
    assert seconds_and_winner("Hurry") == (math.ceil(slow / 10), winner)
