"""The text of each exercise ends in a line that says how to solve it. The check reads that line."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any

from bowling.learn.demands import Demand, avoiding, functionally, purely, using, without_the_package
from bowling.watching.attempts import Attempt
from bowling.watching.style import catches_an_exception, changes_an_outer_name, not_recursive
from bowling.watching.tracer import CallRecord

MOST_HALVINGS = 12  # To halve 52 items takes 7 levels, and to take them one by one takes 52.
MORE_CALLS = 3  # So many times the calls of the solution is another way of working.
LONG_WAIT = 1500  # More games than Python has room for calls.
JUST_AS_GOOD = {"pipe": ["thread_first", "thread_last", "compose", "compose_left", "flow"]}


def demands_in(how: str, borrowed: Collection[str], solution: Callable[[], Any]) -> list[Demand]:
    """`borrowed` are the functions that the notebook has apart from this answer."""
    known: dict[str, list[Demand]] = {
        "in any way": [],
        "without the package": [without_the_package],
        "by recursion": [partial(not_recursive, borrowed=borrowed), purely, changes_an_outer_name],
        "in functional style": [functionally],
        "without catching an exception": [catches_an_exception],
        "with a tail call": [by_tail_calls],
        "with one bounce for each score": [by_bouncing],
        "by halves": [partial(by_halves, solution)],
        "with the old tail shared": [by_sharing],
    }
    phrases = how.split(", ")
    return [one for words in phrases for one in (by_name(words) if "`" in words else known[words])]


def by_name(words: str) -> list[Demand]:
    """As in "with `reduce` or `accumulate`", and "without `filter`"."""
    names = re.findall(r"(\w+)`", words)  # Of `Result.do`, that is "do".
    if words.startswith("without"):
        return [avoiding(*names)]
    return [using(*names, *JUST_AS_GOOD.get(names[0], ()))]


def by_tail_calls(attempts: Sequence[Attempt]) -> str | None:
    """After a tail call there is nothing left to do, so each call returns what the next one did."""
    calls = (one for attempt in attempts for one in attempt.run.seen if one.level > 1)
    if all(one.caller and one.caller.returned == one.returned for one in calls):
        return None
    return "Now make the call a tail call: do the work in its arguments, and return what it gives."


def by_bouncing(attempts: Sequence[Attempt]) -> str | None:
    bounces = (sum(one.caller is None for one in attempt.run.seen) for attempt in attempts)
    if max(bounces) >= LONG_WAIT:
        return None
    return "Now look at one score only, and return a function that does the rest."


def by_halves(solution: Callable[[], Any], attempts: Sequence[Attempt]) -> str | None:
    """Where the solution can leave one half out, the answer must too."""
    if any(one.level > MOST_HALVINGS for attempt in attempts for one in first_recursion(attempt)):
        return "Now cut the items in the middle, so that each call has only half as many."
    busiest = max(attempts, key=lambda attempt: len(first_recursion(attempt)))
    ours = Attempt(solution()).make(partial(solution(), *busiest.arguments))
    calls, enough = len(first_recursion(busiest)), len(first_recursion(ours))
    if calls > MORE_CALLS * enough + MOST_HALVINGS:
        return f"But it makes {calls} calls where {enough} are enough. Need it look at both halves?"
    return None


def first_recursion(attempt: Attempt) -> list[CallRecord]:
    """The calls of the recursion that begins first. A helper, such as a merge, may go deeper."""
    inner = (one.code for one in attempt.run.seen if one.level > 1 and one.is_function)
    code = next(inner, None)
    return [one for one in attempt.run.seen if one.code is code]


def by_sharing(attempts: Sequence[Attempt]) -> str | None:
    """A link that equals one of the old history must be that very link."""
    for attempt in attempts:
        history = next(iter(attempt.run.seen[0].arguments.values()))
        for new in links_of(attempt.run.result):
            if any(new == old and new is not old for old in links_of(history)):
                return "But it copies links that have not changed. Return the old ones themselves."
    return None


def links_of(history: Any) -> Iterator[Any]:
    if history is not None:
        yield history
        yield from links_of(history[1])
