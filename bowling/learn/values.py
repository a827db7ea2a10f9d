"""Other people's values, kept as they were and shown briefly."""

import copy
import re
from contextlib import suppress
from typing import Any

from bowling.errors.quoting import brief, printable

LONGEST_SHOWN = 100


def snapshot(value: Any) -> Any:
    """A copy of a container, since the code that we watch may go on to change it."""
    return copy.copy(value) if isinstance(value, list | dict | set) else value


def shown(value: object) -> str:
    """A repr that fits on a line, without the names of fields or an address.

    >>> from bowling import Open
    >>> shown([Open(1, 2), len])
    '[Open(1, 2), <built-in function len>]'
    """
    text = brief(value)
    with suppress(Exception):  # A student's own __repr__ may fail too.
        text = repr(value)
    text = printable(re.sub(r"\b(first|second|third)=| at 0x[0-9a-f]+", "", text))
    return text if len(text) <= LONGEST_SHOWN else text[: LONGEST_SHOWN - 3] + "..."
