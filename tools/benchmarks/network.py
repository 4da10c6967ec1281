"""Whether every device names the same winner, in seeded matches over a slow network."""

from collections import Counter
from statistics import fmean

import click

from apps.tetris.computer import LEVELS, ComputerPlayer
from apps.tetris.computer.skills import skill_at
from apps.tetris.net import MOST_PEOPLE, MOST_SEATS, Result, Stage
from apps.tetris.rules import Computer, GarbageSent, Person
from device import TICKS_PER_SECOND, Random

from .reporting import progress
from .simulated_network import Network, Node

_LONGEST_DELAY = TICKS_PER_SECOND * 300 // 1000
_SETTLING_TICKS = 4 * _LONGEST_DELAY  # enough to connect, ask to join and get the answer
_MATCHES_PER_LEAVER = 4
_LATEST_LEAVING = 20 * TICKS_PER_SECOND


def play(seed: int, levels: range = LEVELS) -> list[Node]:
    """The devices that stayed to the end of a match. Computers of these levels play every seat."""
    random = Random.seeded(seed, "party")
    network = Network(seed, delays=range(_LONGEST_DELAY + 1))
    first, *others = _assign_seats(random, levels)
    host = network.host(*first)
    guests = [network.join(host.code, *occupants) for occupants in others]
    network.run(_SETTLING_TICKS)
    host.start(seed)
    leaver = random.choice(guests) if len(guests) > 1 and seed % _MATCHES_PER_LEAVER == 0 else None
    leaves_at = network.now + random.below(_LATEST_LEAVING)
    unmanned = list(network.nodes)
    while host.stage is Stage.PLAYING:
        network.run(1)
        for node in [node for node in unmanned if node.party.match]:
            unmanned.remove(node)
            node.players += [
                ComputerPlayer(seat, skill_at(random.choice(levels)), Random.seeded(seed, seat))
                for seat, occupant in node.party.own_seats.items()
                if isinstance(occupant, Person)
            ]
        if leaver and network.now >= leaves_at:
            leaver.party.leave()
    network.run(_SETTLING_TICKS)
    return [node for node in network.nodes if node is not leaver]


def _assign_seats(random: Random, levels: range) -> list[list[Person | Computer]]:
    """Two to six seats on two or more devices. Every device uses the same player names."""
    devices: list[list[Person | Computer]] = [[Person("Player")], [Person("Player")]]
    for _ in range(random.below(MOST_SEATS - len(devices) + 1)):
        device = random.choice([*devices, []])
        if not device:
            devices.append(device)
        is_person = not device or (len(device) < MOST_PEOPLE and random.below(2))
        device.append(
            Person("Player") if is_person else Computer("Computer 1", random.choice(levels))
        )
    return devices


@click.command()
@click.option("--matches", type=click.IntRange(min=1), default=200, help="One for each seed.")
def command(matches: int) -> None:
    """Party matches with up to 300 ms of delay each way. Fails if two devices disagree."""
    counts: Counter[str] = Counter()
    seconds, disputed = [], []
    for seed in progress(range(1, matches + 1), "matches"):
        nodes = play(seed)
        results = {node.party.result for node in nodes}
        if len(results) > 1 or None in results:
            disputed.append(seed)
        counts["devices"] += len(nodes)
        counts["draws"] += results == {Result(None)}
        counts["attacks"] += sum(isinstance(e, GarbageSent) for node in nodes for e in node.events)
        assert nodes[0].party.match is not None  # the host began it
        seconds.append(nodes[0].party.match.ticks / TICKS_PER_SECOND)
    click.echo(f"every device names the same result in {matches - len(disputed)} of {matches}")
    totals = ", ".join(f"{total:,} {name}" for name, total in counts.items())
    click.echo(f"{totals}, {fmean(seconds):.0f} s a match")
    if disputed:
        raise click.ClickException(f"the devices disagree with the seeds {disputed}")
