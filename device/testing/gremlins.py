"""Tries an app with random input, and reports which of its screens that reached."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from io import BytesIO

from msgspec.structs import replace

from ..core.random import Random
from ..hosts.desktop.port_sets import scratch_ports
from ..packages.bundle import Bundle
from ..runtime.loop import Runtime
from ..runtime.memory.files import MemoryFileTransfer
from ..runtime.memory.link import MemoryLink
from ..runtime.memory.small_ports import MemoryFaultLog
from ..runtime.recording.format import Entry, decode
from ..system.app_set import STAND_IN
from ..system.effects import Fault
from ..system.machine import Machine
from ..system.records.record import Address, Record
from ..system.records.trash import without_discarded
from .driver import FILES_PLACE
from .moves import Gremlin, Move, Step
from .peers import OpenNetwork, meeting_move

_MAIN_FORM = "main form"
_EVENTS_PER_FRAME = 8
_TURN_TICKS = 3
_STRAYING = 5  # One move in so many is random, though it could lead to a match.


@dataclass
class Outcome:
    events: int = 0
    reached: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=lambda: [_MAIN_FORM])
    fault: Fault | None = None
    recording: list[Entry] = field(default_factory=list)  # Of the fault, from the app's launch.

    def visit(self, screen: str, machine: Machine) -> None:
        if screen not in self.reached:
            self.reached.append(screen)
            every = (_MAIN_FORM, *machine.session.screen_names())
            self.missed = [name for name in every if name not in self.reached]


def run_gremlins(
    bundle: Bundle,
    *,
    seed: int,
    events: int,
    on_progress: Callable[[int], object],
    records: Mapping[Address, Record] | None = None,
    imports: Sequence[tuple[str, bytes]] = (),
) -> Outcome:
    """Starts from `records`, with the files in `imports` to take. Stops at the first fault.

    Once the app uses the link, a second device runs it too, with a gremlin of its own.
    """
    random, outcome, next_frame = Random.seeded(seed, "peers"), Outcome(), 0
    network = OpenNetwork(random)
    with ExitStack() as stack:

        def new_device(*name: str) -> _Device:
            device = _Device(bundle, network.new_link(), (seed, *name), imports)
            stack.callback(device.runtime.close)
            entropy, offered = Random.seeded(seed, *name).state, without_discarded(records or {})
            device.runtime.boot(entropy=entropy, app_id=bundle.id, offered=offered)
            return device

        devices = [first := new_device()]
        while not any(one.faults for one in devices) and outcome.events < events:
            if first.link.is_active and len(devices) == 1:
                devices.append(new_device("peer"))
            running = devices if first.link.is_active else [first]
            actor = random.choice([first, *running])
            partner = next((one for one in running if one is not actor), None)
            move = actor.next_move(outcome)
            if partner and random.below(_STRAYING):
                move = meeting_move(actor.runtime.nodes(), partner.runtime.nodes()) or move
            for step in move[: events - outcome.events]:
                if not any(one.faults for one in devices):
                    if partner and isinstance(step, int):
                        _wait_together(step, running, network)
                    else:
                        perform(step, actor.runtime)
                    outcome.events += 1
                    on_progress(1)
            # A state that is saved has been drawn already. This is for all the others.
            if outcome.events >= next_frame:
                actor.runtime.frame()
                next_frame = outcome.events + _EVENTS_PER_FRAME
        if failed := next((one for one in devices if one.faults), None):
            outcome.fault = failed.faults[0]
            outcome.recording = list(decode(BytesIO(failed.log.recording), bundle.id))
    return outcome


class _Device:
    def __init__(
        self,
        bundle: Bundle,
        link: MemoryLink,
        seed: tuple[int | str, ...],
        imports: Sequence[tuple[str, bytes]],
    ) -> None:
        self.link = link
        self.faults: list[Fault] = []
        self.log, files = MemoryFaultLog(), MemoryFileTransfer(FILES_PLACE)
        for name, data in imports:
            files.receive(name, data)
        ports = replace(scratch_ports([bundle]), fault_log=self.log, files=files, link=link)
        self.runtime = Runtime(ports, self.faults.append)
        self._app_id = bundle.id
        self._gremlin = Gremlin(bundle.id, Random.seeded(*seed, "gremlin"))

    def next_move(self, outcome: Outcome) -> Move:
        nodes, session = self.runtime.nodes(), self.runtime.machine.session
        front, screen = session.info.id.removesuffix(STAND_IN), session.screen_name or _MAIN_FORM
        if front == self._app_id:
            outcome.visit(screen, self.runtime.machine)
        return self._gremlin.move(front, screen, nodes)


def _wait_together(ticks: int, devices: Sequence[_Device], network: OpenNetwork) -> None:
    for done in range(0, ticks, _TURN_TICKS):
        network.take_turn()
        for device in devices:
            if not device.faults:
                device.runtime.advance(min(_TURN_TICKS, ticks - done))


def perform(step: Step, runtime: Runtime) -> None:
    if isinstance(step, str):
        runtime.power_cycle()
    elif isinstance(step, int):
        runtime.advance(step)
    else:
        runtime.post(step)
