"""One watched call of an answer: what it gave, printed, used and changed."""

import inspect
import io
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from returns.pipeline import flow
from toolz import pipe, thread_first, thread_last
from toolz.functoolz import Compose

from bowling.watching.console import Console
from bowling.watching.inspection import globals_at, globals_of, source_of
from bowling.watching.ownership import OUR_FOLDER, is_our_work_for_them
from bowling.watching.state import has_changed_since
from bowling.watching.tracer import MOST_SECONDS_OF_WORK, CallRecord, Tracer, quoted_line

NOT_THE_WORK = ("bowling.course",)  # The course may hand a student functions of its own.
CHANGEABLE = (list, dict, set, deque, bytearray)
CHANGING = {  # Their methods, and functions such as those of `heapq`.
    *("append", "appendleft", "extend", "extendleft", "insert", "add", "update", "setdefault"),
    *("pop", "popleft", "popitem", "remove", "discard", "clear", "sort", "reverse", "rotate"),
    *("difference_update", "intersection_update", "symmetric_difference_update", "move_to_end"),
}
CHANGING_FUNCTIONS = ("setattr", "delattr", "setitem", "delitem", "heap", "insort")
CONSTRUCTORS = ("__init__", "__post_init__", "__new__")  # To fill in a new object is no change.
# These store nothing, though they may share a line with a statement that does.
EXPRESSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<lambda>")
PRINTS = "It prints or logs. Return the value, and let the caller show it."
READS = "It reads or writes. Take what it needs as an argument, and return the value."
PIPES = {id(function.__code__) for function in (pipe, thread_first, thread_last, flow)}
CallLine = tuple[CallRecord, int]


class Attempt:
    """To see what changes is slow. It is done only if we get the `owners` of any state."""

    def __init__(
        self,
        answer: Any,
        seconds: float = MOST_SECONDS_OF_WORK,
        notes_ours: bool = True,
        owners: Sequence[object] = (),
    ) -> None:
        self.answer, self.owners, self.changes = answer, owners, Changes()
        self.arguments: tuple[Any, ...] = ()  # Of the example, if this is one.
        self.run = Tracer(
            globals_of(answer),
            seconds=seconds,
            on_other_call=self.note_the_call if notes_ours else None,
            on_event=self.changes.on_event if owners else None,
        )
        self.console = Console(on_first_output=self.note_the_print)
        self.ours: dict[str, str] = {}  # The functions of ours that it called, and their modules.
        self.piped: list[tuple[Any, Sequence[Any]]] = []  # Each pipeline's value and steps.
        self.printed_at = ""

    def make(self, call: Callable[[], Any]) -> "Attempt":
        changes = self.changes.watching(self.owners, self.run.under_way)
        with self.console.catching(), changes if self.owners else nullcontext():
            self.run.run(call)
        return self

    def note_the_print(self) -> None:
        if self.run.under_way:
            _, call = self.run.under_way[-1]
            self.printed_at = quoted_line(call.code, call.line)

    def note_the_call(self, frame: FrameType) -> None:
        if id(frame.f_code) in PIPES:
            value, steps = arguments_of(frame)
            self.piped.append((value, steps))
        if frame.f_code is Compose.__call__.__code__:
            composed, given = arguments_of(frame)
            self.piped.append((next(iter(given), None), (composed.first, *composed.funcs)))
        if is_our_work_for_them(frame, self.run.is_theirs, allowed=NOT_THE_WORK):
            self.ours[frame.f_code.co_name] = frame.f_globals.get("__name__", "")

    @property
    def blank(self) -> str | None:
        """The function or the global name that a `...` first came from."""
        calls = [one.name for one in reversed(self.run.seen) if one.returned is ...]
        named = (name for name in calls if name.isidentifier())
        if calls or not self.run.error:
            return next(named, calls[0] if calls else None)
        used = (name for one in self.run.seen for name in globals_at(one.code, one.line))
        return next((name for name in used if self.run.home.get(name) is ...), None)


@dataclass
class Changes:
    """`in_place` has each line that changed something, in order. `lasting` says what stayed so.

    `outside` has the first line that `PRINTS`, and the first that `READS`.
    """

    in_place: dict[tuple[str, int], CallLine] = field(default_factory=dict)
    outside: dict[str, CallLine] = field(default_factory=dict)
    lasting: str = ""
    has_changed_its_arguments: Callable[[], bool] | None = None

    @contextmanager
    def watching(
        self, owners: Sequence[object], under_way: list[tuple[FrameType, CallRecord]]
    ) -> Iterator[None]:
        """Python's profiling hook tells us of each call of a method such as `append`."""

        def on_call(frame: FrameType, event: str, function: Any) -> None:
            if event not in ("call", "c_call") or not under_way:
                return
            their_frame, call = under_way[-1]
            if event == "c_call" and their_frame is frame and is_changing(function):
                self.note(call, frame)
            kind = input_or_output(frame, event, function)
            if kind and is_asked_for_by(their_frame, frame):
                self.outside.setdefault(kind, (call, their_frame.f_lineno))

        has_changed, before = has_changed_since(owners), sys.getprofile()
        sys.setprofile(on_call)
        try:
            yield
        finally:
            sys.setprofile(before)
        if has_changed():
            self.lasting = self.lasting or "a global, a default argument or a closure"

    def on_event(self, call: CallRecord, frame: FrameType, event: str) -> None:
        """The tracer calls this before each line, and at the end of each call."""
        if call.caller is None and not call.is_generator and call.name not in CONSTRUCTORS:
            self.watch_the_arguments(call, frame, event)
        if event == "line" and "input" in globals_at(call.code, frame.f_lineno):
            self.outside.setdefault(READS, (call, frame.f_lineno))
        if event == "line" and (source := source_of(call.code)):
            line = frame.f_lineno
            is_stored = line in source.stores and call.name not in (*CONSTRUCTORS, *EXPRESSIONS)
            is_updated = line in source.updated and isinstance(
                frame.f_locals.get(source.updated[line]), CHANGEABLE
            )
            if is_stored or is_updated or line in source.outer_stores:
                self.note(call, frame)

    def watch_the_arguments(self, call: CallRecord, frame: FrameType, event: str) -> None:
        if not call.lines and event == "line":
            given = [frame.f_locals.get(name) for name in call.arguments]
            self.has_changed_its_arguments = has_changed_since(given)
        elif (
            event == "return"
            and self.has_changed_its_arguments
            and self.has_changed_its_arguments()
        ):
            self.lasting = "what it was given"

    def note(self, call: CallRecord, frame: FrameType) -> None:
        self.in_place.setdefault((call.code.co_filename, frame.f_lineno), (call, frame.f_lineno))


def arguments_of(frame: FrameType) -> list[Any]:
    """The first two. The second is the tuple of a parameter such as `*steps`."""
    return [frame.f_locals[name] for name in frame.f_code.co_varnames[:2]]


def is_changing(function: Any) -> bool:
    name, owner = function.__name__, getattr(function, "__self__", None)
    return (name in CHANGING and isinstance(owner, CHANGEABLE)) or name.startswith(
        CHANGING_FUNCTIONS
    )


def input_or_output(frame: FrameType, event: str, function: Any) -> str | None:
    """What a call does outside the program, also if a library makes it."""
    if event == "call":
        is_a_log = frame.f_code.co_name == "emit" and frame.f_globals.get("__name__") == "logging"
        return PRINTS if is_a_log else None
    name, owner = function.__name__, getattr(function, "__self__", None)
    if name == "print" or (name == "write" and isinstance(getattr(owner, "buffer", None), Console)):
        return PRINTS
    if not name.startswith(("open", "read", "write")):
        return None
    is_a_file = isinstance(owner, io.IOBase) and not isinstance(owner, io.StringIO | io.BytesIO)
    is_of_the_system = inspect.ismodule(owner) and owner.__name__ in ("io", "_io", os.name)
    return READS if is_a_file or is_of_the_system else None


def is_asked_for_by(theirs: FrameType, frame: FrameType | None) -> bool:
    """Not if we made the call, or if Python did as it imported a module."""
    while frame and frame is not theirs:
        if frame.f_code.co_filename.startswith((OUR_FOLDER, "<frozen importlib")):
            return False
        frame = frame.f_back
    return True
