"""What the link does about a relay that falls silent or behind, on a stand-in for its socket."""

from unittest.mock import Mock

import pytest

from device import Connected, Disconnected, LinkFailed
from device.runtime.relay import messages as m
from device.runtime.relay.link import MOST_UNSENT, RelayLink, WebSocket
from device.system.effects import Listen, Send

LOST = [LinkFailed("no network"), Disconnected(7)]


@pytest.fixture
def clock():
    return Mock(return_value=0.0)


@pytest.fixture
def socket():
    return Mock(WebSocket, **{"unsent.return_value": 0, "receive.return_value": None})


@pytest.fixture
def link(socket, clock):
    link = RelayLink(lambda: socket, clock, Mock())
    link.carry_out(Listen(0))
    socket.receive.side_effect = [m.encode([m.Called(7, "alias")]), None]
    assert list(link.poll()) == [Connected(7, "alias")]
    socket.receive.side_effect = None
    return link


def test_eight_seconds_of_silence_end_the_link(link, clock):
    for clock.return_value in range(9):
        assert list(link.poll()) == []
    clock.return_value = 9
    assert (list(link.poll()), link.is_active) == (LOST, False)


def test_the_devices_own_sleep_is_not_the_relays_silence(link, clock):
    clock.return_value = 3600
    assert list(link.poll()) == []


def test_a_backlog_ends_the_link(link, socket):
    socket.unsent.return_value = MOST_UNSENT + 1
    link.carry_out(Send(7, b"more"))
    assert list(link.poll()) == LOST


def test_a_malformed_frame_ends_the_link(link, socket):
    socket.receive.return_value = b"\xc1"
    assert list(link.poll()) == LOST
