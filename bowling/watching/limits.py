"""Limits in seconds of work, which are the same on a busy machine, and a thread that keeps them."""

import ctypes
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread, get_ident
from typing import Any

SHORTEST_STEP = 0.001  # Seconds. To ask the system for the CPU time more often would be slow.
STRETCH, IDLE = 0.5, 0.02  # The seconds and the share of a CPU that `WorkClock` calls waiting.
TICK = 0.01  # Seconds between two looks at the running call.
MOST_SECONDS_OF_WAITING = 2.0
MOST_NEW_BYTES = 200_000_000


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


class Hung(BaseException):
    """Ends a call that takes too long. A student's `except Exception` must not swallow it."""


class OutOfMemory(Hung):
    """Ends a call that takes too much memory."""


class Timer:
    """`limit` is the seconds of CPU time for each call. `memory` gives the bytes in use.

    A call that waits cannot be ended until it wakes. So `on_wait` is told its arguments.
    """

    def __init__(self, limit: float, memory: Callable[[], int] = lambda: 0) -> None:
        self.limit, self.memory = limit, memory
        self.on_wait: Callable[..., object] = lambda *arguments: None
        self.running: list[Any] | None = None  # New for each call, and None between calls.

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        outer, self.running = self.running, [function, *arguments]
        try:
            return function(*arguments)
        finally:
            self.running = outer

    @contextmanager
    def limited_to(self, seconds: float) -> Iterator[None]:
        before, self.limit = self.limit, seconds
        try:
            yield
        finally:
            self.limit = before

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Only the calls inside this block have a limit."""
        done = Event()
        with suppress(RuntimeError):  # In a browser there are no threads, and so no limit.
            Thread(target=self.keep_time, args=(get_ident(), done), daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def keep_time(self, thread: int, done: Event) -> None:
        while not done.wait(TICK):
            if (call := self.running) and (alarm := self.alarm_for(call, done)):
                while self.running is call:  # A bare `except` may swallow the first.
                    raise_in(thread, alarm)
                    done.wait(TICK)

    def alarm_for(self, call: list[Any], done: Event) -> type[Hung] | None:
        """Watch one call until it ends, or must be ended.

        If we ourselves were held up, the call may only seem to have waited. So we count our looks.
        """
        # The time of this thread, which only watches, does not count.
        clock = WorkClock(lambda: time.process_time() - time.thread_time())
        looks = memory_before = 0
        while not done.wait(TICK) and self.running is call:
            looks, memory_before = looks + 1, memory_before or self.memory()
            clock()
            waited = min(clock.waited, 2 * looks * TICK)
            has_waited = waited > max(MOST_SECONDS_OF_WAITING, self.limit)
            if has_waited:
                self.on_wait(*call[1:])
            if has_waited or clock.computed > self.limit:
                return Hung
            if looks % 5 == 0 and self.memory() - memory_before > MOST_NEW_BYTES:
                return OutOfMemory
        return None


def raise_in(thread: int, alarm: type[Hung]) -> None:
    """Unlike a signal, this works on Windows, and outside the main thread."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(alarm))
