"""The computer's own clock."""

import time
from datetime import datetime


class SystemClock:
    def now(self) -> datetime:
        return datetime.now()

    def seconds(self) -> float:
        return time.perf_counter()
