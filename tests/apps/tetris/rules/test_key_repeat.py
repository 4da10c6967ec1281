import pytest

from apps.tetris.rules import Action, KeyRepeat

LEFT, RIGHT, DOWN = Action.LEFT, Action.RIGHT, Action.SOFT_DROP


@pytest.fixture
def keys():
    return KeyRepeat(delay=5, interval=2)


def repeats(keys, ticks):
    """The actions of the next ticks, by tick. Checks on the way that each was foretold."""
    found = {}
    for tick in range(1, ticks + 1):
        due = keys.quiet_ticks() == 0
        if actions := keys.tick():
            found[tick] = actions
        assert due == bool(actions)
    return found


def test_a_press_acts_at_once_and_repeats_after_the_delay(keys):
    assert keys.press("left", LEFT) == [LEFT]
    assert keys.quiet_ticks() == 4
    assert repeats(keys, 9) == {5: [LEFT], 7: [LEFT], 9: [LEFT]}


def test_presses_and_releases_within_one_tick_each_move(keys):
    for _ in range(2):
        assert keys.press("left", LEFT) == [LEFT]
        keys.release("left")
    assert repeats(keys, 20) == {}


def test_the_later_of_two_opposite_keys_wins_and_the_earlier_resumes(keys):
    keys.press("left", LEFT)
    repeats(keys, 6)
    assert keys.press("right", RIGHT) == [RIGHT]
    assert repeats(keys, 7) == {5: [RIGHT], 7: [RIGHT]}
    keys.release("right")
    assert repeats(keys, 7) == {5: [LEFT], 7: [LEFT]}


def test_other_keys_do_not_restart_the_repeat_delay(keys):
    keys.press("left", LEFT)
    keys.press("right", RIGHT)
    repeats(keys, 4)
    keys.release("left")
    keys.press("space", Action.HARD_DROP)
    keys.release("space")
    keys.release("never pressed")
    assert repeats(keys, 3) == {1: [RIGHT], 3: [RIGHT]}


def test_two_keys_for_one_action_repeat_as_one_until_both_are_up(keys):
    keys.press("left", LEFT)
    keys.press("button1", LEFT)
    assert repeats(keys, 5) == {5: [LEFT]}
    keys.release("button1")
    assert repeats(keys, 2) == {2: [LEFT]}


@pytest.mark.parametrize("action", [Action.HARD_DROP, Action.ROTATE_LEFT, Action.ROTATE_RIGHT])
def test_turns_and_hard_drops_never_repeat(keys, action):
    assert keys.press("key", action) + keys.press("key", action) == [action]
    assert repeats(keys, 20) == {}


def test_soft_drop_repeats_without_delay_and_after_a_sideways_move():
    keys = KeyRepeat(delay=4, interval=2)
    keys.press("down", DOWN)
    keys.press("left", LEFT)
    assert repeats(keys, 4) == {2: [DOWN], 4: [LEFT, DOWN]}


def test_a_zero_delay_is_refused():
    with pytest.raises(ValueError, match="at least one tick"):
        KeyRepeat(delay=0)
