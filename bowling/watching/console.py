"""Catch what other people's code prints, and give it no keyboard."""

import builtins
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any
from warnings import catch_warnings

MOST_KEPT = 400  # Characters.


class Console(io.RawIOBase):
    """Output is counted and thrown away, all but its start. So no loop can flood a notebook."""

    name = "<stdout>"

    def __init__(self, on_first_output: Callable[[], object] = lambda: None) -> None:
        self.on_first_output = on_first_output
        self.printed = ""
        self.lines = 0

    @contextmanager
    def catching(self) -> Iterator[None]:
        """The streams are real text files, since code may ask for `buffer` or `reconfigure`."""
        output = io.TextIOWrapper(self, "utf-8", "replace", newline="", write_through=True)
        before = sys.stdin, builtins.input
        sys.stdin, builtins.input = io.TextIOWrapper(io.BytesIO(), "utf-8"), read_a_line
        try:
            with catch_warnings(action="ignore"), redirect_stdout(output), redirect_stderr(output):
                yield
        finally:
            sys.stdin, builtins.input = before

    def write(self, data: Any) -> int:
        if len(self.printed) < MOST_KEPT and data:
            if not self.printed:
                self.on_first_output()
            self.printed += bytes(data[:MOST_KEPT]).decode(errors="replace")
        self.lines += bytes(data).count(b"\n")
        return len(data)

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """It stays open, whatever their code does."""


def read_a_line(prompt: object = "", /) -> str:
    """`input` without its prompt. In a notebook, the real one would open a box and wait."""
    line = sys.stdin.readline()
    if not line:
        raise EOFError("input() has nothing more to read")
    return str(line).removesuffix("\n")
