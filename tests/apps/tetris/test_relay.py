"""Tetris through the relay, on desktops. `tests/hosts/web/test_serve.py` adds browsers."""

import pytest

from device import LinkFailed
from device.system.effects import Connect, Listen
from tests.apps.tetris.network_ui_helpers import fill_well, request_join
from tests.apps.tetris.ui_helpers import FOLDER, TICK, labels, text, value
from tests.devices import InspectableDriver
from tests.links import next_event, wait_for
from tests.samples import SAMPLES

RELEASED = SAMPLES / "formats" / "tetris-1.rom"


def play_until(devices, is_done):
    def attempt():
        for pda in devices:
            pda.wait(TICK)
        return is_done()

    wait_for(attempt)


@pytest.fixture
def party(request, relay):
    sources = getattr(request, "param", (FOLDER, FOLDER))
    both = host, guest = [InspectableDriver(source, link=relay.link()) for source in sources]
    with host, guest:
        for pda in both:
            pda.launch("tetris")
            pda.tap("Party")
        host.tap("Host")
        play_until(both, lambda: "Code" in labels(host) and value(host, "Code"))
        assert value(host, "Address") == "room:1"
        request_join(guest, "1", value(host, "Code"))
        play_until(both, lambda: "Leave" in labels(guest))
        host.tap("Start")
        play_until(both, lambda: all("Drop" in labels(d) and d.node("Drop").enabled for d in both))
        yield both


@pytest.mark.parametrize("party", [(RELEASED, FOLDER), (FOLDER, RELEASED)], indirect=True)
def test_the_first_releases_image_plays_through_the_relay(party):
    host, guest = party
    fill_well(guest)
    play_until(party, lambda: all("Winner" in labels(pda) for pda in party))
    assert value(host, "Winner") == value(guest, "Winner") == value(host, "Name")


@pytest.mark.parametrize(
    ("party", "said"),
    [((FOLDER, FOLDER), "is lost"), ((RELEASED, RELEASED), "no network")],
    indirect=["party"],
)
def test_when_the_relay_stops_nobody_is_said_to_have_left(party, relay, said):
    relay.stop()
    play_until(party, lambda: all("OK" in labels(pda) for pda in party))
    assert all(said in text(pda) for pda in party)


def test_a_host_that_leaves_is_said_to_have_left(party):
    host, guest = party
    host.launch("launcher")
    play_until(party, lambda: "OK" in labels(guest))
    assert "The host has left" in text(guest)


@pytest.mark.parametrize("address", ["127.0.0.1:{}", "localhost:{}", "room:", "room:1:2", ""])
def test_a_device_can_name_nothing_but_a_room(relay, address):
    link = relay.link()
    assert link.carry_out(Connect(address.format(relay.port), 1)) == LinkFailed("bad address")
    assert not link.is_active


def test_a_relay_that_is_not_there_is_named_as_the_cause(relay):
    relay.stop()
    link = relay.link()
    link.carry_out(Listen(0))
    assert next_event(link) == LinkFailed("no network")
    assert "does not answer" in str(*relay.alerts)
