"""Does a recursion do the work? Where we cannot be sure that it does not, we accept it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from types import CodeType
from typing import Any, NamedTuple

from returns.result import Success

from bowling.watching.calls import CallRecord
from bowling.watching.source import source_of
from bowling.watching.tracer import Tracer

REAL_DEPTH = 3  # A function that calls itself just once has not split the problem.
MOST_STARTS = 2  # A helper may be started once for each half.
PLAIN = (int, float, str, bool, type(None))


class Loop(NamedTuple):
    """A loop statement that ran. `calls` had begun by its last turn."""

    call: CallRecord
    line: int
    calls: int


def loops_in(run: Tracer) -> Iterator[Loop]:
    for call in run.seen:
        source = source_of(call.code) if call.is_function else None
        for line in sorted(source.loops.keys() & call.lines.keys()) if source else ():
            yield Loop(call, line, call.lines[line])


def is_called_by(call: CallRecord, names: Collection[str]) -> bool:
    """Is it a call of one of these functions, or one that they led to?"""
    return any(one.code.co_qualname in names for one in (call, *call.callers()))


def deep_recursions(run: Tracer, depth: int) -> dict[CodeType, CallRecord]:
    """The first call of each function that goes so deep. A loop that starts many does not count."""
    starts = Counter(one.code for one in run.seen if one.level == 1)
    deep = {one.code for one in run.seen if one.level >= depth and not is_for_show(one)}
    firsts = (one for one in reversed(run.seen) if one.code in deep and one.is_function)
    return {one.code: one for one in firsts if starts[one.code] <= MOST_STARTS}


def is_for_show(call: CallRecord) -> bool:
    """Its result is thrown away, and it has nothing to collect its work in."""
    can_collect = any(isinstance(value, list | dict | set) for value in call.values.values())
    return call.is_ignored and call.returned is not None and not can_collect


def has_working_recursion(runs: Sequence[Tracer], depth: int, borrowed: Collection[str]) -> bool:
    """The recursion of a `borrowed` function, such as an earlier answer, does not count."""
    uses: dict[CodeType, list[tuple[Tracer, CallRecord]]] = {}
    for run in runs:
        for code, first in deep_recursions(run, depth).items():
            if not is_called_by(first, borrowed):
                uses.setdefault(code, []).append((run, first))
    return any(
        not is_always_the_same([first for _, first in each], len(runs))
        and not all(comes_after_the_work(*one) for one in each)
        and not any(leaves_the_work_to_a_loop(*one) for one in each)
        for each in uses.values()
    )


def is_always_the_same(firsts: list[CallRecord], examples: int) -> bool:
    """As `countdown(5)` is. It cannot have seen the input."""
    facts = [(*call.values.values(), call.returned) for call in firsts]
    facts = [tuple(one for one in fact if not callable(one)) for fact in facts]
    is_plain = all(isinstance(one, PLAIN) for fact in facts for one in fact)
    return 1 < examples == len(firsts) and is_plain and len(set(facts)) == 1


def loops_outside(run: Tracer, first: CallRecord) -> list[Loop]:
    def is_in_it(call: CallRecord) -> bool:
        return any(one.code is first.code for one in (call, *call.callers()))

    return [loop for loop in loops_in(run) if not is_in_it(loop.call)]


def comes_after_the_work(run: Tracer, first: CallRecord) -> bool:
    """A loop ran, and the recursion only adds up, counts or hands back what it was then given."""
    given = list(run.seen[0].arguments.values())
    made = [
        value for value in first.values.values() if not any(is_alike(value, one) for one in given)
    ]
    is_a_summary = any(is_alike(one, first.returned) for value in made for one in summaries(value))
    return is_a_summary and bool(loops_outside(run, first))


def summaries(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, list | tuple):
        for summary in (len, sum, max, min, lambda parts: sum(map(sum, parts))):
            with suppress(TypeError, ValueError):
                yield summary(value)


def leaves_the_work_to_a_loop(run: Tracer, first: CallRecord) -> bool:
    """A loop ran after the recursion began, and the recursion did not give the answer."""
    place = run.seen.index(first)
    is_followed = any(loop.calls > place for loop in loops_outside(run, first))
    gave = [first.returned, *(first.returned if isinstance(first.returned, tuple | list) else ())]
    return is_followed and not any(is_alike(one, run.result) for one in gave)


def is_alike(one: Any, other: Any) -> bool:
    """Equal, but for a `Success` around it, or a list in place of a tuple."""

    def bare(value: Any) -> Any:
        value = value.unwrap() if isinstance(value, Success) else value
        return list(value) if isinstance(value, tuple) else value

    with suppress(Exception):  # As from a NumPy array, which is neither true nor false.
        return bool(bare(one) == bare(other))
    return False
