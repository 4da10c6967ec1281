"""Waits for what a link brings."""

from functools import partial

from device import Listening
from device.system.effects import Listen
from tools import xvfb

wait_for = partial(xvfb.wait_for, what="the link", pause=0.001)


def next_event(sockets, *others):
    def attempt():
        for other in others:
            list(other.poll())
        return next(sockets.poll(), None)

    return wait_for(attempt)


def listen(link, request=None):
    """A link may answer at once, or when it is polled."""
    answer = link.carry_out(request or Listen(0)) or next_event(link)
    assert isinstance(answer, Listening)
    return answer
