import pytest

from apps.tetris.net import CalledOff, Closed, Dropped, Reason, Result, Stage
from apps.tetris.net.connection import SILENCE_TICKS
from apps.tetris.rules import Action, Computer, Ended, GarbageSent, Person, Remote, ToppedOut
from tests.apps.tetris.net.fake_network import (
    ANN,
    BO,
    COMPUTER,
    CY,
    ROW,
    SETTLE_TICKS,
    attack,
    lobby,
    meters,
    names,
    started_match,
    top_out,
)
from tools.benchmarks.network import play

DELAY = 18
ROUND_TRIPS = 4 * DELAY + SETTLE_TICKS


def test_each_device_runs_its_own_seats_with_the_same_stones():
    _network, host, guest = started_match([ANN], [ANN, COMPUTER])
    occupants = [seat.occupant for seat in guest.match.seats]
    assert occupants == [Remote("Ann A"), Person("Ann B"), COMPUTER]
    assert guest.own_seats == {1: ANN, 2: COMPUTER}
    assert host.match.seats[0].board.stones == guest.match.seats[1].board.stones


def test_a_stone_moves_at_once_and_its_picture_follows():
    network, host, guest, other = started_match([ANN], [BO], [CY], delay=DELAY)
    own = guest.match.seats[1]
    guest.relay(guest.match.act(1, Action.HARD_DROP))
    guest.match.receive_garbage(1, [ROW])
    own.tally.lines = 25
    assert any("#" in row for row in own.board.picture())
    assert host.match.seats[1].board.well != own.board.well
    network.run(ROUND_TRIPS)
    for mirror in host.match.seats[1], other.match.seats[1]:
        assert (mirror.board.well, mirror.board.garbage) == (own.board.well, [ROW])
        assert mirror.board.falling.stone == own.board.falling.stone
        assert (mirror.tally.lines, mirror.tally.level) == (25, 3)


def test_garbage_goes_round_the_ring():
    network, *parties = started_match([ANN], [BO], [CY], delay=DELAY)
    for seat, party in enumerate(parties):
        attack(party, seat, (ROW,) * (seat + 1))
    network.run(ROUND_TRIPS)
    assert [meters(party) for party in parties] == [[3, 1, 2]] * 3


def test_garbage_between_seats_of_one_device_is_not_doubled():
    network, host, guest = started_match([ANN], [BO, CY])
    guest.match.receive_garbage(2, [ROW])
    attack(guest, 1)
    network.run(SETTLE_TICKS)
    assert meters(host) == meters(guest) == [0, 0, 1]


@pytest.mark.parametrize("ticks_before", range(0, 3 * DELAY, 5))
@pytest.mark.parametrize("leaves", [False, True])
def test_garbage_reaches_one_meter_whenever_its_target_falls(ticks_before, leaves):
    network, host, sender, target = started_match([ANN], [BO], [CY], delay=DELAY)
    attack(sender, 1)
    network.run(ticks_before)
    target.leave() if leaves else top_out(target, 2)
    network.run(ROUND_TRIPS)
    assert (meters(host)[0], meters(target)[2]) == ((1, 0) if ticks_before < 2 * DELAY else (0, 1))


def test_garbage_skips_a_guest_who_left():
    network, host, leaver, other = started_match([ANN], [ANN], [ANN])
    leaver.leave()
    network.run(SETTLE_TICKS)
    attack(host, 0)
    network.run(SETTLE_TICKS)
    assert meters(other) == [0, 0, 1]
    assert names(other) == ["Ann A", "Ann C"]
    for node in network.nodes[0], network.nodes[2]:
        assert node.party_events[-1] == Dropped(("Ann B",), Reason.LEFT)
        assert node.events == [ToppedOut(1)]
        assert node.party.stage is Stage.PLAYING


def test_the_host_orders_top_outs_that_cross():
    network, host, guest = started_match([ANN], [BO], delay=DELAY)
    top_out(guest, 1)
    network.run(DELAY // 2)
    top_out(host, 0)
    network.run(ROUND_TRIPS)
    assert host.result == guest.result == Result("Bo")
    assert [node.events.count(Ended(1)) for node in network.nodes] == [1, 1]


def test_top_outs_in_one_tick_are_a_draw():
    network, host, guest = started_match([ANN], [BO, CY])
    network.delays = range(DELAY)
    top_out(host, 0)
    top_out(guest, 1)
    top_out(guest, 2)
    network.run(ROUND_TRIPS)
    assert host.result == guest.result == Result(None)


def test_a_rematch_ignores_what_is_still_in_flight_from_the_last():
    network, host, guest = started_match([ANN], [BO], delay=DELAY)
    attack(guest, 1)
    top_out(guest, 1)
    top_out(host, 0)
    network.run(1)
    host.start(seed=2, bag=True)
    network.run(ROUND_TRIPS)
    for party in host, guest:
        assert (party.stage, party.result, party.seed) == (Stage.PLAYING, None, 2)
        assert meters(party) == [0, 0]
        assert all(seat.alive for seat in party.match.seats)
    assert host.match.seats[0].board.stones == guest.match.seats[1].board.stones


def test_a_newcomer_joins_between_matches():
    network, host, guest = started_match([ANN], [BO])
    top_out(guest, 1)
    network.run(SETTLE_TICKS)
    newcomer = network.join(host.code, CY).party
    network.run(SETTLE_TICKS)
    host.start(seed=2)
    network.run(SETTLE_TICKS)
    assert newcomer.own_seats == {2: CY}
    assert len(guest.match.seats) == 3


def test_ten_silent_seconds_disconnect_a_guest_from_its_host():
    network, host, guest = started_match([ANN], [BO])
    guest.match.act(1, Action.LEFT)
    network.run(SETTLE_TICKS)
    network.nodes[1].frozen = True
    network.run(SILENCE_TICKS - 2 * SETTLE_TICKS)
    assert host.stage is Stage.PLAYING
    network.run(3 * SETTLE_TICKS)
    assert network.nodes[0].party_events[-1] == Dropped(("Bo",), Reason.SILENT)
    assert host.result == Result("Ann")
    network.nodes[1].frozen = False
    network.run(1)
    assert network.nodes[1].party_events[-1] == Closed(Reason.SILENT)


@pytest.mark.parametrize("leaves", [False, True])
def test_losing_the_host_ends_the_match_without_a_result(leaves):
    network, host, guest = started_match([ANN], [BO])
    if leaves:
        host.leave()
    network.nodes[0].frozen = True
    network.run(SETTLE_TICKS if leaves else SILENCE_TICKS + SETTLE_TICKS)
    assert network.nodes[1].party_events[-1] == Closed(
        Reason.HOST_LEFT if leaves else Reason.LOST_HOST
    )
    assert (guest.match.over, guest.result) == (True, None)
    assert Ended(None) not in network.nodes[1].events


@pytest.mark.parametrize("goes", ["before the start arrives", "after it", "silently"])
def test_a_match_whose_guests_all_go_before_they_play_is_called_off(goes):
    network, host, *guests = lobby([ANN], [ANN], [BO, COMPUTER], delay=DELAY)
    host.start(seed=1)
    network.run(DELAY + 2 if goes == "after it" else 1)
    for guest, node in zip(guests, network.nodes[1:], strict=True):
        node.frozen = True
        if goes != "silently":
            guest.leave()
    network.run(SILENCE_TICKS + ROUND_TRIPS)
    assert network.nodes[0].party_events[-1] == CalledOff()
    assert (host.stage, host.result, names(host)) == (Stage.LOBBY, None, ["Ann"])


def test_a_match_counts_if_one_opponent_has_played():
    network, host, absent, present = started_match([ANN], [BO], [CY])
    absent.leave()
    present.match.act(2, Action.LEFT)
    network.run(SETTLE_TICKS)
    present.leave()
    network.run(SETTLE_TICKS)
    assert host.result == Result("Ann")


def test_busy_devices_may_take_turns_of_several_seconds():
    expert = Computer("Computer 1", 99)
    network, host, guest = started_match([ANN, expert, expert], [BO, expert, expert])
    for turn in range(4):
        for index, node in enumerate(network.nodes):
            node.frozen = index != turn % 2
        network.run(SILENCE_TICKS * 3 // 4)
    assert len(host.players) == 6
    assert guest.reason is None
    assert any(isinstance(event, GarbageSent) for event in network.nodes[1].events)


@pytest.mark.parametrize("seed", range(1, 5))
def test_every_device_names_the_same_winner_over_a_slow_network(seed):
    results = [node.party.result for node in play(seed, levels=range(1, 10))]
    assert len(results) >= 2
    assert None not in results
    assert len(set(results)) == 1
