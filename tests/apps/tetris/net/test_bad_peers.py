"""Whatever a peer sends, the worst outcome is that this peer is dropped."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.tetris.net import Dropped, Guest, Player, Reason, Stage
from apps.tetris.net import messages as m
from apps.tetris.net.connection import HEADER, LONGEST_BURST, LONGEST_MESSAGE, SILENCE_TICKS
from apps.tetris.rules import HEIGHT, Piece
from tests.apps.tetris.net.fake_network import (
    BO,
    ROW,
    FakePeer,
    RecordingLink,
    assert_drawable,
    attack,
    guest_of_fake_host,
    host_with_fake_guests,
    meters,
    names,
    open_host,
    picture,
)

PEOPLE = (Player("Ann", False), Player("Bo", False, 1))
MALFORMED = [
    b"",
    b"\xff\xfe",
    b'{"type":"\xff"}',
    b'{"type":"ping","x":' + b"[" * 2000,
    b'{"type":"out","number":1,"seats":[' + b"9" * 1500 + b"]}",
    {"type": "novelty"},
    m.Hello(m.VERSION),
    m.Out(1, ()),
    m.Out(1, (5,)),
    m.Out(2, (1,)),
]
BAD_PICTURES = [
    {"rows": ["." * 10] * (HEIGHT - 1)},
    {"rows": ["." * 10 + "\n"] * HEIGHT},
    {"rows": ["?" * 10] * HEIGHT},
    {"rows": ["#" * 10] * HEIGHT, "falling": Piece("O")},
    {"falling": Piece("I", -1, 3)},
    {"falling": Piece("I", 0, 10**30)},
    {"falling": Piece("I", 3, 3, 4)},
    {"upcoming": "X"},
    {"garbage": [ROW] * (HEIGHT + 1)},
    {"garbage": [0]},
    {"lines": -1},
    {"lines": 10**40},
]
FROM_BAD_GUESTS = [
    *MALFORMED,
    *(picture(1, **changes) for changes in BAD_PICTURES),
    picture(0),
    picture(2),
    m.Attack(1, 0, (ROW,)),
    m.Attack(1, 1, (ROW,) * 4),
    m.Attack(1, 1, (1023,)),
    m.Taken(1, 1),
    m.Out(1, (1, 2)),
    m.End(1, 1),
    m.Start(2, 1, False),
    m.Join("", PEOPLE),
]
FROM_BAD_HOSTS = [
    *MALFORMED,
    *(picture(0, **changes) for changes in BAD_PICTURES),
    picture(1),
    picture(2),
    m.Garbage(1, 0, (ROW,)),
    m.End(1, 2),
    m.Start(2, 1, False),
    m.Lineup(PEOPLE[:1]),
    m.Gone(7, Reason.LEFT),
    {"type": "gone", "device": 0, "reason": "wrong code"},
]

WELL_FORMED = [
    *(picture(seat, falling=Piece("T", 3, 3)) for seat in range(3)),
    *(kind(1, seat, (ROW,)) for kind in (m.Attack, m.Garbage) for seat in (0, 1)),
    m.Taken(1, 1),
    m.Out(1, (1,)),
    m.End(1, 0),
    m.Start(2, 1, True),
    m.Lineup((*PEOPLE, Player("Cy", True, 2))),
    m.Gone(2, Reason.LEFT),
    m.Bye(Reason.REMOVED),
    m.Ping(),
]
_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 6) | st.integers() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=4,
)


@st.composite
def _altered(draw):
    fields = msgspec.to_builtins(draw(st.sampled_from(WELL_FORMED)))
    return fields | {draw(st.sampled_from(sorted(fields))): draw(_values)}


conversations = st.lists(st.sampled_from(WELL_FORMED) | _altered() | st.binary(), max_size=6)
piece_sizes = st.integers(1, 600)


def speak_in_pieces(fake_peer, messages, size):
    stream, party = b"".join(map(fake_peer.framed, messages)), fake_peer.party
    for start in range(0, len(stream), size):
        fake_peer.write(stream[start : start + size])
        if start % 16 == 0:
            party.relay(party.match.tick())
            party.advance(1)
    assert_drawable(party)


@pytest.mark.parametrize("message", FROM_BAD_GUESTS, ids=range(len(FROM_BAD_GUESTS)))
def test_a_guest_that_breaks_the_protocol_is_dropped_alone(message):
    host, bad, good = host_with_fake_guests()
    bad.send(message)
    assert (bad.disconnect_reason, good.disconnect_reason) == (Reason.BROKE_PROTOCOL, None)
    assert host.take_events()[-1] == Dropped(("Bo A",), Reason.BROKE_PROTOCOL)
    assert [seat.alive for seat in host.match.seats] == [True, False, True]


@pytest.mark.parametrize("message", FROM_BAD_HOSTS, ids=range(len(FROM_BAD_HOSTS)))
def test_a_host_that_breaks_the_protocol_is_left(message):
    guest, bad = guest_of_fake_host()
    bad.send(message)
    assert (guest.reason, bad.link.closed) == (Reason.BAD_HOST, True)


@given(conversations, piece_sizes)
def test_nothing_from_a_guest_harms_the_others(messages, size):
    host, bad, good = host_with_fake_guests()
    speak_in_pieces(bad, messages, size)
    assert (host.stage, good.disconnect_reason) == (Stage.PLAYING, None)
    assert host.match.seats[0].alive
    assert host.match.seats[2].alive


@given(conversations, piece_sizes)
def test_nothing_from_a_host_does_more_than_close_the_party(messages, size):
    guest, bad = guest_of_fake_host()
    speak_in_pieces(bad, messages, size)
    assert bad.link.closed == (guest.stage is Stage.CLOSED)


@given(st.binary(min_size=1))
def test_noise_from_a_peer_that_has_not_joined_gets_no_seat(noise):
    host, link = open_host()
    FakePeer(host, link, 1).write(noise)
    host.advance(SILENCE_TICKS)
    assert (link.dropped, names(host), host.take_events()) == ([1], ["Ann"], [])


def test_a_message_may_come_byte_by_byte():
    host, guest, _other = host_with_fake_guests()
    speak_in_pieces(guest, [picture(1, lines=7), m.Ping()], size=1)
    assert (host.match.seats[1].tally.lines, guest.disconnect_reason) == (7, None)


def test_a_repeated_frame_does_not_double_its_garbage():
    host, _other, guest = host_with_fake_guests()
    guest.write(guest.framed(m.Attack(1, 2, (ROW,))) * 2)
    assert (meters(host)[0], guest.disconnect_reason) == (1, Reason.BROKE_PROTOCOL)


def test_an_oversized_message_is_refused_at_its_header():
    _host, guest, _other = host_with_fake_guests()
    guest.write(HEADER.pack(LONGEST_MESSAGE + 1, guest.serial))
    assert guest.disconnect_reason is Reason.BROKE_PROTOCOL


def test_bytes_that_complete_no_message_count_as_silence():
    host, guest, _other = host_with_fake_guests()
    for byte in guest.framed(picture(1))[:10]:
        guest.write(bytes([byte]))
        host.advance(SILENCE_TICKS // 10)
    assert guest.disconnect_reason is Reason.SILENT


def test_a_burst_is_accepted_but_a_flood_is_not():
    host, guest, _other = host_with_fake_guests()
    host.advance(1)
    guest.send(*[m.Ping()] * LONGEST_BURST)
    assert guest.disconnect_reason is None
    guest.send(m.Ping())
    assert guest.disconnect_reason is Reason.BROKE_PROTOCOL


def test_a_flood_is_not_passed_on():
    host, guest, other = host_with_fake_guests()
    other.received.clear()
    guest.send(*(picture(1, lines=n) for n in range(500)), *[m.Attack(1, 1, (ROW,))] * 200)
    host.advance(1)
    assert (
        len(other.received) == HEIGHT + 2
    )  # a meter of garbage, and one picture of each other well


def test_a_guest_that_talks_but_never_reads_is_dropped():
    host, deaf, other = host_with_fake_guests()
    attack(host, 0)
    for _ in range(SILENCE_TICKS):
        deaf.send(m.Ping())
        other.send(m.Ping())
        host.relay(host.match.tick())
        host.advance(1)
    assert (deaf.disconnect_reason, other.disconnect_reason) == (Reason.SILENT, None)
    assert m.Garbage(1, 2, (ROW,)) in other.received


@pytest.mark.parametrize("people", [0, 3])
def test_a_guest_must_bring_one_or_two_people(people):
    host, link = open_host()
    players = [Player("Bo", False)] * people + [Player("Computer 1", True)]
    fake_peer = FakePeer(host, link, 1)
    fake_peer.send(m.Hello(m.VERSION), {"type": "join", "code": host.code, "players": players})
    assert fake_peer.disconnect_reason is Reason.BROKE_PROTOCOL


def test_hostile_names_are_made_safe_on_both_sides():
    host, link = open_host()
    FakePeer(host, link, 1).request_join(host.code, "\x00Bo\n\u202e" + "W" * 20)
    assert names(host) == ["Ann", "?Bo ?WWWWWWW"]
    guest = Guest(link, [BO], "there", "code")
    FakePeer(guest, link, 2).send(m.Welcome(1, (Player("Bo\n", False), PEOPLE[1])))
    assert names(guest) == ["Bo", "Bo 2"]


def test_a_guest_does_not_start_a_match_alone():
    link = RecordingLink()
    guest = Guest(link, [BO], "there", "code")
    FakePeer(guest, link, 1).send(m.Welcome(1, PEOPLE[1:]), m.Start(1, 1, False))
    assert guest.reason is Reason.BAD_HOST
