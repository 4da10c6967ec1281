"""Parties of Tetris on whole devices, for the benchmarks and tests that need many."""

from collections.abc import Sequence

from device.runtime.loop import Runtime
from device.system.boot_state import BootState
from device.testing import Driver, Network

from ..xvfb import ROOT

TETRIS = ROOT / "apps" / "tetris"


class Phone(Driver):
    def __init__(self, network: Network, seed: int) -> None:
        super().__init__(TETRIS, seed=seed, link=network)
        self.launch("tetris")

    @property
    def runtime(self) -> Runtime:
        return self._runtime

    def value(self, label: str) -> object:
        """None if nothing on the screen has this label."""
        return next((node.value for node in self.nodes() if node.label == label), None)

    def shows(self, label: str) -> bool:
        return self._shows(label)

    def crash(self) -> None:
        """Starts again from what is stored, with no chance to save first."""
        runtime = self._runtime
        entropy = runtime.machine.environment.fork_random().state
        runtime.start(BootState(runtime.ports.store.read(), entropy, runtime.now))


def gather(network: Network, seed: int, computers: Sequence[int]) -> list[Phone]:
    """A host and its guests in their lobby. Each brings a person and that many computers."""
    host, *guests = phones = [Phone(network, seed + index) for index in range(len(computers))]
    for phone, count in zip(phones, computers, strict=True):
        for label in "Party", *["Add Computer"] * count:
            phone.tap(label)
        for chooser in phone.nodes("chooser"):
            phone.choose(chooser.label, 99)
    host.tap("Host")
    for guest in guests:
        guest.tap("Join")
        for label in "Address", "Code":
            guest.tap(label)
            guest.type(str(host.value(label)))
        guest.tap("Connect")
        while not guest.shows("Leave"):
            network.wait(0.1)
    return phones
