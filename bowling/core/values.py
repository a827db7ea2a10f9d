"""Whole numbers of any kind, and what makes a set of rules a well-behaved Python value."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache, cached_property, lru_cache, partial
from numbers import Integral
from typing import Any, Protocol, TypeGuard, TypeVar

from returns.result import safe

T = TypeVar("T")


def plain_int(value: T) -> T | int:
    """Any integer, such as one of NumPy's, as Python's own. True and False are no integers.

    >>> from http import HTTPStatus
    >>> plain_int(HTTPStatus.OK), plain_int(True), plain_int(7.0)
    (200, True, 7.0)
    """
    if type(value) in (int, bool) or not isinstance(value, Integral):
        return value
    return int(value)


def is_whole(value: object) -> TypeGuard[int]:
    """Is it an integer, of Python's or NumPy's?

    >>> is_whole(7), is_whole(7.0), is_whole(True)
    (True, False, False)
    """
    return type(plain_int(value)) is int


class Remembered(Protocol):
    def __call__(self, function: Callable[..., T], most: int | None = ...) -> Callable[..., T]: ...


class RulesBase:
    """The part of `Rules` that is about Python, and not about bowling."""

    @cached_property
    def remembered(self) -> Remembered:
        """For searches: `rules.remembered(function)` keeps its answers as long as these rules."""
        return cache(lambda function, most=16_384: lru_cache(most)(partial(function, rules=self)))

    def __post_init__(self) -> None:
        """Keep plain ints. NumPy's small integers would overflow in a sum.

        This is the one place where the core changes an object, and nobody has seen the object yet.
        """
        vars(self).update({name: plain_int(value) for name, value in vars(self).items()})

    def __reduce__(self: Any) -> tuple[type, tuple[Any, ...]]:
        """A pickle holds the fields, and nothing that was remembered."""
        return type(self), tuple(getattr(self, one.name) for one in fields(self))

    def __hash__(self) -> int:
        """Python has no hash for a bad field such as `pins=[10]`, so that gives 0."""
        return safe(hash)(self.__reduce__()).value_or(0)
