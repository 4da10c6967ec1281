"""A private X desktop, for the window's tests and benchmarks. Linux only."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

T = TypeVar("T")

ROOT = Path(__file__).resolve().parent.parent
TIMEOUT = 60  # Seconds. Only a failure waits this long.

_PACKAGES = {"Xvfb": "xvfb", "openbox": "openbox", "xdotool": "xdotool", "xwininfo": "x11-utils"}


def missing_packages() -> list[str]:
    """The Debian packages that the desktop needs and this computer lacks."""
    return [package for program, package in _PACKAGES.items() if not shutil.which(program)]


def wait_for(probe: Callable[[], T], what: str = "the window", pause: float = 0.02) -> T:
    """Calls `probe` until it gives something true, and returns that."""
    deadline = time.monotonic() + TIMEOUT
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {TIMEOUT} s in vain for {what}")
        time.sleep(pause)
    return result


class XvfbDesktop:
    """Xvfb and a window manager. Leaving it ends them and every program that it started."""

    def __init__(
        self, width: int = 1280, height: int = 1080, *, xvfb_options: Sequence[str] = ()
    ) -> None:
        self._xvfb_options = ["-screen", "0", f"{width}x{height}x24", *xvfb_options]

    def __enter__(self) -> Self:
        with ExitStack() as self._cleanup:
            self.folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()))
            # Sound is mixed as usual, but stays off the developer's speakers.
            self.env = {**os.environ, "ALSOFT_DRIVERS": "null"}
            self.env["DISPLAY"] = self._start_server()
            self._start_window_manager()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._cleanup.close()

    @contextmanager
    def running(
        self, *command: object, env: Mapping[str, str] | None = None, **options: Any
    ) -> Iterator[subprocess.Popen[bytes]]:
        """Runs a program until the block ends."""
        words = [str(part) for part in command]
        process = subprocess.Popen(words, cwd=ROOT, env={**self.env, **(env or {})}, **options)
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def start(self, *command: object, **options: Any) -> subprocess.Popen[bytes]:
        """Runs a program until the desktop closes."""
        return self._cleanup.enter_context(self.running(*command, **options))

    def run(self, *command: object, check: bool = True) -> str:
        """Runs an X client to its end, and returns what it printed."""
        words = [str(part) for part in command]
        return subprocess.run(
            words, env=self.env, check=check, capture_output=True, text=True, timeout=TIMEOUT
        ).stdout

    def xdotool(self, *arguments: object) -> str:
        return self.run("xdotool", *arguments)

    def _start_server(self) -> str:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *self._xvfb_options]
        server = self.start(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert server.stdout is not None
        with server.stdout:
            return f":{int(server.stdout.readline())}"

    def _start_window_manager(self) -> None:
        ready = self.folder / "ready"
        own_folders = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_CACHE_HOME"], str(self.folder))
        command = ["openbox", "--sm-disable", "--startup", f"touch '{ready}'"]
        self.start(*command, env=own_folders, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_for(ready.exists, "the window manager")
