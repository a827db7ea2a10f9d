"""Run other people's code with a time limit for each call, no keyboard, and its prints counted."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from threading import Event, Thread, get_ident
from typing import Any
from unittest.mock import patch
from warnings import catch_warnings

from bowling.errors.quoting import printable
from bowling.testing.calling.answers import Hung

TICK = 0.005  # Seconds between two looks at the running call.
ONE_GAME = 2.0  # Seconds.
ONE_TRIAL = 0.3  # Most of what we try while we look for a way in is no scorer.


class Sink(io.RawIOBase):
    """Output that is counted and thrown away, all but the first words."""

    first, lines = "", 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        chunk = bytes(data)
        self.first = self.first or printable(chunk.decode(errors="replace").strip().split("\n")[0])
        self.lines += chunk.count(b"\n")
        return len(chunk)


class Watch:
    """A call is ended once it has computed for `limit` seconds, or waited for much longer."""

    def __init__(self, limit: float = ONE_GAME) -> None:
        self.limit = limit
        self.sink = Sink()
        self.on_hang: Callable[[], object] = lambda: None
        self.running: object = None  # Something new for each call, and None between calls.

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        self.running = [function]
        try:
            return function(*arguments)
        finally:
            self.running = None

    @contextmanager
    def limited_to(self, seconds: float) -> Iterator[None]:
        before, self.limit = self.limit, seconds
        try:
            yield
        finally:
            self.limit = before

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Calls get less time, and what they print is not held against the scorer."""
        nowhere = io.TextIOWrapper(io.BufferedWriter(Sink()), "utf-8", "replace")
        with self.limited_to(ONE_TRIAL), redirect_stdout(nowhere), redirect_stderr(nowhere):
            yield

    @contextmanager
    def watching(self) -> Iterator[None]:
        done = Event()
        with suppress(RuntimeError):  # In a browser there are no threads, and so no limit.
            Thread(target=self.keep_time, args=(get_ident(), done), daemon=True).start()
        output = io.TextIOWrapper(io.BufferedWriter(self.sink), "utf-8", "replace")
        keyboard = io.TextIOWrapper(io.BytesIO(), "utf-8")
        try:
            with (
                catch_warnings(action="ignore"),
                redirect_stdout(output),
                redirect_stderr(output),
                patch("sys.stdin", keyboard),
                patch("builtins.input", read_a_line),
            ):
                yield
        finally:
            done.set()
            with suppress(ValueError):  # Their code may have closed it.
                output.detach().detach()

    def keep_time(self, thread: int, done: Event) -> None:
        """It raises again at every tick, in case a bare `except` has swallowed the first."""
        seen: object = None
        told: object = None
        while not done.wait(TICK):
            if self.running is None or self.running is not seen:
                seen, cpu, wall = self.running, time.process_time(), time.monotonic()
                continue
            has_waited = time.monotonic() - wall > max(ONE_GAME, 3 * self.limit)
            if has_waited or time.process_time() - cpu > self.limit:
                if told is not seen:
                    self.on_hang()
                    told = seen
                if self.running is seen:
                    raise_in(thread)


def raise_in(thread: int) -> None:
    """Unlike a signal, this works on Windows, and outside the main thread."""
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Hung))


def read_a_line(prompt: object = "") -> str:
    """`input` without its prompt. In a notebook, the real one would open a box and wait."""
    line = sys.stdin.readline()
    if not line:
        raise EOFError("input() has nothing more to read")
    return str(line).removesuffix("\n")
