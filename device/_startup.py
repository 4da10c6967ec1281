"""Keeps Ctrl-C quiet and the garbage collector off while the `palmtop` command imports `device`.

That takes a moment, and comes before any of the command's own code runs.
"""

import gc
import os
import signal
import sys


def _is_the_command() -> bool:
    program = sys.argv[0] if sys.argv else ""
    if program == "-m":  # Until Python has found the module, its name is only in `orig_argv`.
        return sys.orig_argv[-len(sys.argv)] == "device"
    return os.path.basename(program) in ("palmtop", "palmtop.exe")  # noqa: PTH119


def finish_importing() -> None:
    """From here on, Ctrl-C and SIGTERM raise `KeyboardInterrupt`, so that commands tidy up."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_DFL:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.freeze()  # What is imported stays for good, so no collection need look through it.
    gc.enable()


if _is_the_command():
    gc.disable()
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # It ends the process: nothing is open yet.
