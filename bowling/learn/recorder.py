"""Record the real calls of a running function, and choose those that belong to its recursion."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from types import CodeType
from typing import Any

import bowling.core
from bowling.core import frames
from bowling.core.rules import TEN_PIN
from bowling.errors.quoting import printable
from bowling.learn.causes import missed_base_case, what_raised, where_raised, why_stopped
from bowling.learn.traces import Call, Trace, indexes_in, taken, takes_from_elsewhere
from bowling.learn.values import short_repr
from bowling.watching.console import Console
from bowling.watching.inspection import (
    caches_of,
    globals_of,
    reachable,
    reached_from,
    unwrap_function,
)
from bowling.watching.tracer import CallRecord, Tracer

COPIES = 6  # How deep a value is copied at each call.
MOST_CALLS, MOST_ITEMS, MOST_PRINTED = 20_000, 50, 20
HOW_TO_CALL = "Give trace the function and then its arguments: trace(f, x), not trace(f(x))."
CORE = bowling.core.__name__
SPLIT = frames.__name__  # The core's other recursions are searches, or belong to other rules.


def trace(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Trace:
    """Call a function, and record that call and each recursion that runs inside it.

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
    if not callable(function):
        return Trace((), problem=f"{short_repr(function)} is not a function. {HOW_TO_CALL}")
    notes: list[str] = []

    def call() -> Any:
        result = function(*arguments, **keywords)
        if not inspect.isgenerator(result):
            return result
        items = list(islice(result, MOST_ITEMS))  # A generator does nothing until it is asked.
        if len(items) == MOST_ITEMS:
            notes.append(f"Only the first {MOST_ITEMS} items were asked for.")
        return (item for part in (items, result) for item in part)

    hits = {cache: cache.cache_info().hits for cache in caches_of(function)}
    ours = () if circles_of(function) else (SPLIT,)
    run, console = Tracer(globals_of(function), ours, MOST_CALLS, copies=COPIES), Console()
    with console.catching():
        run.run(call)
    if isinstance(run.error, TypeError) and not run.seen:
        notes.append(HOW_TO_CALL)
    for cache, before in hits.items():
        if count := cache.cache_info().hits - before:
            notes.append(about_cache(cache.__name__, count))
    if hasattr(function, "__wrapped__") and function not in hits:
        notes.append("If its decorator is a cache, the calls that it answers are not shown.")
    if not run.seen and not run.error:
        notes.append(f"It returned {short_repr(run.result)}, and ran no Python that I can show.")

    tree = list(in_order(run.seen, recursive_codes(function, run.seen)))
    indexes = {pair for code in {one.code for one in run.seen} for pair in indexes_in(code)}
    passes_on = {seen: inner[0] for _, seen, inner in tree if len(inner) == 1}
    # If one call takes from the back, then another only seems to take from the front.
    from_elsewhere = {one.code for one in passes_on if takes_from_elsewhere(one, passes_on[one])}
    took = {
        one: taken(one, inner, indexes)
        for one, inner in passes_on.items()
        if one.code not in from_elsewhere
    }
    return Trace(
        calls=tuple(as_call(depth, seen, took.get(seen)) for depth, seen, _ in tree),
        result=None if run.stopped else run.result,
        problem=problem_of(run),
        endings=tuple(ending_of(seen) for _, seen, _ in tree),
        note="\n".join(filter(None, [" ".join(notes), about_printing(console)])),
    )


def about_cache(name: str, count: int) -> str:
    calls = "1 call, which is" if count == 1 else f"{count:,} calls, which are"
    return f"The cache of {name} answered {calls} not shown. {name}.cache_clear() empties it."


def about_printing(console: Console) -> str:
    lines = [printable(line) for line in console.printed.splitlines()[:MOST_PRINTED]]
    more = console.lines - len(lines)
    gap = [f"... and {more:,} more lines"] if more > 0 else []
    return "\n".join(["It printed:", *lines, *gap]) if lines else ""


def problem_of(run: Tracer) -> str:
    if run.stopped:
        return "Cut short: " + why_stopped(run, if_too_deep="Try a smaller argument.")
    if not run.error:
        return ""
    lines = [f"It raised {what_raised(run.error)}", where_raised(run), missed_base_case(run)]
    return "\n".join(filter(None, lines))


def recursive_codes(function: Any, seen: list[CallRecord]) -> set[CodeType]:
    """The functions that can come to call themselves, directly or through one another."""
    callees = defaultdict(set)
    for one in seen:
        callees[one.caller and one.caller.code].add(one.code)

    codes = {one.code for one in seen}
    in_this_run = {code for code in codes if code in reachable(callees[code], callees.__getitem__)}
    # Many calls of ours would bury a recursion of the student's own.
    own = in_this_run - {one.code for one in seen if one.module == SPLIT}
    return (own or in_this_run) | circles_of(function)


def circles_of(function: Any) -> set[CodeType]:
    """A short run may end before a circle closes, so we also look at what functions mention."""
    if globals_of(function).get("__name__", "").startswith(CORE):
        return set()  # Some of the core recurses only under other rules.
    return {
        unwrap_function(one).__code__
        for one in reached_from(function)
        if unwrap_function(one) in map(unwrap_function, reached_from(one))
    }


def in_order(
    seen: list[CallRecord], codes: set[CodeType]
) -> Iterator[tuple[int, CallRecord, list[CallRecord]]]:
    """The depth, the call and its inner calls. The first call is always among them."""
    inner: dict[CallRecord | None, list[CallRecord]] = defaultdict(list)
    wanted = {one for one in seen if one.code in codes and one.is_function} | set(seen[:1])
    nearest: dict[CallRecord | None, CallRecord | None] = {None: None}
    for one in seen:
        nearest[one] = one if one in wanted else nearest[one.caller]
        if one in wanted:
            inner[nearest[one.caller]].append(one)
    # The calls may be too deep to recurse on.
    waiting = [(0, one) for one in reversed(inner[None])]
    while waiting:
        depth, one = waiting.pop()
        yield depth, one, inner[one]
        waiting += [(depth + 1, callee) for callee in reversed(inner[one])]


def as_call(depth: int, seen: CallRecord, took: Any) -> Call:
    """The core's functions take ten-pin by default, so such a call reads the same without it."""
    hidden = TEN_PIN if seen.module.startswith(CORE) else object()
    arguments = {name: value for name, value in seen.arguments.items() if value is not hidden}
    returned = tuple(seen.yielded) if seen.is_generator else seen.returned
    return Call(depth, seen.name, arguments, took, returned, seen.ending == "returns")


def ending_of(seen: CallRecord) -> str:
    """The last words about a call. One that was cut short has none."""
    is_closed = seen.error is GeneratorExit
    raises = f"raises {seen.error.__name__}" if seen.error and seen.ending == "raises" else ""
    if not seen.is_generator:
        return f"returns {short_repr(seen.returned)}" if seen.ending == "returns" else raises
    items = short_repr(seen.yielded)[1:].removesuffix("]") or "nothing"
    if seen.ending == "yields" or is_closed:
        return f"yields {items}, and is not asked for more"
    return f"yields {items}" + (f", and {raises}" if raises else "")
