"""Other people's values, shown and compared."""

import inspect
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import repeat
from numbers import Number
from typing import Any

from returns.result import Failure, Success

from bowling.errors.quoting import CONTROL, brief

LONGEST_SHOWN = 100
QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
CLUTTER = r"\b(?:first|second|third)=| at 0x[0-9a-fA-F]+"


def short_repr(value: object, longest: int = LONGEST_SHOWN) -> str:
    """A repr on one line, without the names of a frame's fields or an address.

    >>> from bowling import Open
    >>> short_repr([Open(1, 2), "first=  two spaces", short_repr])
    "[Open(1, 2), 'first=  two spaces', short_repr]"
    """
    text = ""
    for piece in pieces_of(value):  # A value may be huge, so we stop when we have enough.
        text += piece
        if len(text) > 2 * longest:
            break
    text = re.sub(f"({QUOTED})|{CLUTTER}", lambda found: found[1] or "", text[: 2 * longest])
    text = re.sub(CONTROL, " ", text)
    return text if len(text) <= longest else text[: longest - 3] + "..."


def pieces_of(value: Any, outer: tuple[int, ...] = ()) -> Iterator[str]:
    """Its repr, bit by bit. A function shows its name, and an object with no repr its fields."""
    kind: Any = type(value)
    labelled: Iterable[tuple[str, Any]]
    if kind in (int, str):
        yield own_repr(value)
        return
    if inspect.isroutine(value) or hasattr(kind, "cache_clear"):
        yield getattr(value, "__name__", "function")
        return
    if id(value) in outer or len(outer) > LONGEST_SHOWN:
        yield "..."
        return
    if kind in (tuple, list):
        start, end = "[]" if kind is list else ("(", ",)" if len(value) == 1 else ")")
        labelled = zip(repeat(""), value)
    elif kind is dict:
        start, end, labelled = "{", "}", ((f"{short_repr(key)}: ", value[key]) for key in value)
    elif kind.__repr__ is object.__repr__:
        start, end = f"{kind.__name__}(", ")"
        labelled = ((f"{name}=", field) for name, field in fields_of(value).items())
    else:
        yield own_repr(value)
        return
    yield start
    for number, (label, part) in enumerate(labelled):
        yield f", {label}" if number else label
        yield from pieces_of(part, (*outer, id(value)))
    yield end


def own_repr(value: object) -> str:
    for show in (repr, brief):  # An int may be too long for `repr`.
        with suppress(Exception):  # A student's own __repr__ may fail too.
            return show(value)
    return "a value that cannot be shown"


def fields_of(value: Any) -> dict[str, Any]:
    """The attributes that an object holds, in a `__dict__` or in slots."""
    if is_named_tuple(value):
        return dict(zip(value._fields, value, strict=True))
    kinds = (kind for kind in type(value).__mro__ if "__slots__" in vars(kind))
    members = (one for kind in kinds for one in vars(kind).values())
    slots = [one.__name__ for one in members if inspect.ismemberdescriptor(one)]
    in_slots = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    return in_slots | dict(getattr(value, "__dict__", {}))


def call_text(function: str, arguments: dict[str, Any]) -> str:
    """A call, as it would be typed."""
    return f"{function}({', '.join(map(short_repr, arguments.values()))})"


def is_any_failure(wanted: object) -> bool:
    """In an example, `Failure` or `Failure(...)` stands for a failure with any reason."""
    return wanted is Failure or (isinstance(wanted, Failure) and wanted.failure() is ...)


def is_named_tuple(value: object) -> bool:
    return isinstance(value, tuple) and hasattr(value, "_fields")


def agree(got: Any, wanted: Any) -> bool:
    """Are they equal, but for the rounding of floats?

    >>> agree({"Ann": 0.1 + 0.2}, {"Ann": 0.3}), agree([1], (1,))
    (True, False)
    """
    if is_any_failure(wanted):
        return isinstance(got, Failure)
    if is_named_tuple(wanted):  # A notebook defines its own class, so we compare the names.
        is_alike = type(got).__name__ == type(wanted).__name__ and isinstance(got, tuple)
        return is_alike and agree([*got], [*wanted])
    with suppress(Exception):  # As from a NumPy array, which is neither true nor false.
        if got == wanted:
            return True
    match wanted:
        case float() if isinstance(got, Number):
            with suppress(TypeError, OverflowError):
                return math.isclose(got, wanted, abs_tol=1e-15)  # type: ignore[arg-type]
        case Success(value) if isinstance(got, Success):
            return agree(got.unwrap(), value)
        case dict() if isinstance(got, dict) and got.keys() == wanted.keys():
            return all(agree(got[key], value) for key, value in wanted.items())
        case tuple() | list() if type(got) is type(wanted) and len(got) == len(wanted):
            return all(map(agree, got, wanted))
    return False
