"""Other people's values, shown and compared."""

import math
import re
from contextlib import suppress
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
    >>> short_repr([Open(1, 2), "first=  two spaces"])
    "[Open(1, 2), 'first=  two spaces']"
    """
    text = "a value that cannot be shown"
    with suppress(Exception):  # A student's own __repr__ may fail too.
        text = brief(value)
        text = repr(value)
    text = re.sub(f"({QUOTED})|{CLUTTER}", lambda found: found[1] or "", text[: 2 * longest])
    text = re.sub(CONTROL, " ", text)
    return text if len(text) <= longest else text[: longest - 3] + "..."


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
