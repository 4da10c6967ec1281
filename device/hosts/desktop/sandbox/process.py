"""Starts a guest's process and carries its messages, on threads so that the window never waits."""

import os
import subprocess
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

from ....core.errors import PalmtopError
from ....runtime.alerts import printable
from ....runtime.sandbox.messages import LONGEST_REPLY

MOST_PYTHON_BYTES = 512 * 2**20  # Past this, the app gets a MemoryError.
MOST_PROCESS_BYTES = 2**30  # Past this, the process ends. Files in its memory count too.

_WARDEN = Path(__file__).with_name("warden.js")
_OUT_OF_MEMORY = 3  # The exit status by which the warden says so.
_V8_FLAGS = (
    "--disallow-code-generation-from-strings",
    f"--wasm-max-mem-pages={MOST_PYTHON_BYTES // 2**16}",
    # These optimisations take a quarter of a start's CPU time, and gain Python nothing measurable.
    *("--no-wasm-inlining", "--no-wasm-loop-unrolling", "--no-wasm-loop-peeling"),
)
_LENGTH_BYTES = 4
_LONGEST_COMPLAINT = 500


def start_confined(deno: Path, script: Path, *arguments: object) -> "subprocess.Popen[bytes]":
    """The process that the sandbox rests on. Its JavaScript could all be an app's."""
    from ...pyodide.deno import command, environment

    v8 = f"--v8-flags={','.join(_V8_FLAGS)}"
    return subprocess.Popen(
        [*command(deno, script, v8), *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=deno.parent,
        env=environment(deno),
        # Away from the terminal, whose Ctrl-C would end it before the app has saved.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


class DenoSandbox:
    def __init__(self, *, may_wait: bool) -> None:
        self.may_wait = may_wait
        self.progress = 100
        self._lock = threading.Lock()

    def open(self) -> "DenoGuest":
        return DenoGuest(self)

    def set_up(self) -> tuple[Path, list[Path]]:
        """Fetches Deno and compiles the guest's parts. It goes on if the user leaves the app."""
        # A device with only its own apps never imports these.
        from ...pyodide import cache, downloads, progress
        from .parts import guest_parts

        showing = progress.terminal_bar() if self.may_wait else nullcontext(self._note)
        with self._lock, cache.explaining_failures(), showing as report:
            try:
                return downloads.fetch_deno(report), guest_parts(report)
            finally:
                self.progress = 100

    def _note(self, percent: int) -> None:
        self.progress = percent


class DenoGuest:
    def __init__(self, sandbox: DenoSandbox) -> None:
        self._sandbox = sandbox
        self._process: subprocess.Popen[bytes] | None = None
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()  # None is the end.
        self._replies: SimpleQueue[bytes | Exception] = SimpleQueue()
        self._replies_due = threading.Semaphore(1)  # The first says that it is ready.
        self._is_closed = False
        self._complaint = b""
        _in_background(self._serve)

    @property
    def progress(self) -> int:
        return self._sandbox.progress

    def send(self, message: bytes) -> None:
        self._replies_due.release()
        self._requests.put(message)

    def receive(self, seconds: float | None) -> bytes | None:
        try:
            reply = self._replies.get(timeout=seconds)
        except Empty:
            return None
        if isinstance(reply, Exception):
            self._replies.put(reply)
            raise reply
        return reply

    def close(self) -> None:
        self._is_closed = True
        self._requests.put(None)
        if self._process:
            self._process.kill()

    def _serve(self) -> None:
        try:
            deno, parts = self._sandbox.set_up()
            if not self._is_closed:
                self._run(deno, parts)
        except OSError as error:
            self._replies.put(PalmtopError(f"The sandbox cannot start: {error}"))
        except Exception as error:  # It is raised where the reply is awaited.
            self._replies.put(error)

    def _run(self, deno: Path, parts: list[Path]) -> None:
        process = self._process = start_confined(deno, _WARDEN, MOST_PROCESS_BYTES, _OUT_OF_MEMORY)
        assert process.stdin
        assert process.stdout
        assert process.stderr
        _in_background(self._write_requests, process.stdin, parts)
        listener = _in_background(self._read_complaints, process.stderr)
        try:
            with process.stdout:
                has_started = not self._is_closed and self._read_replies(process.stdout)
        finally:
            self.close()
            process.wait()
            listener.join()
        if process.returncode == _OUT_OF_MEMORY:
            raise PalmtopError(f"It used more than {MOST_PROCESS_BYTES // 2**20} MB of memory.")
        if has_started:
            raise PalmtopError("Its Python has ended.")
        complaint = printable(" ".join(self._complaint.decode(errors="replace").split()))
        raise PalmtopError(f"The sandbox cannot start. Delete {deno.parent.parent}. ({complaint})")

    def _write_requests(self, pipe: IO[bytes], parts: list[Path]) -> None:
        def write(message: bytes) -> None:
            pipe.writelines([len(message).to_bytes(_LENGTH_BYTES), message])
            pipe.flush()

        with suppress(OSError), pipe:  # The guest then ends, which the reader reports.
            for part in parts:
                write(part.read_bytes())
            for request in iter(self._requests.get, None):
                write(request)

    def _read_replies(self, pipe: IO[bytes]) -> bool:
        """Returns at the guest's end, and tells whether it ever answered."""
        has_answered = False
        while header := pipe.read(_LENGTH_BYTES):
            if (length := int.from_bytes(header)) > LONGEST_REPLY:
                raise PalmtopError(f"It sent more than {LONGEST_REPLY // 2**20} MB at once.")
            if not self._replies_due.acquire(blocking=False):
                raise PalmtopError("It sent more than it was asked for.")
            if len(reply := pipe.read(length)) < length:
                break
            self._replies.put(reply)
            has_answered = True
        return has_answered

    def _read_complaints(self, pipe: IO[bytes]) -> None:
        """They never reach the terminal. The zeros among them are the warden's heartbeat."""
        with pipe:
            while said := os.read(pipe.fileno(), _LONGEST_COMPLAINT):
                self._complaint = (self._complaint + said.replace(b"\0", b""))[:_LONGEST_COMPLAINT]


def _in_background(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, name="sandbox", daemon=True)
    thread.start()
    return thread
