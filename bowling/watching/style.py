"""The one judge of style. It looks only at code that ran.

Each function gives an objection, which quotes the student's line and says what to try, or None.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from types import CodeType
from typing import Any

from returns.result import Result, Success
from toolz import unique

from bowling.errors.quoting import brief, raised
from bowling.watching.attempts import CHANGING, EXPRESSIONS, PRINTS, Attempt, CallLine
from bowling.watching.inspection import may_loop_or_store, names_in, source_of
from bowling.watching.tracer import CallRecord, Tracer, quoted_line

Attempts = Sequence[Attempt]

WORDS = {  # They are also the sentences of a homework.
    "recursive": "A function calls itself, directly or through others, and goes deep. Its result "
    "is used, varies, and does not only add up what a loop has made. A loop may run beside it: "
    "`functional` is the word that forbids loops.",
    "pure": "It changes nothing that outlives the call, such as its argument or a global. "
    "It does not print or log, and reads or writes no file.",
    "functional": "It is pure, has no `for` or `while` statement, and changes nothing in place or "
    "through `nonlocal`. Comprehensions, local names and the caches of `functools` are fine.",
    "result": "It answers with a `Result` of the package `returns`, as in `Success(42)`.",
}
NO_SOURCE = "I cannot read its source, so I cannot tell. Put it in a file or in a notebook."
EFFECTS = {*CHANGING, "print"}
REAL_DEPTH = 3  # A function that calls itself just once has not split the problem.


def not_recursive(
    attempts: Attempts, depth: int = REAL_DEPTH, borrowed: Collection[str] = ()
) -> str | None:
    """The recursion of a `borrowed` function, such as an earlier answer, does not count."""
    runs, facts = [attempt.run for attempt in attempts], []
    deep = (one for run in runs for one in run.seen if one.level == depth and one.is_function)
    for call in unique(deep, key=lambda one: (one.code, is_called_by(one, borrowed))):
        if is_called_by(call, borrowed):
            why = "it is not part of this answer"
        elif not (why := why_idle(call.code, runs, depth) or ""):
            return None
        facts.append((f"`{call.name}` calls itself, but {why}.", (call, call.code.co_firstlineno)))
    advice = "Now do it by recursion: a base case, and a call on something smaller."
    if facts:
        return objection(f"{advice} {facts[0][0]}", facts[0][1])
    lines = [loop for run in runs for loop in loops_in(run)] or last_line(attempts[-1])
    return objection(f"{advice} No function calls itself {depth} levels deep.", *lines[:1])


def is_called_by(call: CallRecord, names: Collection[str]) -> bool:
    """Is it a call of one of these functions, or one that they led to?"""
    return any(one.code.co_qualname in names for one in (call, *call.callers()))


def loop_beside(attempts: Attempts) -> str | None:
    """We cannot tell whether such a loop does the work. A teacher can."""
    loops = (loop for attempt in attempts for loop in loops_in(attempt.run))
    return next((objection("a loop runs beside the recursion.", loop) for loop in loops), None)


def not_pure(attempts: Attempts, may_print: bool = False) -> str | None:
    for attempt in attempts:
        if lasting := attempt.changes.lasting:
            fact = f"It changes {lasting}, and that outlives the call."
            lines = sorted(attempt.changes.in_place.values(), key=lambda one: is_of_a_local(*one))
            return objection(f"{fact} Build a new value, and return it.", *lines[:1])
        for advice, line in attempt.changes.outside.items():
            if not (may_print and advice == PRINTS):
                return objection(advice, line)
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
        for call, line in loops_in(attempt.run):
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


def loops_in(run: Tracer) -> Iterator[CallLine]:
    """The loop statements that ran."""
    for call in run.seen:
        source = source_of(call.code) if call.is_function else None
        if source:
            yield from ((call, line) for line in sorted(source.loops & call.lines))


def calls_of_itself(call: CallRecord) -> list[CallRecord]:
    """The call, and those of the same function that it is inside. The first call comes last."""
    return [one for one in (call, *call.callers()) if one.code is call.code]


def why_idle(code: CodeType, runs: Sequence[Tracer], depth: int) -> str | None:
    """The fact that shows that a recursive function does not do the work, if there is one."""
    calls = [(run, one) for run in runs for one in run.seen if one.code is code]
    starts = [(run, one) for run, one in calls if one.level == 1]
    if all(only_adds_up_a_loop(run, first) for run, first in starts):
        return "it only adds up what a loop has made"
    if any(has_other_effects(run, code) for run in runs):
        return None
    deep = (calls_of_itself(one) for _, one in calls if one.level == depth)
    if all(any(one.is_ignored for one in chain) for chain in deep):
        return "its result is thrown away"
    answers_vary = not are_all_alike([run.result for run, _ in starts])
    if answers_vary and are_all_alike([first.returned for _, first in starts]):
        return f"its result is always {brief(starts[0][1].returned)}"
    return None


def has_other_effects(run: Tracer, code: CodeType) -> bool:
    """May it hand its work on in some other way than by returning it?"""
    inside: set[CallRecord | None] = set()
    for call in run.seen:
        if call.code is code or call.caller in inside:
            inside.add(call)
            given = {getattr(value, "__name__", "") for value in call.values.values()}
            is_changing = may_loop_or_store(call.code) or (names_in(call.code) | given) & EFFECTS
            if call.is_function and (is_changing or call.is_generator or call.ending == "raises"):
                return True
    return False


def only_adds_up_a_loop(run: Tracer, first: CallRecord) -> bool:
    """A loop ran, and the recursion only adds up, counts or hands back what it was then given."""
    given = list(run.seen[0].arguments.values())
    made = [one for one in first.values.values() if not any(is_alike(one, old) for old in given)]
    is_a_summary = any(is_alike(one, first.returned) for value in made for one in summaries(value))
    callers = ((call, *call.callers()) for call, _ in loops_in(run))
    return is_a_summary and any(all(one.code is not first.code for one in each) for each in callers)


def summaries(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, list | tuple):
        for summary in (len, sum, max, min, lambda parts: sum(map(sum, parts))):
            with suppress(TypeError, ValueError):
                yield summary(value)


def is_alike(one: Any, other: Any) -> bool:
    """Equal, but for a `Success` around it, or a list in place of a tuple."""

    def bare(value: Any) -> Any:
        value = value.unwrap() if isinstance(value, Success) else value
        return list(value) if isinstance(value, tuple) else value

    with suppress(Exception):  # As from a NumPy array, which is neither true nor false.
        return bool(bare(one) == bare(other))
    return False


def are_all_alike(values: Sequence[Any]) -> bool:
    return all(is_alike(one, values[0]) for one in values)
