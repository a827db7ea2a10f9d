"""Answers that may give their value in more than one way: a list in any order, or a property."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from returns.primitives.exceptions import UnwrapFailedError

from bowling.watching.bytecode import has_assert
from bowling.watching.call_graph import reached_from, unwrap_function


def in_any_order(got: Any, wanted: list[Any]) -> bool:
    return isinstance(got, list) and Counter(map(shape_of, got)) == Counter(map(shape_of, wanted))


def shape_of(value: Any) -> Any:
    """Two values have the same shape even if one is of the student's class, and one of ours."""
    if fields := getattr(value, "__match_args__", ()):
        return type(value).__name__, *(shape_of(getattr(value, name)) for name in fields)
    return repr(value)


def listed(answer: Callable[..., Any], *arguments: Any) -> Any:
    """Where the order is free, a tuple, a set or a generator is as good as a list."""
    got = answer(*arguments)
    is_collection = type(got) in (tuple, set, frozenset) or isinstance(got, Iterator)
    return list(got) if is_collection else got


class NoAssertFailed:
    """What a property that is written with `assert` gives in place of True."""

    def __eq__(self, other: object) -> bool:
        return other is True

    def __repr__(self) -> str:
        return "None, and no assert failed"


def holds(answer: Callable[..., Any], *arguments: Any) -> Any:
    """Ask a property. It may return True or False, or use `assert`."""
    try:
        verdict = answer(*arguments)
    except (AssertionError, UnwrapFailedError):  # Hypothesis counts both as a failure.
        return False
    return NoAssertFailed() if verdict is None and asserts(answer) else verdict


def asserts(answer: Callable[..., Any]) -> bool:
    """Without an `assert`, None is only a forgotten `return`."""
    functions = map(unwrap_function, (answer, *reached_from(answer)))
    return any(has_assert(one.__code__) for one in functions if inspect.isfunction(one))
