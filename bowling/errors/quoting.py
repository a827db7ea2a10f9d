"""Other people's text and values, made safe to quote in a message."""

import re
import reprlib
import unicodedata
from contextlib import suppress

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
    with suppress(ValueError):  # Python declines to write out thousands of digits.
        if not isinstance(value, int) or abs(value) < 10**100:
            return reprlib.repr(value)
    return "a huge number"
