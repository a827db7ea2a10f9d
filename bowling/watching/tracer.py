"""Run a student's code under Python's own tracing hook, and stop it if it does not end.

The hook needs no thread and no signal, so it works on Windows and in a browser too.
"""

import copy
import gc
import inspect
import linecache
import sys
import weakref
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from bowling.errors.quoting import printable
from bowling.watching.inspection import ignores_result, jumps_to_itself, way_out
from bowling.watching.limits import WorkClock
from bowling.watching.ownership import Place, is_a_students
from bowling.watching.state import SIMPLE

MOST_COPIED = 50  # Items. Later ones are not shown, so a shallow copy of those will do.
# Python itself stops at about 1,000 calls. A browser's stack can overflow long before that.
DEEPEST = 200 if sys.platform == "emscripten" else 900
MOST_STEPS = 1_000_000
MOST_BYTES = 10_000_000  # For one argument that grows. If it doubles, there is no time to wait.
# This limit is for steps that get slower and slower, as when a loop copies a growing list.
MOST_SECONDS_OF_WORK = 3
CALLS_BETWEEN_LOOKS = 100  # In a library's code, we look at the clock only this often.


@dataclass(eq=False, repr=False, slots=True)
class CallRecord:
    """A generator counts as one call, however often it is resumed."""

    code: CodeType
    module: str
    values: dict[str, Any]  # Its arguments, and the variables of the function around it.
    caller: "CallRecord | None"
    level: int  # 1, or more inside other calls of the same function.
    is_ignored: bool  # Its result is thrown away.
    line: int = 0
    lines: set[int] = field(default_factory=set)  # The lines that it ran.
    turns: int = 0  # How often a loop has gone back.
    loop_line: int = 0
    ending: str = ""  # "returns", "yields" or "raises". It is empty while the call is under way.
    returned: Any = None
    yielded: list[Any] = field(default_factory=list)
    error: type[BaseException] | None = None  # The last exception that passed through it.
    error_at: int | None = None  # The instruction at which that exception came.
    error_line: int = 0  # The line of the last one that was more than the end of an iterator.

    @property
    def name(self) -> str:
        return self.code.co_name

    @property
    def is_function(self) -> bool:
        """Python runs a comprehension as a call too, but a student does not see it as one."""
        return self.name.isidentifier() or self.name == "<lambda>"

    @property
    def is_generator(self) -> bool:
        return bool(self.code.co_flags & inspect.CO_GENERATOR)

    @property
    def arguments(self) -> dict[str, Any]:
        given = inspect.getargs(self.code)
        named = {name: self.values[name] for name in (*given.args, given.varargs) if name}
        return named | (self.values[given.varkw] if given.varkw else {})

    def callers(self) -> Iterator["CallRecord"]:
        """The calls that this one is inside, innermost first."""
        outer = self.caller
        while outer:
            yield outer
            outer = outer.caller


def bytes_of(call: CallRecord) -> int:
    """The size of its largest argument, without the values inside that."""
    sized = (one for one in call.values.values() if type(one) in (int, str, bytes, tuple, list))
    return max(map(sys.getsizeof, sized), default=0)


def snapshot(value: Any, depth: int = 1) -> Any:
    """A copy of a container, since the code that we watch may go on to change it.

    With more depth, so are the containers inside it, and the student's own objects.

    >>> rows = [[1]]
    >>> snapshot(rows)[0] is rows[0], snapshot(rows, depth=2)[0] is rows[0]
    (True, False)
    """
    kind: Any = type(value)
    if kind in SIMPLE or (kind is tuple and SIMPLE.issuperset(map(type, value))):
        return value
    if depth > 1 and kind in (list, tuple):
        front = kind(snapshot(item, depth - 1) for item in value[:MOST_COPIED])
        return front + value[MOST_COPIED:]
    if depth > 1 and kind is dict:
        front = islice(value.items(), MOST_COPIED)
        return value | {key: snapshot(item, depth - 1) for key, item in front}
    if depth > 1 and may_change(kind):
        with suppress(Exception):  # Not everything can be copied.
            if kind.__repr__ is not object.__repr__ or not hasattr(value, "__dict__"):
                return copy.deepcopy(value)
            same = copy.copy(value)  # It is shown by its first fields, so this much will do.
            vars(same).update({name: snapshot(one, depth - 1) for name, one in vars(value).items()})
            return same
    return copy.copy(value) if isinstance(value, (list, dict, set, deque)) else value


@lru_cache(maxsize=256)
def may_change(kind: Any) -> bool:
    """Our own values never change, and Python's own containers are copied more quickly."""
    return kind.__module__.partition(".")[0] not in (
        "builtins",
        "functools",
        "itertools",
        "bowling",
    )


def quoted_line(code: CodeType, line: int) -> str:
    """Where something happened. In a notebook, lines are counted from the top of their cell."""
    text = printable(linecache.getline(code.co_filename, line))
    return f"Line {line}, in {code.co_name}" + (f": {text}" if text else ".")


class CutShort(KeyboardInterrupt):
    """Ends the watched code as Ctrl-C would, so `except Exception` does not swallow it."""


@contextmanager
def hooked(hook: Any) -> Iterator[None]:
    """With `None` for the hook, nothing inside the block is watched, and it runs much faster."""
    before = sys.gettrace()
    sys.settrace(hook)
    try:
        yield
    finally:
        sys.settrace(before)


@dataclass
class Tracer:
    """One run. It records the calls in `home`, in the student's other files, and in `also`."""

    home: dict[str, Any]
    also: tuple[str, ...] = ()  # Modules, by the start of their names.
    most_calls: int = MOST_STEPS
    seconds: float = MOST_SECONDS_OF_WORK
    copies: int = 1  # How deep it copies the containers that it records.
    on_other_call: Callable[[FrameType], Any] | None = None  # It may give a hook for that call.
    # It is called for each line, return and exception of a call that we record.
    on_event: Callable[[CallRecord, FrameType, str], None] | None = None
    result: Any = None
    error: BaseException | None = None
    stopped: str = ""  # The limit that was reached: "depth", "calls", "steps" and so on.
    seen: list[CallRecord] = field(default_factory=list)
    stopped_in: list[CallRecord] = field(default_factory=list)  # Outermost first.

    under_way: list[tuple[FrameType, CallRecord]] = field(default_factory=list)
    levels: Counter[CodeType] = field(default_factory=Counter)
    steps: int = 0
    other_calls: int = 0
    other_files: set[str] = field(default_factory=set)  # Files that we know are not theirs.
    clock: WorkClock | None = None  # None when the run is over.

    def run(self, function: Callable[[], Any]) -> "Tracer":
        before = sys.gettrace()
        self.clock = WorkClock()
        gc.freeze()  # Or an old generator may be closed in the middle, and look like their code.
        sys.settrace(self.on_call)
        try:
            self.result = function()
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not self.stopped:
                raise
            self.error = error
        finally:
            is_lost = sys.gettrace() is None  # Python drops a hook that has no room to run.
            sys.settrace(before)
            self.clock = None
            gc.unfreeze()
        if not self.stopped and self.seen and (is_lost or isinstance(self.error, RecursionError)):
            deepest = max(self.seen, key=lambda one: one.level)
            self.stopped, self.stopped_in = "depth", [deepest, *deepest.callers()][::-1]
        return self

    @property
    def limit(self) -> str:
        """The limit that stopped it, in words."""
        return {
            "depth": f"a depth of {DEEPEST} calls",
            "calls": f"{self.most_calls:,} calls",
            "steps": f"{MOST_STEPS:,} steps",
            "memory": f"{MOST_BYTES // 1_000_000} MB of memory",
            "time": f"{self.seconds:g} seconds of work",
        }[self.stopped]

    def is_theirs(self, frame: FrameType) -> bool:
        if frame.f_globals is self.home or is_a_students(frame):
            return True
        return str(frame.f_globals.get("__name__")).startswith(self.also)

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        file = None if frame.f_globals is self.home else frame.f_globals.get("__file__")
        if file in self.other_files or not self.is_theirs(frame):
            if file:
                self.other_files.add(file)
            self.other_calls += 1
            is_time_to_look = self.other_calls % CALLS_BETWEEN_LOOKS == 0 and not self.stopped
            if is_time_to_look and self.clock and self.clock() > self.seconds:
                raise self.stop("time")
            return self.on_other_call(frame) if self.on_other_call else None
        code, is_resumed = frame.f_code, isinstance(frame.f_trace, partial)
        self.levels[code] += 1
        seen = frame.f_trace.args[0] if is_resumed else self.begin(frame)  # type: ignore[union-attr]
        seen.ending, seen.error_at = "", None
        self.under_way.append((frame, seen))
        if len(self.under_way) > DEEPEST:
            raise self.stop("depth")
        if len(self.seen) > self.most_calls:
            raise self.stop("calls")
        if seen.level > 1 and bytes_of(seen) > max(MOST_BYTES, bytes_of(self.under_way[0][1])):
            raise self.stop("memory")
        frame.f_trace_opcodes = jumps_to_itself(code)
        return partial(self.on_step, seen)

    def begin(self, frame: FrameType) -> CallRecord:
        caller = self.under_way[-1][1] if self.under_way else None
        if caller is None:
            self.steps = 0  # Hypothesis may call the same test thousands of times.
        values = {name: snapshot(value, self.copies) for name, value in frame.f_locals.items()}
        module, level = str(frame.f_globals.get("__name__")), self.levels[frame.f_code]
        is_ignored = ignores_result(frame.f_back)
        self.seen.append(CallRecord(frame.f_code, module, values, caller, level, is_ignored))
        return self.seen[-1]

    def on_step(self, seen: CallRecord, frame: FrameType, event: str, value: Any) -> Any:
        if self.clock is None:  # A generator may live on after the run.
            return None
        if self.on_event:
            self.on_event(seen, frame, event)
        if event == "return":
            self.end(seen, frame, value)
        elif event == "exception":
            seen.error, seen.error_at = value[0], frame.f_lasti
            if value[0] not in (StopIteration, GeneratorExit):
                seen.error_line = frame.f_lineno
        else:
            line = frame.f_lineno or seen.line
            if line <= seen.line:
                seen.turns, seen.loop_line = seen.turns + 1, line
            seen.line = line
            seen.lines.add(line)
            self.steps += 1
            if self.stopped or self.steps > MOST_STEPS:
                raise self.stop("steps")
            if self.clock() > self.seconds:
                raise self.stop("time")
        return frame.f_trace

    def end(self, seen: CallRecord, frame: FrameType, value: object) -> None:
        if self.stopped:
            return
        self.under_way.pop()
        self.levels[seen.code] -= 1
        seen.ending = "raises" if seen.error_at == frame.f_lasti else way_out(frame)
        if seen.ending == "yields":
            seen.yielded.append(snapshot(value, self.copies))
        else:
            seen.returned = snapshot(value, self.copies)

    def stop(self, limit: str) -> CutShort:
        """The exception to raise. If a bare `except` throws it away, we watch again."""
        if not self.stopped:
            self.stopped, self.stopped_in = limit, [seen for _, seen in self.under_way]
        alarm = CutShort()
        weakref.finalize(alarm, self.watch_again)
        return alarm

    def watch_again(self) -> None:
        """Python drops a hook that raises."""
        if self.clock is not None:
            sys.settrace(self.on_call)
            for frame, seen in self.under_way:
                frame.f_trace = partial(self.on_step, seen)


def lines_run(call: Callable[[], object]) -> list[Place]:
    """Each line once, in the order in which they were first run."""
    found: dict[tuple[str, int], None] = {}

    def on_call(frame: FrameType, event: str, _: object) -> Any:
        return on_line if is_a_students(frame) else None

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            found[frame.f_code.co_filename, frame.f_lineno] = None
        return on_line

    with hooked(on_call):
        call()
    # The methods that a dataclass gets are in no file.
    return [Place(file, line) for file, line in found if file != "<string>"]
