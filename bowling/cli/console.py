"""How a command answers, complains and is stopped, and words that every shell reads alike."""

import os
import re
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from returns.pipeline import is_successful
from returns.result import Failure, Result

from bowling.errors.extras import require

OK, BAD_GAME, WRONG_CALL = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # What a shell reports for SIGINT and SIGPIPE.
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all four.
TAKEN_BY_A_SHELL = '"$`\\%!“”„'
ESCAPE = re.compile(r"\\u[0-9a-f]{4}|\\U00(?:0[0-9a-f]|10)[0-9a-f]{4}")


def complain(message: object, status: int) -> int:
    """Print a message on standard error, and give back the status."""
    print(message, file=sys.stderr)
    return status


def answer(result: Result[object, object]) -> int:
    """Print a success on standard output or a failure on standard error, and give the status."""
    if not is_successful(result):
        return complain(result.failure(), BAD_GAME)
    print(result.unwrap())
    return OK


def or_about_file(
    result: Result[object, object], words: Sequence[str], command: str
) -> Result[object, object]:
    """Where a path was given in place of a line, say so, and not which mark is wrong."""
    if is_successful(result) or not any(map(is_a_path, words)):
        return result
    return Failure(f"That is a file's name, and not a line. Use: bowling {command} --file PATH")


def is_a_path(word: str) -> bool:
    has_an_ending = re.search(r"(?i)\.(csv|tsv|txt|xlsx?|ods)$", word)
    return bool(has_an_ending) or (len(word) > 3 and os.path.isfile(word))


def missing_extra(*packages: str, extra: str = "testing") -> str | None:
    """What to install, if a package of an extra is missing."""
    try:
        for package in packages:
            require(package, extra)
    except ModuleNotFoundError as error:
        return str(error)
    return None


@contextmanager
def on_stop(action: Callable[[int], object]) -> Iterator[None]:
    """Inside the block, a request to stop calls `action` with the number of its signal."""
    present = [getattr(signal, name) for name in STOP_SIGNALS if hasattr(signal, name)]
    wanted = [
        one for one in present if signal.getsignal(one) != signal.SIG_IGN
    ]  # nohup ignores one.
    before = {one: signal.signal(one, lambda number, _: action(number)) for one in wanted}
    try:
        yield
    finally:
        for one, handler in before.items():
            signal.signal(one, handler)


def quoted(word: str, encoding: str) -> str:
    r"""A word that arrives whole from any shell, and that a console with this encoding can show.

    Double quotes work in sh, cmd.exe and PowerShell, but each still takes a few characters inside
    them for its own. We write those as escapes, and read them back ourselves.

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
