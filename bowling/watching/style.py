"""The one judge of style. It looks only at code that ran.

Each function gives an objection, which quotes the student's line and says what to try, or None.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from returns.result import Result

from bowling.errors.quoting import brief, raised
from bowling.watching.attempts import Attempt
from bowling.watching.bytecode import globals_at, may_loop_or_store
from bowling.watching.calls import CallRecord, quoted_line
from bowling.watching.changes import EXPRESSIONS, CallLine
from bowling.watching.recursion import REAL_DEPTH, has_working_recursion, loops_in
from bowling.watching.source import source_of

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
