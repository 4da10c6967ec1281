"""A private network of computers, each a Linux network namespace. No packet can leave it.

    with PrivateNetwork() as network:
        link = network.add_computer().run(Sockets, loopback=False)

Multicast must never reach the developer's own network, so every test of it runs here.
"""

import pickle
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from tests.desktop import unavailable
from tools.xvfb import ROOT, TIMEOUT

SUBNET = "192.0.2"  # Reserved for documentation.

_METHOD = "<a method>"
_PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
# A namespace lasts as long as this waits for its input, so none can outlive the tests.
_HOLDER = "sh", "-c", "echo ready; exec cat"


class PrivateNetwork:
    def __enter__(self):
        if not all(map(shutil.which, ("ip", "unshare", "nsenter"))):
            unavailable("Discovery tests need Linux, with the packages iproute2 and util-linux")
        with ExitStack() as self._cleanup:
            self._switch = Computer(self._cleanup, "unshare", "--map-root-user", "--net")
            self._switch.ip("link add switch up type bridge")
            self._count = 0
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_exception):
        self._cleanup.close()

    def add_computer(self):
        self._count += 1
        computer = Computer(self._cleanup, *self._switch.prefix, "unshare", "--net")
        computer.address, port = f"{SUBNET}.{self._count}", f"port{self._count}"
        self._switch.ip(
            f"link add {port} type veth peer name eth0 netns {computer.pid}",
            f"link set {port} master switch up",
        )
        computer.ip(
            "link set lo up", f"address add {computer.address}/24 dev eth0", "link set eth0 up"
        )
        return computer


class Computer:
    def __init__(self, cleanup, *unshare):
        self._cleanup = cleanup
        holder = subprocess.Popen([*unshare, *_HOLDER], stderr=subprocess.PIPE, **_PIPES)
        cleanup.enter_context(holder)
        if not holder.stdout.readline():
            unavailable(f"No network namespace can be made here: {holder.stderr.read().decode()}")
        self.pid = holder.pid
        # A command that follows these words runs on this computer.
        self.prefix = ["nsenter", f"--target={self.pid}", "-U", "-n", "--preserve-credentials"]

    def ip(self, *commands):
        batch = [*self.prefix, "ip", "-batch", "-"]
        subprocess.run(batch, input="\n".join(commands), text=True, check=True, timeout=TIMEOUT)

    def run(self, make, *arguments, **options):
        """Makes an object in a new process on this computer, and returns a stand-in for it."""
        command = [*self.prefix, sys.executable, "-m", __name__]
        process = self._cleanup.enter_context(subprocess.Popen(command, cwd=ROOT, **_PIPES))
        self._cleanup.callback(process.kill)
        _send(partial(make, *arguments, **options), process.stdin)
        return Remote(process)


class Remote:
    """Calls the methods, and reads the attributes, of an object in another process."""

    def __init__(self, process):
        self.process = process

    def __getattr__(self, name):
        value = self._ask(name, None)
        return (lambda *arguments: self._ask(name, arguments)) if value == _METHOD else value

    def _ask(self, name, arguments):
        _send((name, arguments), self.process.stdin)
        return pickle.load(self.process.stdout)


def _send(value, stream):
    pickle.dump(value, stream)
    stream.flush()


def _serve(requests, answers):
    served = pickle.load(requests)()
    while requests.peek():
        name, arguments = pickle.load(requests)
        value = getattr(served, name)
        if arguments is not None:
            value = value(*arguments)
        elif callable(value):
            value = _METHOD
        _send(iter(list(value)) if isinstance(value, Iterator) else value, answers)


if __name__ == "__main__":
    _serve(sys.stdin.buffer, sys.stdout.buffer)
