"""The one judge of style. It looks only at code that ran.

Each function gives an objection, which quotes the student's line and says what to try, or None.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from types import CodeType
from typing import Any, NamedTuple

from returns.result import Result, Success

from bowling.errors.quoting import brief, raised
from bowling.watching.attempts import EXPRESSIONS, Attempt, CallLine
from bowling.watching.inspection import globals_at, may_loop_or_store, source_of
from bowling.watching.tracer import CallRecord, Tracer, quoted_line

Attempts = Sequence[Attempt]

WORDS = {  # They are also the sentences of a homework.
    "recursive": "It reaches its answer by recursion. "
    "A loop that does the work beside a recursive helper does not count.",
    "pure": "It changes nothing that outlives the call, such as its argument or a global. "
    "It neither prints nor reads.",
    "functional": "It is pure, has no `for` or `while` statement, and changes nothing in place or "
    "through `nonlocal`. Comprehensions, local names and the caches of `functools` are fine.",
    "result": "It answers with a `Result` of the package `returns`, as in `Success(42)`.",
}
NO_SOURCE = "I cannot read its source, so I cannot tell. Put it in a file or in a notebook."
REAL_DEPTH = 3  # A function that calls itself just once has not split the problem.
MOST_STARTS = 2  # A helper may be started once for each half.
PLAIN = (int, float, str, bool, type(None))


def not_recursive(
    attempts: Attempts, depth: int = REAL_DEPTH, borrowed: Collection[str] = ()
) -> str | None:
    runs = [attempt.run for attempt in attempts]
    if has_working_recursion(runs, depth, borrowed):
        return None
    advice = "Now do it by recursion: a base case, and a call on something smaller."
    loops = [(loop.call, loop.line) for run in runs for loop in loops_in(run)]
    if loops:
        return objection(f"{advice} A loop does the work now.", loops[0])
    if others := [
        one for run in runs for one in run.seen if one.level > 1 and one.name in borrowed
    ]:
        advice += f" Now only `{others[0].name}` calls itself, and that is not part of this answer."
    return objection(advice, *(line for attempt in attempts[-1:] for line in last_line(attempt)))


def not_pure(attempts: Attempts, may_print: bool = False) -> str | None:
    for attempt in attempts:
        if lasting := attempt.changes.lasting:
            fact = f"It changes {lasting}, and that outlives the call."
            lines = sorted(attempt.changes.in_place.values(), key=lambda one: is_of_a_local(*one))
            return objection(f"{fact} Build a new value, and return it.", *lines[:1])
        if attempt.console.printed and not may_print:
            advice = "It prints. Return the value, and let the caller show it."
            return f"{advice}\n{attempt.printed_at}".strip()
        for call, line in lines_run(attempt):
            if globals_at(call.code, line) & {"input", "open"}:
                advice = "It reads or writes. Take what it needs as an argument."
                return objection(advice, (call, line))
    return None


def objection(advice: str, *lines: CallLine) -> str:
    return "\n".join([advice, *(quoted_line(call.code, line) for call, line in lines)])


def last_line(attempt: Attempt) -> list[CallLine]:
    """Where its answer was returned, if we saw that."""
    return [(call, call.line) for call in attempt.run.seen if call.caller is None][-1:]


def is_of_a_local(call: CallRecord, line: int) -> bool:
    """Does the line name neither an argument nor anything from outside? Then it is not to blame."""
    words = set(re.findall(r"\w+", quoted_line(call.code, line).partition(": ")[2])[:1])
    return words <= set(call.code.co_varnames) - set(call.values)


def lines_run(attempt: Attempt) -> Iterator[tuple[CallRecord, int]]:
    """Each line of each function once."""
    lines = {(call.code, line): call for call in attempt.run.seen for line in call.lines}
    return ((call, line) for (_, line), call in lines.items())


def changes_an_outer_name(attempts: Attempts) -> str | None:
    for attempt in attempts:
        for call, line in attempt.changes.in_place.values():
            source = source_of(call.code)
            if word := source and source.outer_stores.get(line):
                advice = f"It changes a `{word}` name. Pass the value on, or return it."
                return objection(advice, (call, line))
    return None


def not_functional(attempts: Attempts, may_print: bool = False) -> str | None:
    if change := not_pure(attempts, may_print) or changes_an_outer_name(attempts):
        return change
    for attempt in attempts:
        for call, line, _ in loops_in(attempt.run):
            advice = "It has a loop. Use recursion, a fold such as `reduce`, or a comprehension."
            return objection(advice, (call, line))
        for call, line in attempt.changes.in_place.values():
            advice = "It changes a value in place. Build a new one, as `[*items, new]` does."
            return objection(advice, (call, line))
    written = {call.code for one in attempts for call in one.run.seen if call.name[:2] != "__"}
    in_doubt = (
        code for code in written if code.co_name not in EXPRESSIONS and may_loop_or_store(code)
    )
    return NO_SOURCE if any(source_of(code) is None for code in in_doubt) else None


def catches_an_exception(attempts: Attempts) -> str | None:
    """Do-notation raises one too, but only inside its own expression."""
    for attempt in attempts:
        for call in attempt.run.seen:
            if call.error_line and call.is_function:
                advice = "An exception is raised here, and caught. Let the failure stay a value."
                return objection(advice, (call, call.error_line))
    return None


def not_a_result(attempts: Attempts) -> str | None:
    """For a bad game too, it must return a `Result`."""
    for attempt in attempts:
        run = attempt.run
        raising = [(call, call.line) for call in run.seen if call.ending == "raises"]
        if run.error:
            advice = f"It raises {raised(run.error)}. Return a `Failure` instead."
            return objection(advice, *raising[-1:])
        if not isinstance(run.result, Result):
            advice = "Return `Success(total)`, or `Failure(reason)`."
            return objection(f"It returns {brief(run.result)}. {advice}", *last_line(attempt))
    return None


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
