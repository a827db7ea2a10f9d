"""The text of each exercise ends in a line that says how to solve it. The check reads that line."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from bowling.learn.advice import as_lists
from bowling.learn.demands import (
    Demand,
    avoiding,
    functionally,
    purely,
    using,
    with_no_side_effect,
    without_the_package,
)
from bowling.watching.attempts import Attempt
from bowling.watching.state import ways_to_forget
from bowling.watching.style import (
    catches_an_exception,
    changes_an_outer_name,
    is_called_by,
    not_recursive,
)
from bowling.watching.tracer import CallRecord

MORE_LEVELS = 3  # Than the solution needs. There are several ways to write a base case.
MORE_GROWTH = 3  # So many times the solution's growth is another way of working.
LONG_WAIT = 1500  # More games than Python has room for calls.
ON_THE_PAGE = ("score", "roll", "split", "total")
JUST_AS_GOOD = {"pipe": ["thread_first", "thread_last", "compose", "compose_left", "flow"]}


def demands_in(how: str, borrowed: Collection[str], solution: Callable[[], Any]) -> list[Demand]:
    """`borrowed` are the functions that the notebook has apart from this answer."""
    known: dict[str, list[Demand]] = {
        "in any way": [],
        "without the package": [without_the_package],
        "by recursion": [partial(not_recursive, borrowed=borrowed), purely, changes_an_outer_name],
        "in functional style": [functionally],
        "as a pure function": [with_no_side_effect],
        "as one right fold": [as_a_right_fold],
        "without the finished page": [partial(without_the_page, borrowed)],
        "without catching an exception": [catches_an_exception],
        "with a tail call": [by_tail_calls],
        "with one bounce for each score": [by_bouncing],
        "by halves": [partial(by_halves, solution, borrowed)],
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


def as_a_right_fold(attempts: Sequence[Attempt]) -> str | None:
    """The fold gets the items as they were given, always ends alike, and gives the answer."""
    ends = []
    for attempt in attempts:
        calls = (one for one in attempt.run.seen if one.name == "fold_right" and one.level == 1)
        folds = [(list(one.arguments.values()), one.returned) for one in calls]
        if not folds:
            return "Now do it with `fold_right`."
        wanted = as_lists([attempt.arguments[-1], attempt.run.result])
        whole = [end for (_, items, end), result in folds if as_lists([items, result]) == wanted]
        ends += whole[:1] or [object()]
    if all(end == ends[0] for end in ends):
        return None
    return "But the work is done outside the fold. Give it the items, and let its step do the work."


def without_the_page(borrowed: Collection[str], attempts: Sequence[Attempt]) -> str | None:
    """The notebook of the whole scorer ends with a page that has the answers."""
    called = {one.code.co_qualname for attempt in attempts for one in attempt.run.seen}
    theirs = {*borrowed, getattr(attempts[0].answer, "__name__", "")}
    used = [name for name in ON_THE_PAGE if name in called & theirs]
    return (
        f"But `{used[0]}`, from the finished page, does the work. Write your own." if used else None
    )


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


def by_halves(
    solution: Callable[[], Any], borrowed: Collection[str], attempts: Sequence[Attempt]
) -> str | None:
    """On a long input, the depth and the work must grow as those of the solution do."""
    answer, ours = attempts[0].answer, solution()
    short, long, inputs = LONG_INPUTS[ours.__name__]

    def depth_and_work(function: Any, count: int) -> tuple[int, int]:
        """The worst on so many items. The work of an earlier answer is not this one's."""
        depths, works = [0], [1]
        for arguments in inputs(count):
            for forget in ways_to_forget(function):
                forget()
            attempt = Attempt(function, notes_ours=False).make(partial(function, *arguments))
            own = (one for one in attempt.run.seen if not is_called_by(one, borrowed))
            depths += [one.level for one in first_recursion(attempt)]
            works.append(sum(1 + one.turns for one in own))
        return max(depths), max(works)

    (_, little), (depth, much) = (depth_and_work(answer, count) for count in (short, long))
    (_, our_little), (enough, our_much) = (depth_and_work(ours, count) for count in (short, long))
    if depth > enough + MORE_LEVELS:
        fact = f"On {long:,} items it can go {depth} calls deep, where {enough} are enough."
        return f"Now cut the items in the middle, so that each call has only half as many. {fact}"
    if much / little > MORE_GROWTH * our_much / our_little:
        growth = f"{long:,} items take it {much / little:.0f} times the work of {short}"
        needed = f"{our_much / our_little:.0f} times is enough"
        return f"But {growth}, where {needed}. Need it look at both halves?"
    return None


def in_several_orders(count: int) -> list[tuple[int, ...]]:
    """Rising, falling, up and then down, and mixed. A cut by value is lucky with only some."""
    rising = tuple(range(count))
    mixed = [tuple(Random(seed).sample(rising, count)) for seed in range(3)]
    return [rising, rising[::-1], rising[::2] + rising[::-2], *mixed]


# For each exercise that is done by halves: a short length, a long one, and inputs of a length.
LONG_INPUTS: dict[str, tuple[int, int, Callable[[int], list[tuple[Any, ...]]]]] = {
    "beaten": (32, 1024, lambda n: [(mine, tuple(range(n))) for mine in (-1, n // 3, n - 1, n)]),
    "in_order": (16, 128, lambda n: [(scores,) for scores in in_several_orders(n)]),
    "in_halves": (16, 128, lambda n: [(min, n, tuple(range(n)))]),
}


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
