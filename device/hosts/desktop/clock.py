"""The computer's own clock."""

import os
import sys
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path


class SystemClock:
    def now(self) -> datetime:
        """The C library keeps the time zone that it first read, unless it is told to look again."""
        if sys.platform == "win32":
            import ctypes

            ctypes.cdll.ucrtbase["_tzset"]()
        else:
            time.tzset()
        # Even then it reads no file a second time that TZ names, as in TZ=:/etc/localtime.
        if (zone := os.environ.get("TZ", "").removeprefix(":")).startswith("/"):
            from zoneinfo import ZoneInfo  # Slow to import, and seldom needed.

            with suppress(OSError, ValueError), Path(zone).open("rb") as file:
                return datetime.now(ZoneInfo.from_file(file)).replace(tzinfo=None)
        return datetime.now()

    def seconds(self) -> float:
        return time.perf_counter()
