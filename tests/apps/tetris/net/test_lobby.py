from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.tetris.net import (
    DEFAULT_PORT,
    Closed,
    Dropped,
    Guest,
    Host,
    Joined,
    Player,
    PortTaken,
    Reason,
    Stage,
)
from apps.tetris.net import messages as m
from apps.tetris.net.connection import SILENCE_TICKS
from apps.tetris.net.host import MOST_PENDING_CLIENTS
from apps.tetris.net.join_gate import LOCKOUT_TICKS, MOST_ADDRESSES, MOST_WRONG_CODES, JoinGate
from apps.tetris.net.players import party_names, with_distinct_names
from apps.tetris.profiles.results import LONGEST_NAME
from apps.tetris.rules import Person
from device import STANDARD, Connected, Disconnected, LinkFailed, Listening
from device.core.events import LinkCause
from tests.apps.tetris.net.fake_network import (
    ANN,
    BO,
    COMPUTER,
    CY,
    SETTLE_TICKS,
    FakePeer,
    RecordingLink,
    lobby,
    names,
    open_host,
    started_match,
)


def request_join(network, code, *occupants, address=None):
    guest = network.join(code, *occupants or [CY], address=address).party
    network.run(SETTLE_TICKS)
    return guest


def test_every_device_shows_the_same_distinct_names():
    network, *parties = lobby([ANN, COMPUTER], [Person("ann"), COMPUTER], [ANN, BO])
    for party in parties:
        assert party.stage is Stage.LOBBY
        assert names(party) == ["Ann A", "Computer 1", "ann B", "Computer 2", "Ann C", "Bo"]
    assert network.nodes[0].party_events == [
        Joined(("ann B", "Computer 2")),
        Joined(("Ann C", "Bo")),
    ]
    assert network.nodes[1].party_events == [Joined(("Ann C", "Bo"))]


@given(st.lists(st.text() | st.text("aA 12\n\u202e\u0301ß", max_size=16), max_size=6))
def test_any_names_become_safe_and_distinct_and_then_stay_as_they_are(typed):
    players = with_distinct_names(Player(name, False) for name in typed)
    assert len({player.name.casefold() for player in players}) == len(typed)
    for name in (player.name for player in players):
        assert 1 <= len(name) <= LONGEST_NAME
        assert name == name.strip()
        assert STANDARD.covers(name)
    assert with_distinct_names(players) == players


@given(st.lists(st.sampled_from(["Ann", "ANN", "Ann A", "Ann B", "Bo", "W" * 12]), max_size=6))
def test_nobody_finds_their_own_name_on_another_seat(own):
    players = party_names([Player(name, False, device) for device, name in enumerate(own)])
    shown = [player.name.casefold() for player in players]
    assert len(set(shown)) == len(own)
    for seat, name in enumerate(own):
        assert name.casefold() not in shown[:seat] + shown[seat + 1 :]


def test_the_code_comes_from_the_entropy():
    assert len({open_host(entropy)[0].code for entropy in range(20)}) == 20


def test_the_code_may_have_any_case_and_stray_spaces():
    network, host = lobby([ANN])
    assert request_join(network, f" {' '.join(host.code.lower())}\t").stage is Stage.LOBBY


@pytest.mark.parametrize("code", ["", "AAAAA", "ß" * 5000, "\ud800"], ids=range(4))
def test_a_wrong_code_is_named(code):
    network, host = lobby([ANN])
    assert request_join(network, code).reason is Reason.WRONG_CODE
    assert names(host) == ["Ann"]


def test_five_wrong_codes_lock_one_address_out_for_a_minute():
    network, host = lobby([ANN])
    for _ in range(MOST_WRONG_CODES):
        assert request_join(network, "A", address="guesser").reason is Reason.WRONG_CODE
    host.advance(LOCKOUT_TICKS - 2 * SETTLE_TICKS)
    assert request_join(network, host.code, address="guesser").reason is Reason.LOCKED_OUT
    assert request_join(network, host.code, address="friend").stage is Stage.LOBBY
    assert request_join(network, host.code, address="guesser").stage is Stage.LOBBY


def test_many_guessing_addresses_neither_exceed_the_limit_nor_lift_a_lock_out():
    gate = JoinGate(entropy=1)
    for address in ["guesser"] * MOST_WRONG_CODES + [str(n) for n in range(2 * MOST_ADDRESSES)]:
        gate.refusal_for("A", address)
    for _ in range(MOST_WRONG_CODES - 1):
        gate.refusal_for("A", "0")
    assert gate.refusal_for(gate.code, "0") is None  # Its first wrong code has been forgotten.
    assert gate.refusal_for(gate.code, "guesser") is Reason.LOCKED_OUT


def test_pending_connections_are_limited_and_cannot_block_another_address():
    host, link = open_host()
    friend = FakePeer(host, link, 1, "friend")
    for peer in range(2, 101):
        FakePeer(host, link, peer, "crowd")
    assert len(link.dropped) == 100 - MOST_PENDING_CLIENTS
    assert friend.request_join(host.code).disconnect_reason is None
    host.advance(SILENCE_TICKS - 1)
    friend.send(m.Ping())
    host.advance(1)
    assert sorted(link.dropped) == list(range(2, 101))


def test_a_device_gets_all_its_seats_or_none():
    network, host, _guest = lobby([ANN, COMPUTER, COMPUTER], [BO, COMPUTER])
    assert request_join(network, host.code, CY, COMPUTER).reason is Reason.LOBBY_FULL
    assert request_join(network, host.code, CY).stage is Stage.LOBBY


def test_the_host_changes_its_players_while_there_is_room():
    network, host, guest = lobby([ANN], [BO, CY, COMPUTER, COMPUTER])
    assert host.set_own_players([ANN, COMPUTER])
    assert not host.set_own_players([ANN, COMPUTER, COMPUTER])
    with pytest.raises(ValueError, match="one or two people"):
        host.set_own_players([COMPUTER])
    network.run(SETTLE_TICKS)
    assert names(guest) == ["Ann", "Computer 1", "Bo", "Cy", "Computer 2", "Computer 3"]


def test_a_host_alone_cannot_start():
    _network, host = lobby([ANN])
    host.start(seed=1)
    assert (host.can_start, host.match) == (False, None)


def test_nobody_joins_in_mid_match():
    network, host, _guest = started_match([ANN], [BO])
    assert request_join(network, host.code).reason is Reason.MATCH_IN_PROGRESS


def test_the_host_removes_a_guest():
    network, host, removed, other = lobby([ANN], [BO], [CY])
    host.remove(removed.device)
    host.remove(removed.device)
    network.run(SETTLE_TICKS)
    assert network.nodes[1].party_events[-1] == Closed(Reason.REMOVED)
    assert network.nodes[2].party_events == [Dropped(("Bo",), Reason.REMOVED)]
    assert names(host) == names(other) == ["Ann", "Cy"]


def test_another_version_is_told_so_whatever_else_it_says():
    host, link = open_host()
    fake_peer = FakePeer(host, link, 1)
    fake_peer.send({"type": "hello", "version": m.VERSION + 1, "new": []}, {"type": "novelty"})
    assert fake_peer.received == [m.Bye(Reason.OTHER_VERSION)]


def test_a_port_in_use_gives_way_to_any_other():
    link = RecordingLink()
    host = Host(link, [ANN])
    host.on_link(LinkFailed("port in use"))
    host.on_link(Listening(("here:50000",), 1))
    assert link.ports == [DEFAULT_PORT, 0]
    assert (host.address, host.port_was_taken) == ("here:50000", True)
    assert host.take_events() == [PortTaken(DEFAULT_PORT)]


@pytest.mark.parametrize("cause", get_args(LinkCause))
def test_each_failure_of_the_link_has_its_reason(cause):
    for party in Host(RecordingLink(), [ANN]), Guest(RecordingLink(), [BO], "there", "code"):
        party.on_link(LinkFailed(cause))
        party.on_link(LinkFailed(cause))
        assert party.take_events() == [Closed(Reason(cause))]
        assert party.wake_in() is None


@pytest.mark.parametrize("events", [[], [Connected(1, "there")]])
def test_a_host_that_never_answers_times_out(events):
    link = RecordingLink()
    guest, waited = Guest(link, [BO], "there", "code"), 0
    for event in events:
        guest.on_link(event)
    while ticks := guest.wake_in():
        guest.advance(ticks)
        waited += ticks
    assert (guest.reason, waited, link.closed) == (Reason.TIMED_OUT, SILENCE_TICKS, True)


def test_a_host_that_closes_without_a_message_counts_as_refusing():
    guest = Guest(RecordingLink(), [BO], "there", "code")
    guest.on_link(Connected(1, "there"))
    guest.on_link(Disconnected(1))
    assert guest.reason is Reason.REFUSED


def test_an_idle_lobby_stays_open():
    network, host, guest = lobby([ANN], [BO])
    network.run(3 * SILENCE_TICKS)
    assert names(host) == names(guest) == ["Ann", "Bo"]
    assert guest.stage is Stage.LOBBY
