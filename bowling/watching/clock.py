"""Seconds of work. A limit that is counted in them is the same on a busy machine."""

import time
from collections.abc import Callable

SHORTEST_STEP = 0.001  # Seconds. To ask the system for the CPU time more often would be slow.
STRETCH, IDLE = 0.5, 0.02


class WorkClock:
    """It counts CPU time. Code that waits uses none, so waiting is counted as well.

    Waiting is a stretch of half a second in which the CPU was used for less than 2% of the time.
    """

    def __init__(self, cpu_seconds: Callable[[], float] = time.process_time) -> None:
        self.cpu_seconds, self.cpu_at_start = cpu_seconds, cpu_seconds()
        self.computed = self.waited = 0.0
        self.read_at = time.monotonic()
        self.stretch_began = (self.read_at, 0.0)

    def __call__(self) -> float:
        """The seconds of work since this clock was made."""
        now = time.monotonic()
        if now - self.read_at >= SHORTEST_STEP:
            self.read(now)
        return self.computed + self.waited

    def read(self, now: float) -> None:
        self.read_at = now
        self.computed = max(self.computed, self.cpu_seconds() - self.cpu_at_start)
        then, computed_then = self.stretch_began
        if now - then >= STRETCH:
            if self.computed - computed_then < IDLE * (now - then):
                self.waited += now - then
            self.stretch_began = (now, self.computed)
