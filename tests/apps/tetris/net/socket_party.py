"""A party on real loopback sockets. As a program, it joins ADDRESS with CODE and stays."""

import sys
from collections import deque

from apps.tetris.net import Guest, Stage
from apps.tetris.rules import Action, Person
from device.hosts.desktop.link.sockets import Sockets
from device.system.services.link import Link
from tests.links import wait_for


class SocketLink:
    """Stands in for the machine between a `Link` and the sockets."""

    def __init__(self):
        self.link = Link(self.emit, "tetris", set())
        self.sockets = Sockets(loopback=True)
        self._answers = deque()

    def emit(self, effect):
        if answer := self.sockets.carry_out(effect):
            self._answers.append(answer)

    def run(self, party, until):
        """Only the waiting takes real time, so a slow machine is never taken for a silent one."""

        def attempt():
            if until():
                return True
            while self._answers:
                party.on_link(self._answers.popleft())
            for event in self.sockets.poll():
                party.on_link(event)
            return False

        wait_for(attempt)


if __name__ == "__main__":
    socket_link = SocketLink()
    guest = Guest(socket_link.link, [Person("Bo")], *sys.argv[1:])
    socket_link.run(guest, until=lambda: guest.match)
    guest.match.act(1, Action.LEFT)
    guest.advance(1)
    socket_link.run(guest, until=lambda: guest.stage is Stage.CLOSED)
