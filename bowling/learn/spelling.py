"""How a value could be typed: a term that builds it from smaller values."""

import ast
import builtins
import inspect
import math
import sys
from collections import ChainMap, OrderedDict, deque
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import chain, islice
from typing import Any

from returns.maybe import Some
from returns.result import Failure, Success
from toolz import compose, curry
from toolz.functoolz import Compose

from bowling.learn.calls import DirectCall, as_terms
from bowling.learn.evaluation import value_of
from bowling.learn.library import as_call
from bowling.learn.terms import Term, Value, call, free_names, substituted
from bowling.learn.values import agree, fields_of, short_repr
from bowling.watching.inspection import signature_of

CONSTANTS = (type(None), type(...), bool, int, float, str, bytes)
MOST_PARTS = 400  # A larger value gets a name, and is not spelled out.


def spelling_of(value: Any, home: dict[str, Any]) -> Term:
    """The term for a value of Python's, toolz's or returns' own kinds. None for any other."""
    kind = type(value)
    if kind is float and not math.isfinite(value):
        return call(Value(float), Value(str(value)))
    if kind in CONSTANTS:
        is_negative = kind in (int, float) and value < 0
        return ast.UnaryOp(ast.USub(), ast.Constant(-value)) if is_negative else ast.Constant(value)
    if kind in (tuple, list):
        return (ast.Tuple if kind is tuple else ast.List)(list(map(Value, value)), ast.Load())
    if kind is set:
        return ast.Set(list(map(Value, value))) if value else call(Value(set))
    if kind is dict:
        return ast.Dict(list(map(Value, value)), list(map(Value, value.values())))
    if kind in (Success, Some, Failure):
        return call(Value(kind), Value(value.failure() if kind is Failure else value.unwrap()))
    if isinstance(value, Enum):
        return ast.Attribute(Value(kind), value.name, ast.Load())
    return spelling_of_function(value, home) if callable(value) else None


def spelling_of_function(function: Any, home: dict[str, Any]) -> Term:
    if isinstance(function, Compose):
        return call(Value(compose), *map(Value, reversed((function.first, *function.funcs))))
    if isinstance(function, partial | curry) and (function.args or function.keywords):
        given, keywords = list(map(Value, function.args or ())), as_terms(function.keywords or {})
        # The student may have toolz's curried `map`, and then `map(f)` is how they would type it.
        curried = (one for one in home.values() if isinstance(one, curry) and not one.args)
        own = next((one for one in curried if one.func is function.func), None)
        if own and isinstance(function, curry):
            return as_call(DirectCall(own, given, keywords))
        return as_call(DirectCall(type(function), [Value(function.func), *given], keywords))
    if inspect.isroutine(function) and not inspect.isfunction(function):  # It may be a method.
        owner = getattr(function, "__self__", getattr(function, "__objclass__", None))
        if owner is not None and not inspect.ismodule(owner) and hasattr(owner, function.__name__):
            return ast.Attribute(Value(owner), function.__name__, ast.Load())
    return None


def spelling_of_object(value: Any) -> Term:
    """Its `repr` or, failing that, its class and its fields. We try each, as neither need work."""
    for spell in (by_its_repr, by_its_fields):
        with suppress(Exception):
            if is_alike(value_of(term := spell(value)), value):
                return term
    return None


def by_its_repr(value: Any) -> Term:
    term = ast.parse(repr(value), mode="eval").body
    kinds = {type(part).__name__: type(part) for part in islice(parts_in(value), MOST_PARTS)}
    module = getattr(sys.modules.get(type(value).__module__), "__dict__", {})
    known = ChainMap[str, Any](kinds, module, vars(builtins), sys.modules)
    return substituted(term, {word: Value(known[word]) for word in free_names(term)})


def by_its_fields(value: Any) -> Term:
    """Each parameter of its class is taken from the field of that name, or else in their order."""
    kind, fields = type(value), fields_of(value)
    signature = signature_of(kind)
    if not signature.parameters.keys() <= fields.keys():
        fields = dict(zip(signature.parameters, fields.values(), strict=False))
    given = {
        word: fields[word]
        for word, one in signature.parameters.items()
        if fields[word] is not one.default
    }
    bound = inspect.BoundArguments(signature, OrderedDict(given))
    return as_call(DirectCall(kind, list(map(Value, bound.args)), as_terms(bound.kwargs)))


def parts_in(value: Any) -> Iterator[Any]:
    """The value, and all that it holds. It may hold itself, so there may be no end."""
    waiting = [value]
    for part in waiting:
        yield part
        if type(part) in CONSTANTS:
            continue
        if isinstance(part, dict):
            waiting += islice(chain(*part.items()), MOST_PARTS)
        elif isinstance(part, tuple | list | set | frozenset | deque):
            waiting += islice(part, MOST_PARTS)
        elif not callable(part) and not inspect.ismodule(part) and not isinstance(part, Enum):
            waiting += fields_of(part).values()


def is_too_large(value: Any) -> bool:
    parts = list(islice(parts_in(value), MOST_PARTS + 1))
    sizes = [sys.getsizeof(part) for part in parts if type(part) in CONSTANTS]
    return len(parts) > MOST_PARTS or max(sizes, default=0) > 3 * MOST_PARTS


def is_alike(one: Any, other: Any) -> bool:
    """Equal, or made alike where a class has no `__eq__`. Two functions cannot be compared."""
    if one is other or (inspect.isroutine(one) and inspect.isroutine(other)):
        return True
    if type(one).__name__ != type(other).__name__:
        return False
    if agree(one, other) or isinstance(one, partial | curry | Compose):
        return True
    if isinstance(one, dict):
        return is_alike(list(one.items()), list(other.items()))
    if isinstance(one, tuple | list):
        return len(one) == len(other) and all(map(is_alike, one, other))
    if fields := fields_of(one):
        return is_alike(fields, fields_of(other))
    return short_repr(one) == short_repr(other)
