"""Text to numbered lines: none blank, none too long, and a quoted cell always on one line."""

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from bowling.errors import BadSheet

Line = tuple[int, str]

LONGEST_ROW = 10_000
TALLEST_CELL = 20
UNREAD = "\0unread"  # Stands for a line that is too long, or is not text.
UNREADABLE = BadSheet(f"A line must be text of at most {LONGEST_ROW:,} characters.")

BLANK = re.compile(r"[\s,;\"\x1a]*|\s*```.*|\"?sep=.\"?")  # Code fences and Excel's hint too.
OPEN_CELL = re.compile(r'(^|[,;\t]) *"([^"]|"")*$')
CLOSED_CELL = re.compile(r'([^"]|"")*" *([,;\t]|$)')


def bounded_lines(file: io.TextIOBase) -> Iterator[str]:
    """The lines of a file. Of a line that is too long, only the start is ever held."""
    while line := file.readline(LONGEST_ROW + 2):
        yield line
        while len(line) == LONGEST_ROW + 2 and not line.endswith(("\n", "\r")):
            line = file.readline(LONGEST_ROW + 2)


def numbered(lines: Iterable[object]) -> Iterator[Line]:
    """The lines that hold something, each with its number in the file."""
    every = enumerate(map(trimmed, lines), start=1)
    return join_cells(line for line in every if not BLANK.fullmatch(line[1]))


def trimmed(line: object) -> str:
    text = line.rstrip("\r\n") if isinstance(line, str) else UNREAD
    return text.lstrip("\ufeff") if len(text) <= LONGEST_ROW else UNREAD


def join_cells(lines: Iterator[Line]) -> Iterator[Line]:
    """Join the lines of a quoted cell. A quote that is never closed spoils only its own line."""
    ahead: deque[Line] = deque()
    while line := ahead.popleft() if ahead else next(lines, None):
        number, text = line
        while text.count('"') % 2 and OPEN_CELL.search(text) and len(text) <= LONGEST_ROW:
            ahead.extend(islice(lines, TALLEST_CELL - len(ahead)))
            rest = rest_of_cell([more for _, more in ahead])
            if not rest:
                break
            text = " ".join([text, *rest])
            ahead = deque(islice(ahead, len(rest), None))
        yield number, text


def rest_of_cell(following: list[str]) -> list[str]:
    """The lines up to the next quote, if that quote ends a cell."""
    for count, text in enumerate(following, start=1):
        if '"' in text.replace('""', ""):
            return following[:count] if CLOSED_CELL.match(text) else []
    return []
