"""Record the real calls of a running function, through Python's own tracing hook."""

import inspect
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import mode
from types import CodeType, FrameType
from typing import Any

from bowling.core.rules import TEN_PIN
from bowling.errors.quoting import raised
from bowling.learn.traces import Call, Trace
from bowling.learn.values import shown, snapshot

DEEPEST, MOST_CALLS, MOST_STEPS = 200, 20_000, 1_000_000


class CutShort(BaseException):
    """Ends the traced code. A student's `except Exception` must not swallow it."""


@dataclass
class Seen:
    """One call, as the hook fills it in."""

    code: CodeType
    call: Call
    caller: "Seen | None"
    is_raising: bool = False

    def callers(self) -> list["Seen"]:
        """The calls that this one is inside, innermost first."""
        found, outer = [], self.caller
        while outer:
            found.append(outer)
            outer = outer.caller
        return found


@dataclass
class Recorder:
    """The hook. It watches functions of one module, and those of our core."""

    module: str
    seen: list[Seen] = field(default_factory=list)
    current: Seen | None = None
    steps: int = 0

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        code, module = frame.f_code, frame.f_globals.get("__name__", "")
        is_function = code.co_name.isidentifier() or code.co_name == "<lambda>"
        if not is_function or not (module == self.module or module.startswith("bowling.core")):
            return None
        given = inspect.getargvalues(frame)
        names = [*given.args, *filter(None, [given.varargs])]
        arguments = {name: snapshot(given.locals.get(name)) for name in names}
        if module.startswith("bowling.core"):
            arguments = without_default_rules(arguments)
        depth = self.current.call.depth + 1 if self.current else 0
        self.current = Seen(code, Call(depth, code.co_name, arguments), self.current)
        self.seen.append(self.current)
        if depth >= DEEPEST:
            raise CutShort(why_endless(self.current))
        if len(self.seen) > MOST_CALLS:
            raise CutShort(f"{MOST_CALLS:,} calls are too many to follow. Try a smaller argument.")
        return partial(self.on_step, self.current)

    def on_step(self, seen: Seen, frame: FrameType, event: str, value: object) -> Any:
        self.steps += 1
        if self.steps > MOST_STEPS:
            raise CutShort(f"{MOST_STEPS:,} lines have run. Is there a loop that never ends?")
        if event == "return":
            seen.call = seen.call._replace(returned=snapshot(value), finished=not seen.is_raising)
            self.current = seen.caller
        seen.is_raising = event == "exception"
        return frame.f_trace


def trace(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Trace:
    """Call a function, and record the recursion that runs: its own, or that of a helper.

    >>> def total(rolls):
    ...     return rolls[0] + total(rolls[1:]) if rolls else 0
    >>> print(trace(total, (3, 4)))
    total((3, 4))  takes (3,)
    | total((4,))  takes (4,)
    | | total(())
    | | returns 0
    | returns 4
    returns 7
    """
    inner = inspect.unwrap(getattr(function, "func", function))
    recorder = Recorder(getattr(inner, "__globals__", {}).get("__name__", "__main__"))
    result, problem, before = None, "", sys.gettrace()
    sys.settrace(recorder.on_call)
    try:
        result = function(*arguments, **keywords)
    except CutShort as cut:
        problem = f"Cut short: {cut}"
    except Exception as error:
        problem = f"It raised {raised(error)}"
    finally:
        sys.settrace(before)
    return Trace(recursion_in(recorder.seen), result, problem)


def without_default_rules(arguments: dict[str, Any]) -> dict[str, Any]:
    """The core's functions take ten-pin by default, so such a call reads the same without it."""
    return {name: value for name, value in arguments.items() if value is not TEN_PIN}


def recursion_in(seen: list[Seen]) -> tuple[Call, ...]:
    """The calls of the functions that came to call themselves; failing that, the first call."""
    recursive = {one.code for one in seen if any(up.code is one.code for up in one.callers())}
    calls = [
        one.call._replace(depth=sum(up.code in recursive for up in one.callers()))
        for one in seen
        if one.code in recursive or (not recursive and one is seen[0])
    ]
    following = [*calls[1:], None][: len(calls)]
    return tuple(
        call._replace(took=taken(call, inner)) if inner and inner.depth > call.depth else call
        for call, inner in zip(calls, following, strict=True)
    )


def taken(outer: Call, inner: Call) -> Any:
    """The front of a sequence that the inner call was not given, or that an index has passed."""
    pairs = list(zip(outer.arguments.values(), inner.arguments.values(), strict=False))
    sequences = [(a, b) for a, b in pairs if isinstance(a, Sequence) and isinstance(b, Sequence)]
    for whole, rest in sequences:
        count = len(whole) - len(rest)
        if count > 0 and list(whole[count:]) == list(rest):
            return whole[:count]
    for name in outer.arguments.keys() & inner.arguments.keys() & {"i", "index", "start", "pos"}:
        start, end = outer.arguments[name], inner.arguments[name]
        if sequences and isinstance(start, int) and isinstance(end, int) and start < end:
            return sequences[0][0][start:end]
    return None


def why_endless(deepest: Seen) -> str:
    """The likely cause of a recursion that is still going down."""
    calls = [one.call for one in deepest.callers()[::-1]]
    name = mode(call.function for call in calls)
    given = [list(call.arguments.values()) for call in calls if call.function == name]
    first, middle, last = (list(map(size, given[n])) for n in (0, len(given) // 2, -1))
    shrank = [n for n, (early, late) in enumerate(zip(first, last, strict=False)) if late < early]
    if any(last[n] <= 0 or last[n] < middle[n] for n in shrank):
        return f"no base case is reached in {DEEPEST} calls. When should {name} stop?"
    again = ", ".join(map(shown, given[-1]))
    return f"the argument does not shrink. After {DEEPEST} calls it is still {name}({again})."


def size(value: object) -> float:
    if isinstance(value, int | float):
        return value
    return len(value) if isinstance(value, Sequence) else 0
