"""Why a run was stopped or raised. Each sentence says only what the recorded calls show."""

from collections import Counter
from collections.abc import Sized
from contextlib import suppress
from traceback import walk_tb
from typing import Any, NamedTuple

from returns.primitives.exceptions import UnwrapFailedError

from bowling.errors.quoting import printable, raised
from bowling.learn.values import call_text
from bowling.watching.inspection import names_in_subscripts
from bowling.watching.tracer import CallRecord, Tracer, quoted_line

MANY = 1000  # Calls, or turns of a loop.
CLOSER = "Does each call come closer to a base case?"
SEQUENCES = (tuple, list, str)


class ArgumentHistory(NamedTuple):
    """One argument in the first call, in one halfway down, and in the last."""

    start: Any
    then: Any
    now: Any

    def is_heading_for(self, goal: int) -> bool:
        return bool(self.then < self.now < goal or self.then > self.now > goal)


def why_stopped(run: Tracer, if_too_deep: str = "") -> str:
    """The cause, and on a line of its own the place."""
    if run.stopped == "depth":
        return why_so_deep(run.stopped_in, run.limit, if_too_deep)
    if run.stopped == "memory":
        call = run.stopped_in[-1]
        place = (
            quoted_line(call.code, call.caller.line)
            if call.caller and call.caller.code is call.code
            else ""
        )
        return f"an argument of {call.name} has grown past {run.limit}. {CLOSER}\n{place}".strip()
    unfinished = f"it had not finished after {run.limit}."
    busiest = max(run.stopped_in or run.seen[-1:], key=lambda one: one.turns, default=None)
    if busiest and busiest.turns > len(run.seen) / MANY and not is_branching(run, busiest):
        place = quoted_line(busiest.code, busiest.loop_line)
        return f"{unfinished} Is there a loop that never ends?\n{place}"
    if len(run.seen) <= MANY:
        return f"{unfinished} Does it wait for the end of something endless?"
    advice = "It answers the same questions again and again: `@cache` would remember them."
    fact = f"{unfinished} It makes too many calls to follow."
    return f"{fact} {advice}" if has_repeats(run) else fact


def is_branching(run: Tracer, busiest: CallRecord) -> bool:
    """A recursion with a short loop at each level makes many calls, but no loop is to blame."""
    return busiest.turns < MANY and any(one.level > 1 for one in run.seen)


def has_repeats(run: Tracer) -> bool:
    questions = Counter(
        call_text(one.name, one.arguments) for one in run.seen[:MANY] if one.level > 1
    )
    return questions.total() > 2 * len(questions)


def why_so_deep(stack: list[CallRecord], limit: str, advice: str) -> str:
    """Compare the first, the middle and the last call of the function that goes deepest."""
    functions = [one for one in stack if one.is_function] or stack
    code = max(functions, key=lambda one: one.level).code
    calls = [one for one in stack if one.code is code]
    # The very last call may be on a side branch. And arguments may go round in 2, 3 or 4 calls.
    late = max(0, len(calls) - 2)
    first, middle, last = calls[0], calls[late - late // 24 * 12], calls[late]
    found = None
    with suppress(ValueError, RecursionError):  # == fails for arrays, and for very deep values.
        found = None if middle is last else cause_of_depth(first, middle, last)
    advice = advice or f"It has come to {call_text(last.name, last.arguments)}. {CLOSER}"
    cause = found or (
        f"it goes deeper than I can follow: my limit is {limit}. "
        f"I cannot tell whether it would end. {advice}"
    )
    return f"{cause}\n{quoted_line(code, middle.line)}"


def cause_of_depth(first: CallRecord, middle: CallRecord, last: CallRecord) -> str | None:
    """None if something may still be on its way to a base case."""
    given = {
        name: ArgumentHistory(first.values[name], middle.values[name], now)
        for name, now in settled(last)
    }
    sequences = {name: one for name, one in given.items() if isinstance(one.now, SEQUENCES)}
    numbers = {name: one for name, one in given.items() if {*map(type, one)} <= {int, float}}
    goals = [one for one in (0, *last.code.co_consts, *last.values.values()) if type(one) is int]
    if any(0 < len(one.now) < length(one.then) for one in sequences.values()):
        return None
    if any(one.is_heading_for(goal) for one in numbers.values() for goal in goals):
        return None
    if fact := past_the_end(sequences, numbers, names_in_subscripts(last.code)):
        return f"no base case is reached. {fact} When should {last.name} stop?"
    call = call_text(last.name, last.arguments)
    if not given or len(given) < len(last.values):
        return None
    if all(one.then == one.now for one in given.values()):
        if sequences and not any(one.now for one in sequences.values()):
            return f"no base case is reached. It is still at {call}. When should it stop?"
        return f"the argument does not shrink. After hundreds of calls it is still {call}."
    longest = max((len(one.now) for one in sequences.values()), default=0)
    stuck = [name for name, one in sequences.items() if one.now and one.start == one.now]
    if stuck and all(
        one.then == one.now or longest < one.then < one.now for one in numbers.values()
    ):
        facts = f"after hundreds of calls, `{stuck[0]}` is as it was, and nothing counts down."
        return f"{facts} Should it get smaller?"
    return None


def past_the_end(
    sequences: dict[str, ArgumentHistory],
    numbers: dict[str, ArgumentHistory],
    subscripted: set[str],
) -> str | None:
    """An argument that has run out, long before the last call."""
    for name, (start, then, now) in sequences.items():
        if not now and not then and length(start) > 0:
            return f"`{name}` is empty, and the calls go on."
    for name, (start, then, now) in numbers.items():
        if now < then < 0 <= start:
            return f"`{name}` has gone past 0 to {now}."
        if (
            name in subscripted
            and sequences
            and all(then > len(one.now) for one in sequences.values())
        ):
            return f"`{name}` has gone past the end to {now}."
    return None


def settled(call: CallRecord) -> list[tuple[str, Any]]:
    """The values of a call that cannot have changed since we saw them, as an iterator can."""
    return [
        (name, value)
        for name, value in call.values.items()
        if isinstance(value, (*SEQUENCES, int, float, dict, set, frozenset, type(None)))
        or callable(value)
    ]


def length(value: object) -> int:
    return len(value) if isinstance(value, Sized) else 0


def what_raised(error: BaseException) -> str:
    """An exception in words. `unwrap` gives none of its own."""
    if isinstance(error, UnwrapFailedError):
        return f"UnwrapFailedError, as it unwrapped {printable(str(error.halted_container))}"
    return raised(error)


def missed_base_case(run: Tracer) -> str:
    """An argument has run out in the innermost call of a recursion, and that call raised."""
    raising = (one for one in run.seen if one.ending == "raises" and one.is_function)
    recursive = [one for one in raising if one.name in one.code.co_names + one.code.co_freevars]
    given = recursive[-1].arguments if recursive else {}
    sequences = [name for name, value in given.items() if isinstance(value, SEQUENCES)]
    if isinstance(run.error, IndexError | ValueError) and sequences and not given[sequences[0]]:
        return (
            f"There, `{sequences[0]}` is empty. Is a base case missing, or does it come too late?"
        )
    return ""


def where_raised(run: Tracer) -> str:
    """The last line of the student's own that the exception came through."""
    passed = walk_tb(run.error.__traceback__) if run.error else []
    places = [quoted_line(frame.f_code, line) for frame, line in passed if run.is_theirs(frame)]
    return places[-1] if places else ""
