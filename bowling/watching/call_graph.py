"""Which functions can lead to which, as far as the names in their code tell."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from bowling.watching.bytecode import names_in

Node = TypeVar("Node", bound=Hashable)


def reachable(starts: Iterable[Node], next_to: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """The starts, what is next to them, what is next to that, and so on.

    >>> reachable([1], lambda number: [number * 2 % 7])
    [1, 2, 4]
    """
    found = list(dict.fromkeys(starts))
    known = set(found)
    for node in found:
        new = [one for one in dict.fromkeys(next_to(node)) if one not in known]
        known.update(new)
        found += new
    return found


def unwrap_function(function: Any) -> Any:
    """The function inside a property, a `partial`, a method, a cache or another decorator."""
    inner = getattr(function, "fget" if isinstance(function, property) else "func", function)
    return inspect.unwrap(getattr(inner, "__func__", inner))


def globals_of(function: Any) -> dict[str, Any]:
    """The global names that a function sees."""
    return getattr(unwrap_function(function), "__globals__", {})


def helpers_of(function: Any) -> list[Any]:
    """The functions of its own module that a function mentions."""
    inner, home = unwrap_function(function), globals_of(function)
    if not inspect.isfunction(inner):
        return []
    known = dict(home)
    for name, cell in zip(inner.__code__.co_freevars, inner.__closure__ or (), strict=True):
        with suppress(ValueError):  # It has no value yet.
            known[name] = cell.cell_contents
    named = (known.get(name) for name in sorted(names_in(inner.__code__)))
    functions = (one for one in named if callable(one) and isinstance(one, Hashable))
    return [one for one in functions if globals_of(one) is home]


def reached_from(function: Any) -> list[Any]:
    """Its helpers, their helpers, and so on. It is among them if it can come to call itself."""
    return reachable(helpers_of(function), helpers_of)


def caches_of(function: Any) -> list[Any]:
    """Each function with a `functools` cache that a call may come to use."""
    every = {id(one): one for one in (function, *reached_from(function))}
    return [one for one in every.values() if hasattr(one, "cache_clear")]


def mentions(namespace: Mapping[str, Any]) -> dict[str, set[str]]:
    """For the name of each function and method, the names in its code.

    We cannot tell the class of the object before a dot, so methods of one name count as one.
    """
    found: dict[str, set[str]] = {}
    for name, function in functions_in(namespace):
        if inspect.isfunction(function):
            found.setdefault(name, set()).update(names_in(function.__code__))
    return found


def functions_in(namespace: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """To call a class is to call its `__init__`."""
    for name, value in namespace.items():
        members = vars(value).items() if inspect.isclass(value) else [(name, value)]
        yield from (
            (name if own == "__init__" else own, unwrap_function(one)) for own, one in members
        )
