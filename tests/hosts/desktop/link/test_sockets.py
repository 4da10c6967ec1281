"""Real sockets, on 127.0.0.1 alone and on ports that the tests hold. The resolver is a mock."""

import errno
import socket
import threading
from unittest.mock import Mock

import pytest

from device import Connected, Disconnected, LinkFailed
from device.hosts.desktop.link.addresses import LOOPBACK
from device.hosts.desktop.link.sockets import MOST_PEERS, MOST_UNSENT, Sockets
from device.system.effects import Connect, Listen, Send
from tests.links import next_event
from tools.xvfb import TIMEOUT


def found_at(*ports):
    return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (LOOPBACK, port)) for port in ports]


@pytest.fixture(autouse=True)
def resolver(monkeypatch):
    mock = Mock(side_effect=lambda _host, port, *_kind, **_options: found_at(port))
    monkeypatch.setattr(socket, "getaddrinfo", mock)
    return mock


@pytest.fixture
def server(keep):
    return keep(Sockets(loopback=True))


@pytest.fixture
def client(keep):
    return keep(Sockets(loopback=True))


@pytest.fixture
def port(server):
    (address,) = server.carry_out(Listen(0)).addresses
    return int(address.removeprefix(f"{LOOPBACK}:"))


@pytest.fixture
def dead_port(keep):
    """Held, so that no other program can be behind it, but not listening."""
    holder = keep(socket.socket())
    holder.bind((LOOPBACK, 0))
    return holder.getsockname()[1]


@pytest.fixture
def peers(server, client, port):
    """The server's number for the client, and the client's for the server."""
    client.carry_out(Connect(LOOPBACK, port))
    far = next_event(client)
    return next_event(server).peer, far.peer


def test_a_peer_that_stops_reading_is_lost_without_blocking(server, peers):
    sends = (server.carry_out(Send(peers[0], bytes(MOST_UNSENT))) for _ in range(400))
    assert next(filter(None, sends), None) == Disconnected(peers[0])


def test_callers_past_the_limit_are_turned_away(server, port, keep):
    for _ in range(MOST_PEERS):
        keep(socket.create_connection((LOOPBACK, port)))
        assert next_event(server).host == LOOPBACK
    late = keep(Sockets(loopback=True))
    late.carry_out(Connect(LOOPBACK, port))
    assert [type(next_event(late, server)) for _ in range(2)] == [Connected, Disconnected]


def test_a_computer_that_cannot_listen_has_no_network(server, monkeypatch):
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=OSError(errno.ENETDOWN, "")))
    assert server.carry_out(Listen(0)) == LinkFailed("no network")


def test_a_bad_address_is_named(client, dead_port):
    assert client.carry_out(Connect("den:x", dead_port)) == LinkFailed("bad address")


def test_a_refusal_is_named(client, dead_port):
    client.carry_out(Connect(LOOPBACK, dead_port))
    assert next_event(client) == LinkFailed("refused")
    assert not client.is_active


def test_loopback_sockets_never_look_up_another_host(client, dead_port, resolver):
    client.carry_out(Connect("den.invalid", dead_port))
    assert next_event(client) == LinkFailed("unreachable")
    resolver.assert_not_called()


@pytest.mark.parametrize("error", [socket.gaierror, UnicodeError])
def test_an_unknown_host_is_named(keep, dead_port, resolver, error):
    resolver.side_effect = error
    client = keep(Sockets(loopback=False))
    client.carry_out(Connect("den.invalid", dead_port))
    assert next_event(client) == LinkFailed("unknown host")


def test_a_host_with_no_route_is_unreachable(client, dead_port, monkeypatch):
    attempt = Mock(**{"connect.side_effect": OSError(errno.ENETUNREACH, "")})
    monkeypatch.setattr(socket, "socket", lambda *_kind: attempt)
    client.carry_out(Connect(LOOPBACK, dead_port))
    assert next_event(client) == LinkFailed("unreachable")
    attempt.close.assert_called_once()


def test_a_slow_name_blocks_nothing_and_its_dead_address_is_skipped(
    keep, port, dead_port, resolver
):
    answer = threading.Event()
    resolver.side_effect = lambda *_name, **_options: (
        answer.wait(TIMEOUT) and found_at(dead_port, port, dead_port)
    )
    client = keep(Sockets(loopback=False))
    client.carry_out(Connect("den.invalid", port))
    assert list(client.poll()) == []
    answer.set()
    assert next_event(client) == Connected(1, "den.invalid")
