"""Other people's text and values, made safe to quote in a message."""

import re
import reprlib
import unicodedata
from contextlib import suppress
from dataclasses import fields
from functools import lru_cache
from typing import Any

from returns.maybe import Maybe
from returns.result import Result

HUGE = 1e100
WRAPPERS = {"<Success>": "Result", "<Failure>": "Result", "<Some>": "Maybe", "<Nothing>": "Maybe"}
ESCAPE_SEQUENCE = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"
CONTROL = (
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
    r"\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]"  # These hide or reorder text.
)


def printable(text: str) -> str:
    r"""The text on one line, without control characters or escape sequences.

    >>> printable("\x1b[31mRed\x1b[0m\n team\a")
    'Red team'
    """
    spaced = re.sub(r"\s", " ", re.sub(ESCAPE_SEQUENCE, "", text))
    plain = unicodedata.normalize("NFC", re.sub(CONTROL, "", spaced))
    return " ".join(plain.split()).strip(" \u200d")


def raised(error: BaseException) -> str:
    """Somebody's exception, on one short line.

    >>> raised(ValueError("11 pins")), raised(AssertionError())
    ('ValueError: 11 pins', 'AssertionError')
    """
    return printable(f"{type(error).__name__}: {error}")[:100].rstrip(":")


def width(text: str) -> int:
    """The columns that printable text fills in a terminal.

    >>> width("Zoë"), width("山田")
    (3, 4)
    """
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # Slow to import, and most text does not need it.

    return max(0, wcswidth(text))


def point_at(text: str, index: int) -> str:
    """Two more lines for a message: the text around `index`, and a caret under that place."""
    shown = re.sub(CONTROL, "?", re.sub(r"\s", " ", text))
    start = max(0, index - 60)
    return f"\n  {shown[start : start + 76]}\n  {' ' * width(shown[start:index])}^"


def brief(value: object) -> str:
    """A short repr of any value at all.

    >>> brief("7"), brief(10**5000)
    ("'7'", 'a huge number')
    """
    if isinstance(value, Result | Maybe):
        return f"<{type(value).__name__.strip('_')}>"
    with suppress(ValueError):  # Python declines to write out thousands of digits.
        if not isinstance(value, int) or abs(value) < HUGE:
            return reprlib.repr(value)
    return "a huge number"


def as_call(record: Any) -> str:
    """The call that builds a record, without the defaults. A function is shown by its name."""
    given = {name: getattr(record, name) for name in record.__match_args__}
    defaults = getattr(record, "_field_defaults", None) or {
        field.name: field.default for field in fields(record)
    }
    differences = [
        f"{name}={getattr(value, '__name__', None) or repr(value)}"
        for name, value in given.items()
        if name not in defaults or value != defaults[name]
    ]
    return f"{type(record).__name__}({', '.join(differences)})"


def is_not(given: str, wanted: str, advice: str = "") -> str:
    """The complaint about a wrong kind of value, from its `brief` form.

    A `Result` in place of its value is a common slip, so it gets advice of its own.

    >>> is_not(brief(7), "text", "Put it in quotes.")
    '7 is not text. Put it in quotes.'
    >>> is_not(brief(Result.from_value("X")), "text")
    '<Success> is a Result, and not text. Use bind or map to reach the value in it, or unwrap it.'
    """
    if given not in WRAPPERS:
        return f"{given} is not {wanted}. {advice}".rstrip()
    return (
        f"{given} is a {WRAPPERS[given]}, and not {wanted}. "
        "Use bind or map to reach the value in it, or unwrap it."
    )


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """What two spellings of one name have in common.

    >>> folded("Ann Lee Jr."), folded("ＡＮＮ")
    ('ann lee jr', 'ann')
    """
    return unicodedata.normalize("NFKC", printable(name)).casefold().removesuffix(".")
