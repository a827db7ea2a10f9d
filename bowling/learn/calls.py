"""What a call really calls, and which calls are worth a step of their own."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import partial
from types import CodeType
from typing import Any, NamedTuple

from toolz import curry
from toolz.functoolz import Compose

from bowling.learn.definitions import definition_of, definition_of_code
from bowling.learn.evaluation import value_of
from bowling.learn.recorder import circles_of
from bowling.learn.terms import Closure, Term, Value, every_part
from bowling.watching.inspection import reachable
from bowling.watching.tracer import CallRecord


class DirectCall(NamedTuple):
    function: Any
    arguments: list[Term]
    keywords: dict[str, Term]


def as_given(term: ast.Call) -> DirectCall:
    """A call whose parts are all values, with each `*` and `**` spread out."""
    arguments: list[Term] = []
    for one in term.args:
        arguments += map(Value, value_of(one.value)) if isinstance(one, ast.Starred) else [one]
    keywords: dict[str, Term] = {}
    for word, one in ((keyword.arg, keyword.value) for keyword in term.keywords):
        keywords |= {word: one} if word else as_terms(value_of(one))
    return DirectCall(value_of(term.func), arguments, keywords)


def as_terms(keywords: dict[str, Any]) -> dict[str, Term]:
    return {word: Value(one) for word, one in keywords.items()}


def opened(direct: DirectCall) -> DirectCall | None:
    """The call that a method, a `partial`, a cache or a callable object passes on."""
    function, arguments, keywords = direct
    if inspect.ismethod(function):
        return DirectCall(function.__func__, [Value(function.__self__), *arguments], keywords)
    if isinstance(function, partial | curry):
        fixed = as_terms(function.keywords or {})
        return DirectCall(function.func, [*map(Value, function.args), *arguments], fixed | keywords)
    if hasattr(function, "cache_clear"):
        return DirectCall(function.__wrapped__, arguments, keywords)
    if inspect.isfunction(method := inspect.getattr_static(type(function), "__call__", None)):
        return DirectCall(method, [Value(function), *arguments], keywords)
    return None


def innermost(direct: DirectCall) -> DirectCall:
    inner = opened(direct)
    return innermost(inner) if inner else direct


def functions_within(value: Any) -> Iterator[Any]:
    """The functions that a call of this value is sure to be about."""
    if isinstance(value, Compose):
        for one in (value.first, *value.funcs):
            yield from functions_within(one)
    elif callable(value):
        yield innermost(DirectCall(value, [], {})).function
        for one in value.args if isinstance(value, partial | curry) else ():
            yield from functions_within(one)


class Detail(IntEnum):
    """Which calls stay in the line when a function is entered. Each kind adds to those before it.

    All else is worked out at once, and gets no step.
    """

    NOTHING = 0
    RECURSION = 1  # Calls that lead to a recursion.
    GIVEN = 2  # Calls of a function that came as an argument.
    RULES = 3  # Folds, chains, pipes, and helpers that are given a function.
    HELPERS = 4  # Calls of any function that is written in Python.
    LAMBDAS = 5  # Not even a lambda is made. This is for the body of a lambda that we only show.


class Recursions:
    """Which functions call themselves, and which lead to one that does. A real run tells us."""

    def __init__(self, function: Any, seen: list[CallRecord]) -> None:
        callers: dict[CodeType, set[CodeType]] = defaultdict(set)
        for one in seen:
            callers[one.code] |= {one.caller.code} if one.caller else set()
        above = {code: reachable(callers[code], callers.__getitem__) for code in list(callers)}
        circles = {code for code in above if code in above[code]} | circles_of(function)
        self.circles = set(map(definition_of_code, circles)) - {None}
        self.leading = set(map(definition_of_code, reachable(circles, callers.__getitem__))) - {
            None
        }
        self.names = {one.name for one in self.leading}

    def is_in(self, term: Term, detail: Detail) -> bool:
        """Is there a function anywhere in the term whose calls are shown at this detail?"""
        return detail > Detail.NOTHING and any(self.is_one(one, detail) for one in every_part(term))

    def is_one(self, part: Term, detail: Detail) -> bool:
        match part:
            case Value() if callable(part.value):
                functions = list(functions_within(part.value))
                return (
                    any(definition_of(one) in self.leading for one in functions)
                    or (detail >= Detail.GIVEN and part.is_given)
                    or (detail >= Detail.HELPERS and any(map(inspect.isfunction, functions)))
                )
            case Closure():
                return part.function in self.leading or detail >= Detail.RULES
            case ast.Attribute(attr=method):
                return method in self.names
        return False
