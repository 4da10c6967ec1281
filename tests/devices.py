"""Devices for the few tests that must look inside one, or connect two, and what a device shows."""

from contextlib import closing

from device.hosts.desktop.apps import library
from device.hosts.desktop.port_sets import scratch_ports
from device.hosts.desktop.recording_files import read_recording
from device.runtime.recording.player import Player
from device.testing import Driver, Network


class _OnePort(Network):
    def __init__(self, port):
        self.link_for = lambda _driver: port


class InspectableDriver(Driver):
    """A driver on a runtime that the test holds too. Its `link` may also be any link port."""

    def __init__(self, *sources, link=False, **options):
        is_port = not isinstance(link, bool | Network | None)
        super().__init__(*sources, link=_OnePort(link) if is_port else link, **options)
        self.network = link
        self.runtime = self._runtime

    @property
    def session(self):
        return self.runtime.machine.session

    @property
    def app(self):
        return self.session.app


def shown_text(pda):
    """The text of all the labels on the top form."""
    return " ".join(node.value for node in pda.nodes("label"))


def replaying(path, app=None):
    """An `app` folder runs outside the sandbox, so the test can look inside it."""
    newer = library.read_source(app).bundles if app else ()
    return closing(Player(read_recording(path), path.name, scratch_ports(), newer))
