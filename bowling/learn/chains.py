"""A chain of `Result`, shown as two tracks: each step, and whether it was skipped."""

from collections.abc import Callable, Iterator
from functools import partial
from types import FrameType
from typing import Any, NamedTuple

from returns.result import Failure, Result, Success

from bowling.learn.recorder import problem_of
from bowling.learn.values import short_repr
from bowling.show.markup import LEFT, pre, tag, text
from bowling.show.records import Records
from bowling.watching.console import Console
from bowling.watching.inspection import globals_of, unwrap_function
from bowling.watching.tracer import Tracer

RUNS_ON = {"map": Success, "bind": Success, "alt": Failure, "lash": Failure}
METHODS = {getattr(kind, name).__code__ for kind in (Success, Failure) for name in RUNS_ON}
PLUMBING = ("returns", "toolz")  # Such as `flow`, which only passes a result on.
COLOURS = ("46,160,67", "219,109,40")  # Of the two tracks: green and orange.
LONGEST_VALUE, MOST_STEPS = 60, 200
HOW_TO_CALL = "Give the function and then its arguments: trace_result(f, x), not f(x)."
NO_STEPS = "It made no call of map, bind, alt or lash on a Result."


class ChainStep(NamedTuple):
    """One call such as `before.map(function)`. If the function raised, `after` is None."""

    method: str
    function: str
    before: Result[Any, Any]
    after: Any
    skipped: bool


class Chain(Records[ChainStep]):
    """The steps in order. `problem` says why there is no `result`."""

    result: Any = None
    problem: str = ""

    def _header(self) -> list[str]:
        return ["Step", "Success", "Failure"]

    def _rows(self) -> list[list[str]]:
        rows, latest = [], None
        for step in self[:MOST_STEPS]:
            if step.before is not latest:
                rows.append(["start", *on_its_track(step.before)])
            cells = on_its_track(step.after, "skipped" if step.skipped else "")
            rows.append([f"{step.method}({step.function})", *cells])
            latest = step.after
        if len(self) > MOST_STEPS:
            rows.append([f"... and {len(self) - MOST_STEPS:,} more", "", ""])
        return rows

    def _last_words(self) -> str:
        return self.problem or (
            "" if self else f"It returned {short_repr(self.result)}. {NO_STEPS}"
        )

    def __str__(self) -> str:
        return "\n".join(filter(None, [super().__str__() if self else "", self._last_words()]))

    def _repr_html_(self) -> str:
        head = tag("tr", "".join(tag("th", name, LEFT) for name in self._header()))
        body = "".join(html_row(*row) for row in self._rows())
        table = tag(
            "table", tag("thead", head) + tag("tbody", body), "margin-left:0;table-layout:auto"
        )
        return (table if self else "") + (pre(words) if (words := self._last_words()) else "")


def on_its_track(value: object, words: str = "") -> list[str]:
    """A cell for each track. One of them has the words, or else what the result holds."""
    if isinstance(value, Success):
        return [words or short_repr(value.unwrap(), LONGEST_VALUE), ""]
    if isinstance(value, Failure):
        return ["", words or short_repr(value.failure(), LONGEST_VALUE)]
    return ["no Result" if value is None else f"no Result: {short_repr(value, LONGEST_VALUE)}", ""]


def html_row(step: str, *tracks: str) -> str:
    """Each track is a rail, which is bright where the result is on it."""
    cells = [tag("td", text(step), f"{LEFT};font-family:monospace")]
    for words, colour in zip(tracks, COLOURS, strict=True):
        rail = f"border-left:6px solid rgba({colour},{1 if words else 0.2})"
        look = "font-style:italic" if words == "skipped" else "font-family:monospace"
        cells.append(tag("td", text(words), f"{LEFT};{rail};{look}"))
    return tag("tr", "".join(cells), "background-color:transparent")


def trace_result(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Chain:
    """Call a function, and record each `map`, `bind`, `alt` and `lash` of its own chain.

    >>> def half(number):
    ...     return Failure("odd") if number % 2 else Success(number // 2)
    >>> trace_result(lambda number: half(number).bind(half).map(str), 6)
    Step        Success  Failure
    start       3
    bind(half)           'odd'
    map(str)             skipped
    """
    steps: list[tuple[int, ChainStep]] = []

    def on_call(frame: FrameType) -> Any:
        callers = list(callers_of(frame)) if frame.f_code in METHODS else []
        is_inside_a_step = any(one.f_globals is frame.f_globals for one in callers)
        if not callers or is_inside_a_step:
            return None
        depth = sum(map(has_its_own_chain, callers))
        return partial(on_event, depth, step_of(frame))

    def on_event(depth: int, step: ChainStep, frame: FrameType, event: str, value: Any) -> Any:
        if event == "return":
            steps.append((depth, step._replace(after=value)))
        return frame.f_trace

    run = Tracer(globals_of(function), on_other_call=on_call)
    with Console().catching():
        run.run(lambda: function(*arguments, **keywords))
    outermost = min((depth for depth, _ in steps), default=0)
    chain = Chain(step for depth, step in steps if depth == outermost)
    chain.result, chain.problem = run.result, problem_of(run) if callable(function) else HOW_TO_CALL
    return chain


def step_of(frame: FrameType) -> ChainStep:
    before, function = (frame.f_locals[name] for name in frame.f_code.co_varnames[:2])
    method, name = frame.f_code.co_name, getattr(unwrap_function(function), "__name__", "...")
    return ChainStep(
        method, name.strip("<>"), before, None, not isinstance(before, RUNS_ON[method])
    )


def callers_of(frame: FrameType) -> Iterator[FrameType]:
    """Up to the tracer, which is the last."""
    while frame.f_back and frame.f_code is not Tracer.run.__code__:
        frame = frame.f_back
        yield frame


def has_its_own_chain(frame: FrameType) -> bool:
    """A lambda, or a helper that is given a `Result`, only goes on with its caller's chain."""
    code, package = frame.f_code, str(frame.f_globals.get("__name__")).partition(".")[0]
    given = (frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount])
    goes_on = not code.co_name.isidentifier() or any(isinstance(one, Result) for one in given)
    return package not in PLUMBING and not goes_on
