"""Every device gets the same messages in the same order, whatever happens to it meanwhile."""

from datetime import timedelta

import pytest

from device import Random
from device.kit.lobby.host import LOG_SIZE
from device.system.boot_state import BootState
from tests.kit.lobby.chat import alert, labels, seats
from tests.soaking import scaled


def crash(pda):
    """Starts again from what is stored, with no chance to save first."""
    runtime = pda.runtime
    entropy = runtime.machine.environment.fork_random().state
    runtime.start(BootState(runtime.ports.store.read(), entropy, runtime.now))


def heard(pda):
    return list(pda.app.saved.heard)


@pytest.mark.parametrize("seed", range(scaled(3)))
def test_drops_and_returns_neither_lose_nor_repeat_nor_reorder_a_message(room, network, seed):
    random, devices = Random.seeded(seed), room.match(3)
    host, said, ever_heard = devices[0], [0, 0, 0], []
    network.wait(1)  # A guest has then saved that it was let in.
    crashing = devices if seed % 3 == 0 else devices[1:]
    for _turn in range(60):
        seat = random.below(3)
        pda = devices[seat]
        match random.below(12):
            case 0:
                network.cut(pda)
            case 1 | 2:
                network.mend()
            case 3:
                pda.power_cycle()
            case 4:
                crash(random.choice(crashing))
            case 5:
                pda.wait(5)
            case _ if "Say" in labels(pda):
                pda.tap("Say")
                said[seat] += 1
        network.delay(random.below(3) / 10)
        network.wait(random.choice([0, 0.05, 0.3, 1]))
        ever_heard += (heard(pda) for pda in devices[1:])
    network.mend()
    network.wait(14)
    (stage,) = {pda.app.lobby.stage for pda in devices}
    assert [len(pda.app.lobby.names) for pda in devices] == [3, 3, 3]
    if stage == "lobby":
        assert host in crashing
    else:
        log = heard(host)
        assert [heard(pda) for pda in devices] == [log] * 3
        assert all(log[: len(earlier)] == earlier for earlier in ever_heard)
        assert [sum(one == seat for one, _n in log) for seat in range(3)] == said
        assert len(set(log)) == len(log) > 0


def test_a_host_that_forgot_the_winning_move_names_no_other_winner(room, network):
    host, guest = room.match()
    network.wait(1)
    guest.app.lobby.send(guest.app.word(1, "win"))
    network.wait(0.1)
    crash(host)
    host.app.lobby.send(host.app.word(2, "win"))
    network.wait(3)
    assert (guest.app.lobby.winner, host.app.lobby.winner) == (1, None)
    assert host.node("Status").value == "Match called off"
    host.tap("Start")
    network.wait(0.1)
    assert guest.app.lobby.stage == "playing"


def test_a_restarted_host_cannot_go_on_without_a_guest_who_may_know_more(room, network):
    host, absent, present = room.match(3)
    host.power_cycle()
    network.cut(absent)
    network.wait(2)
    host.tap("Go On")
    host.tap("Yes")
    network.wait(0.1)
    assert seats(host) == seats(present) == ["Player A", "Player B"]


def test_a_guest_that_has_missed_more_than_the_log_holds_keeps_its_seat(room, network):
    host, guest = room.match()
    network.cut(guest)
    for n in range(LOG_SIZE // 2000 + 2):
        host.app.lobby.send(host.app.word(n, "x" * 2000))
    guest.power_cycle()
    network.mend()
    network.wait(3)
    assert guest.node("Status").value == "Match called off"
    assert len(seats(host)) == 2


def test_shared_messages_reach_the_others_before_what_is_sent_after_them(room, network):
    host, guest, other = room.match(3)
    for n in range(100):
        guest.app.lobby.share(guest.app.word(n))
    guest.app.lobby.send(guest.app.word(100))
    network.wait(0.1)
    assert (heard(guest), heard(other)) == ([(1, 100)], [(1, 99), (1, 100)])
    assert heard(host)[-2:] == heard(other)


def test_an_authors_mistakes_are_named_where_they_are_made(room):
    host, _guest = room.match()
    lobby, word = host.app.lobby, host.app.word
    for mistake, error, words in [
        (lambda: lobby.send(host.app.saved), TypeError, "add Saved to the app's `messages`"),
        (lambda: lobby.send(word(-1)), ValueError, "Word cannot be sent.*>= 0"),
        (lambda: lobby.send(word(1, "é" * 1024)), ValueError, "more than 2048 bytes"),
        (lambda: lobby.send(word(1), seat=1), ValueError, "not one of this device's"),
        (lambda: lobby.finish(0), RuntimeError, "call it in on_message"),
    ]:
        with pytest.raises(error, match=words):
            mistake()


@pytest.mark.parametrize("who", [0, 1])
def test_a_party_is_not_resumed_the_next_day(room, who):
    pda = room.match()[who]
    pda.launch("prefs")
    pda.set_clock(pda.runtime.now + timedelta(days=1))
    pda.launch("tiny")
    pda.wait(1)
    assert ("Host" in labels(pda), pda.runtime.ports.link.is_active) == (True, False)


def test_a_guest_who_leaves_ends_the_match_and_a_host_who_leaves_the_party(room, network):
    host, leaver, stayer = room.match(3)
    for label in "Leave", "Yes":
        leaver.tap(label)
    network.wait(0.1)
    assert host.node("Status").value == stayer.node("Status").value == "Player B has left"
    assert "Start" in labels(stayer)
    host.tap("Leave")
    network.wait(0.1)
    assert alert(stayer) == "The host has left, so the party is over."
