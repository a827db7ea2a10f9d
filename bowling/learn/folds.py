"""A fold, shown as the accumulator after each item."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NamedTuple

from returns.maybe import Maybe
from returns.result import Result

from bowling.errors.quoting import brief, is_not
from bowling.learn.recorder import COPIES
from bowling.learn.values import short_repr
from bowling.show.records import Records
from bowling.watching.tracer import snapshot

MOST_ITEMS = 1000


class Step(NamedTuple):
    """The accumulator before and after one item."""

    before: Any
    item: Any
    after: Any


class Fold(Records[Step]):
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
    steps, accumulator = [], initial
    for item in islice(items, MOST_ITEMS):
        before, accumulator = snapshot(accumulator, COPIES), function(accumulator, item)
        steps.append(Step(before, item, snapshot(accumulator, COPIES)))
    return Fold(steps)
