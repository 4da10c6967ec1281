"""A party outlasts a device that is locked, switched off, cut off or reloaded."""

import pytest

from device.testing import Network
from tests.apps.tetris.network_ui_helpers import fill_well, run, run_until, seats, start, wells
from tests.apps.tetris.ui_helpers import is_over, labels, text, value
from tests.soaking import scaled
from tools.benchmarks.network import play
from tools.benchmarks.parties import gather

each_role = pytest.mark.parametrize("absent", [0, 1], ids=["host", "guest"])


@pytest.fixture
def network():
    return Network()


def match(network, size=2):
    phones = gather(network, seed=1, computers=[0] * size)
    start(*phones)
    for phone in phones:
        phone.press("left")
    run(phones, 5)
    return phones


def until_playing(phones):
    run_until(phones, lambda: all("Drop" in labels(p) and p.node("Drop").enabled for p in phones))


@pytest.mark.parametrize("seed", range(1, 1 + scaled(3)))
def test_no_two_devices_ever_name_different_winners_and_all_keep_their_seats(seed):
    outcome = play(seed)
    assert outcome.absences
    assert len(set().union(*outcome.winners)) <= 1
    assert min(outcome.seats) == max(outcome.seats) >= len(outcome.seats)
    if "killed" not in outcome.absences:  # A host that has forgotten a move calls the match off.
        assert all(outcome.winners)


@each_role
def test_two_minutes_away_and_a_reload_cost_neither_the_seat_nor_the_tally(network, absent):
    phones = match(network)
    away, other = phones[absent], phones[1 - absent]
    fill_well(other)
    run_until(phones, lambda: all(map(is_over, phones)))
    run(phones, 61)
    start(*phones)
    away.press("space")
    settled = wells(away)[0]
    away.press("power")
    other.wait(5)
    standing = wells_of(other)
    other.wait(114)
    assert f"Waiting for Player 1 {'AB'[absent]}" in text(other)
    assert (value(other, "Time left"), wells_of(other)) == ("0:08", standing)
    away.power_cycle()
    until_playing(phones)
    assert wells(away)[0][-4:] == settled[-4:] == wells(other)[1][-4:]
    assert (value(away, "Victories"), value(other, "Victories")) == ([1, 0], [0, 1])


def wells_of(phone):
    return [seat.board.picture() for seat in phone.runtime.machine.session.app.play.match.seats]


@each_role
def test_a_well_that_stood_still_must_make_up_its_time_to_win(network, absent):
    phones = match(network)
    away, other = phones[absent], phones[1 - absent]
    other.wait(3)
    fill_well(other)
    run(phones, 30)
    assert not any(map(is_over, phones))
    assert value(away, "Status") == "Hold out for 2 s"
    fill_well(away)
    run_until(phones, lambda: all(map(is_over, phones)))
    assert value(away, "Winner") == value(other, "Winner") == value(other, "Name")


@pytest.mark.parametrize("size", [2, 3])
def test_a_host_that_is_cut_off_for_good_wins_nothing(network, size):
    host, *_guests = match(network, size)
    network.cut(host)
    host.wait(128)
    assert seats(host) == ["Player 1"]
    assert host.runtime.machine.session.app.saved.roster.first.results.games == 0


def test_a_guest_is_told_of_a_host_that_is_cut_off_for_good(network):
    host, guest = match(network)
    network.cut(host)
    guest.wait(128)
    assert text(guest) == "The host could not be reached for two minutes, so the party is over."


def test_the_others_go_on_without_a_guest_who_is_then_told_so(network):
    host, absent, stayer = match(network, 3)
    run([host, stayer], 250)
    assert "Waiting for Player 1 B" in text(stayer)
    host.tap("Go On")
    host.tap("Yes")
    until_playing([host, stayer])
    fill_well(host)
    run_until([host, absent, stayer], lambda: is_over(stayer) and "OK" in labels(absent))
    assert value(host, "Winner") == value(stayer, "Winner") == "Player 1 C"
    assert text(absent) == "The party has gone on without you, or is over."


def test_nobody_waits_for_a_guest_who_is_out_and_it_learns_the_result_later(network):
    phones = host, out, stayer = match(network, 3)
    fill_well(out)
    run([host, stayer], 300)
    fill_well(host)
    run_until([host, stayer], lambda: is_over(host))
    assert not host.node("Again").enabled
    run_until(phones, lambda: is_over(out) and host.node("Again").enabled)
    assert value(out, "Winner") == "Player 1 C"


def test_a_guest_whose_party_ends_on_the_result_is_promised_no_rematch(network):
    phones = _host, guest = match(network)
    fill_well(guest)
    run_until(phones, lambda: all(map(is_over, phones)))

    def card():
        return " ".join(speech[0] for _node, speech in guest.runtime.spoken_nodes())

    assert "rematch" in card()
    guest.wait(5)
    assert "Player 1 A is away" in card()
    guest.wait(123)
    assert "The connection is lost" in card()
    assert ("rematch" in card(), value(guest, "Winner")) == (False, "Player 1 A")


def test_wells_that_fill_in_the_same_tick_of_play_draw_however_slow_the_network(network):
    phones = host, guest = match(network)
    ticks = [phone.runtime.machine.session.app.play.match.ticks for phone in phones]
    network.delay(0.3)
    for phone, played in zip(phones, ticks, strict=True):
        phone.wait((max(ticks) - played) / 60)
        fill_well(phone)
    run_until(phones, lambda: all(map(is_over, phones)))
    assert value(host, "Winner") == value(guest, "Winner") == ""
