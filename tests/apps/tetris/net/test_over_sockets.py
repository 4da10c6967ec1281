import socket
import subprocess
import sys
from contextlib import closing

from apps.tetris.net import Dropped, Host, Reason, Result
from tests.apps.tetris.net import socket_party
from tests.apps.tetris.net.fake_network import ANN


def test_a_host_on_a_spare_port_outlives_a_guest_that_is_killed(pytestconfig):
    socket_link = socket_party.SocketLink()
    with closing(socket_link.sockets), socket.create_server(("127.0.0.1", 0)) as squatter:
        host = Host(socket_link.link, [ANN], port=squatter.getsockname()[1])
        socket_link.run(host, until=lambda: host.address)
        assert host.port_was_taken
        command = [sys.executable, "-m", socket_party.__name__, host.address, host.code]
        with subprocess.Popen(command, cwd=pytestconfig.rootpath) as guest:
            try:
                socket_link.run(host, until=lambda: host.can_start)
                host.start(seed=1)
                socket_link.run(host, until=lambda: host.match.seats[1].board.falling)
            finally:
                guest.kill()
        socket_link.run(host, until=lambda: len(host.players) == 1)
        host.relay(host.match.tick())
    assert host.take_events()[-1] == Dropped(("Bo",), Reason.LEFT)
    assert host.result == Result("Ann")
