"""Finding hosts on this computer's own networks. Threads do the work, so nothing here waits."""

from collections import deque
from collections.abc import Callable
from functools import partial
from threading import Event, Lock, Thread

from ....core.events import Discovered

_GOODBYE_SECONDS = 3


class Background:
    """Runs one job at a time in a thread. A job returns soon after its event is set."""

    def __init__(self) -> None:
        self._stop = Event()
        self._turn = Lock()

    def start(self, job: Callable[[Event], None]) -> None:
        self.stop()
        self._stop = Event()
        Thread(target=self._run, args=(job, self._stop), name="discovery", daemon=True).start()

    def stop(self) -> None:
        self._stop.set()

    def close(self) -> None:
        """Waits for the job, so that the program does not end before its goodbye is sent."""
        self.stop()
        if self._turn.acquire(timeout=_GOODBYE_SECONDS):
            self._turn.release()

    def _run(self, job: Callable[[Event], None], stop: Event) -> None:
        with self._turn:
            if not stop.is_set():
                job(stop)


class HostFinder:
    def __init__(self) -> None:
        self._background = Background()
        self._latest: deque[Discovered] | None = None  # Each search fills its own.
        self._reported = Discovered(())

    @property
    def is_active(self) -> bool:
        return self._latest is not None

    def start(self, app_id: str) -> None:
        self._reported = Discovered(())
        self._latest = deque([self._reported], maxlen=1)
        self._background.start(partial(_browse, app_id, self._latest.append))

    def stop(self) -> None:
        self._latest = None
        self._background.stop()

    def poll(self) -> Discovered | None:
        """The open hosts, if they have changed."""
        if self._latest is None or self._latest[0] == self._reported:
            return None
        self._reported = self._latest[0]
        return self._reported


def announce(app_id: str, name: str, port: int, stop: Event) -> None:
    from . import mdns

    mdns.announce(app_id, name, port, stop)


def _browse(app_id: str, report: Callable[[Discovered], None], stop: Event) -> None:
    from . import mdns

    mdns.browse(app_id, report, stop)
