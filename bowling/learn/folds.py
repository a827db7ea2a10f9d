"""A fold, shown as the accumulator after each item."""

import sys
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NamedTuple

from returns.maybe import Maybe
from returns.result import Result

from bowling.errors.quoting import brief, is_not
from bowling.learn.causes import what_raised
from bowling.learn.recorder import COPIES
from bowling.learn.values import short_repr
from bowling.show.markup import pre
from bowling.show.records import Records
from bowling.watching.tracer import MOST_BYTES, snapshot

MOST_ITEMS = 1000


class Step(NamedTuple):
    """The accumulator before and after one item."""

    before: Any
    item: Any
    after: Any


class Fold(Records[Step]):
    """If the fold could not go on, `problem` says why."""

    problem: str = ""

    def __str__(self) -> str:
        return "\n".join(filter(None, [super().__str__(), self.problem]))

    def _repr_html_(self) -> str:
        return super()._repr_html_() + (pre(self.problem) if self.problem else "")

    def _header(self) -> list[str]:
        return ["Accumulator", "Item", "New accumulator"]

    def _rows(self) -> list[list[str]]:
        return [list(map(short_repr, step)) for step in self]


def trace_fold(function: Callable[[Any, Any], Any], items: Iterable[Any], initial: Any) -> Fold:
    """The steps of `reduce(function, items, initial)`, as far as the first thousand.

    >>> print(trace_fold(max, [7, 3, 9], 0))
    Accumulator  Item  New accumulator
    0            7     7
    7            3     7
    7            9     9
    """
    if isinstance(items, Result | Maybe):
        raise TypeError(is_not(brief(items), "the items to fold"))
    steps, accumulator, problem = [], initial, ""
    for item in islice(items, MOST_ITEMS):
        before = snapshot(accumulator, COPIES)
        try:
            accumulator = function(accumulator, item)
        except Exception as error:
            given = f"{short_repr(before)} and {short_repr(item)}"
            problem = f"The next step was given {given}. It raised {what_raised(error)}"
            break
        steps.append(Step(before, item, snapshot(accumulator, COPIES)))
        if sys.getsizeof(accumulator) > max(MOST_BYTES, 2 * sys.getsizeof(initial)):
            problem = (
                f"Cut short: the accumulator has grown past {MOST_BYTES // 1_000_000} MB of memory."
            )
            break
    fold = Fold(steps)
    fold.problem = problem
    return fold
