from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.hosts.desktop.link import addresses

USUAL = 7410


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.5", "192.168.1.5", USUAL),
        (" 192.168.1.5 : 99\n", "192.168.1.5", 99),
        ("Den-PC.local", "Den-PC.local", USUAL),
        ("küche:65535", "küche", 65535),
        ("4u", "4u", USUAL),
        ("2001:db8::1", "2001:db8::1", USUAL),
        ("[2001:db8::1]", "2001:db8::1", USUAL),
        ("[fe80::1%eth0]:99", "fe80::1%eth0", 99),
    ],
)
def test_addresses_as_people_type_them(typed, host, port):
    assert addresses.parse(typed, USUAL) == (host, port)


@pytest.mark.parametrize(
    "typed",
    [
        *("", " ", ":99", "den:", "den:0", "den:65536", "den:x", "den:1:2", "[den]", "[::1"),
        *("192.168.1", "192.168.1.256", "010.0.0.1", "7410", "0x7f.1", "\uff11.\uff12"),
        *("...", "den..local", "http://den/", "a" * 254, "::1%\0"),
    ],
)
def test_what_is_no_address(typed):
    assert addresses.parse(typed, USUAL) is None


@given(st.text("[]:.%01af \0é") | st.text())
def test_any_text_gives_a_usable_address_or_none(typed):
    if found := addresses.parse(typed, USUAL):
        host, port = found
        assert host.isprintable()
        assert 1 <= port <= 65535


def with_adapters(monkeypatch, *ips, usual=None):
    monkeypatch.setattr("socket.socket", opening := MagicMock())
    opening().__enter__().getsockname.return_value = usual, 0
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip, network_prefix=24)]) for ip in ips]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


def test_the_home_network_comes_first(monkeypatch):
    useless = "127.0.0.1", "169.254.1.1", ("fe80::1", 0, 2)
    useful = ("2001:db8::1", 0, 0), "172.17.0.1", "192.168.1.5", "192.168.1.5"
    with_adapters(monkeypatch, *useless, *useful)
    assert addresses.own(99) == ("192.168.1.5:99", "172.17.0.1:99", "[2001:db8::1]:99")


def test_the_default_route_comes_before_a_virtual_machines_adapter(monkeypatch):
    with_adapters(monkeypatch, "192.168.122.1", "192.168.56.1", "10.0.0.5", usual="10.0.0.5")
    assert addresses.own(99)[0] == "10.0.0.5:99"


def test_with_no_network_there_is_still_this_computer(monkeypatch):
    with_adapters(monkeypatch, "127.0.0.1")
    assert addresses.own(99) == ("127.0.0.1:99",)
    monkeypatch.setattr("ifaddr.get_adapters", Mock(side_effect=PermissionError))
    assert addresses.own(99) == ("127.0.0.1:99",)
