from copy import deepcopy
from functools import partial

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.grouper.rules import (
    Difficulty,
    Ended,
    Game,
    Grouped,
    HandyAction,
    Hinted,
    Mismatched,
    Phase,
    Toggled,
    Undone,
    deal,
    handy_action,
    hint,
    put_away,
    tap,
    undo,
)
from apps.grouper.rules.dealer import cards_on
from device import Random
from tests.apps.grouper.rules.game_builders import finished, take


@pytest.fixture
def game():
    """A grid whose only group is in places 0, 1 and 2."""
    return Game(Difficulty.THIRD_GRADE, 1, True, grid=[0, 1, 2, 3, 9, 13], deck=[6, 7, 8], score=10)


def follow_hints(game):
    for _ in range(3):
        (hinted,) = hint(game)
        assert not hinted.leads_nowhere
        events = tap(game, hinted.place)
    return events


def test_a_second_tap_deselects(game):
    assert tap(game, 4) == [Toggled(4, selected=True)]
    assert tap(game, 4) == [Toggled(4, selected=False)]
    assert game.selection == []


def test_a_mismatch_stays_selected_and_a_fourth_card_replaces_the_third(game):
    assert take(game, [0, 1, 3]) == [Mismatched()]
    assert handy_action(game) is HandyAction.BUT_WHY
    assert hint(game) == []
    assert tap(game, 4) == [Mismatched()]
    assert (game.selection, game.score) == ([0, 1, 4], 10)
    assert tap(game, 2) == [Grouped((0, 1, 2), (0, 1, 2))]
    assert (game.grid, game.selection, game.score) == ([6, 7, 8, 3, 9, 13], [], 15)


@pytest.mark.parametrize("place", [-1, 5, 6])
def test_a_tap_on_no_card_does_nothing(game, place):
    game.grid[5] = None
    assert tap(game, place) == []
    assert game.selection == []


def test_every_hint_is_charged_and_the_score_stops_at_zero(game):
    game.score = 5
    scores = []
    for _ in range(3):
        hint(game)
        scores.append(game.score)
    take(game, [0, 1, 2])
    assert [*scores, game.score] == [3, 1, 0, 5]


@pytest.mark.parametrize("difficulty", Difficulty)
def test_following_three_hints_takes_a_group(difficulty):
    game = deal(difficulty, 11)
    while game.phase is Phase.PLAYING:
        assert isinstance(follow_hints(game)[0], Grouped)


def test_three_hints_reveal_a_group_even_unfollowed(game):
    assert [hint(game)[0].place for _ in range(4)] == [0, 1, 2, 0]


def test_a_hint_continues_any_pair_that_can_become_a_group():
    for first, second, third in deal(Difficulty.GENIUS, 3).groups():
        game = deal(Difficulty.GENIUS, 3)
        take(game, [third, first])
        assert hint(game) == [Hinted(game.grid.index(second), leads_nowhere=False)]


def test_a_hint_leaves_a_selection_that_leads_nowhere(game):
    take(game, [0, 9])
    assert hint(game) == [Hinted(1, leads_nowhere=True)]


def test_once_the_deck_is_empty_hints_win_whenever_that_is_possible():
    def winnable(game):
        for group in game.groups():
            take(after := deepcopy(game), group)
            if winnable(after):
                return True
        return game.phase is Phase.WON

    traps = 0
    for number in range(1, 200):
        game, random = deal(Difficulty.THINKER, number), Random(number)
        while game.deck and game.groups():
            take(game, random.choice(game.groups()))
        possible, careless = winnable(game), deepcopy(game)
        while careless.groups():
            take(careless, careless.groups()[0])
        while game.groups():
            follow_hints(game)
        assert (game.phase is Phase.WON) == possible
        traps += possible and careless.phase is Phase.STUCK
    assert traps


def test_undo_goes_back_to_the_first_deal_and_refunds_nothing():
    game = deal(Difficulty.THINKER, 1)
    layouts = []
    while game.deck:
        layouts.append((list(game.grid), list(game.deck)))
        take(game, game.groups()[0])
    for layout in reversed(layouts):
        score = game.score
        assert undo(game) == [Undone()]
        assert (game.grid, game.deck, game.score) == (*layout, max(0, score - 7))
    assert undo(game) == []


def test_a_win_earns_its_bonus_and_is_final():
    game, events = finished(Phase.WON)
    assert events[-1] == Ended(won=True)
    assert undo(game) == []
    assert game.score == 9 * 5 + 15
    assert handy_action(game) is handy_action(None) is HandyAction.DEAL


def test_a_stuck_game_can_be_undone_until_it_is_put_away():
    game, events = finished(Phase.STUCK)
    score = game.score
    assert events[-1] == Ended(won=False)
    assert handy_action(game) is HandyAction.PUT_AWAY
    undo(other := deepcopy(game))
    assert (other.phase, other.reopened) == (Phase.PLAYING, True)
    put_away(game)
    assert undo(game) == []
    assert (cards_on(game.grid), game.score, handy_action(game)) == ([], score, HandyAction.DEAL)


def test_time_runs_only_while_cards_are_visible():
    game, _ = finished(Phase.STUCK)
    game.pass_time(40)
    put_away(game)
    game.pass_time(5)
    assert game.ticks == 40


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(Difficulty), st.integers(1, 99999), st.integers(0, 2**32))
def test_any_play_keeps_every_card_and_survives_saving(difficulty, number, seed):
    game, random = deal(difficulty, number), Random(seed)
    for _ in range(40):
        if game.groups() and random.below(2):
            moves = [partial(tap, place=place) for place in game.selection]
            moves += [partial(tap, place=game.grid.index(c)) for c in random.choice(game.groups())]
        else:
            moves = [random.choice([partial(tap, place=random.below(15)), hint, undo])]
        restored = msgspec.json.decode(msgspec.json.encode(game), type=Game)
        for move in moves:
            assert move(restored) == move(game)
        assert restored == game
        cards = cards_on(game.grid) + game.deck
        assert len(set(cards)) == len(cards) == difficulty.deck_size - 3 * len(game.history)
        assert bool(game.groups()) == (game.phase is Phase.PLAYING)
        assert game.score >= 0
