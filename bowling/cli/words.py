r"""Words of a command line that mean the same to sh, cmd.exe and PowerShell.

Double quotes work in all three, but each shell still takes a few characters inside them for its
own. We write those as \u0024 and so on, and read them back ourselves. The same is done for a
character that the console cannot show.
"""

import re

TAKEN_BY_A_SHELL = '"$`\\%!“”„'
ESCAPE = re.compile(r"\\u[0-9a-f]{4}|\\U00(?:0[0-9a-f]|10)[0-9a-f]{4}")


def quoted(word: str, encoding: str) -> str:
    r"""A word that arrives whole from any shell, and that a console with this encoding can show.

    >>> print(quoted("O'Neil $5 李: X", "cp1252"))
    "O'Neil \u00245 \u674e: X"
    """
    safe = "".join(escaped(sign) if sign in TAKEN_BY_A_SHELL else sign for sign in word)
    safe = escaped("-") + safe[1:] if safe.startswith("--") else safe  # It is not an option.
    return f'"{showable(safe, encoding)}"'


def showable(text: str, encoding: str) -> str:
    """The text, with an escape for each character that the encoding lacks."""
    return "".join(sign if sign.encode(encoding, "ignore") else escaped(sign) for sign in text)


def escaped(sign: str) -> str:
    return f"\\u{ord(sign):04x}" if ord(sign) <= 0xFFFF else f"\\U{ord(sign):08x}"


def unescaped(word: str) -> str:
    r"""The word with its escapes turned back into characters.

    >>> unescaped(r"\u674e\u660e")
    '李明'
    """
    return ESCAPE.sub(lambda found: chr(int(found[0][2:], 16)), word)
