"""The cells of a row, and the game that they hold."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise

from returns.pipeline import is_successful
from returns.result import Failure, Success

from bowling.core.replay import position_after
from bowling.core.rules import TEN_PIN
from bowling.errors import BadSheet
from bowling.errors.quoting import brief
from bowling.notation.marks import one_mark
from bowling.notation.parser import parse
from bowling.notation.reader import read
from bowling.sheets.record import Parsed

Cells = Sequence[str]

WHOLE = re.compile("[0-9]{1,9}")
FRAMES = TEN_PIN.frames
NO_VALUE = {"", "na", "n/a", "nan", "null", "none"}
NUMBER = re.compile(r"\d{1,4}[.,]\d+([eE][-+]?\d{1,2})?|\d[eE][-+]?\d{1,2}")
MONTH = r"(?![xX])[^\W\d_]{3,}|[月월]"
DATE = re.compile(rf"(?=.*\d).*({MONTH}).*|\d+([-/.])\d+\2\d+.*|\d{{5}}|\d\d[./]\d\d\.?")


class DateCell(str):
    """The text of a workbook's date, which still has that date."""

    value: date


def filled(cells: Cells) -> Cells:
    """The cells up to the last that holds something."""
    return cells[: next((n for n in range(len(cells), 0, -1) if cells[n - 1]), 0)]


@lru_cache(maxsize=1024)
def ball_mark(cell: str) -> str:
    """A cell that holds one number or mark, without a spreadsheet's dressing.

    >>> [ball_mark(cell) for cell in ["7.0", "7,0", "1E+01", "7.5", "x", "NA"]]
    ['7', '7', '10', '7.5', 'X', '']
    """
    if NUMBER.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return str(int(number))
    return "" if cell.lower() in NO_VALUE else one_mark(cell)


def whole_number(cell: str) -> int | None:
    """The number in a cell, if it holds a whole one.

    >>> [whole_number(cell) for cell in ["150", "150.0", "7.5", "X", ""]]
    [150, 150, None, None, None]
    """
    mark = ball_mark(cell)
    return int(mark) if WHOLE.fullmatch(mark) else None


def from_frames(cells: Cells) -> Parsed:
    """A game from a cell for each frame."""
    frames = filled(list(map(frame_text, cells)))
    if "" in frames:
        return Failure(BadSheet(f"The cell of frame {frames.index('') + 1} is empty."))
    game = parse(" ".join(f"[{frame}]" for frame in frames))
    return game if is_successful(game) else spreadsheet_damage(frames) or game


def frame_text(cell: str) -> str:
    """A cell that holds a frame. Here 7,0 is two balls, and 7-2 can only be a 7 and a 2."""
    return cell if "," in cell else re.sub(r"^(\d)-(\d)$", r"\1 \2", ball_mark(cell))


def spreadsheet_damage(frames: Cells) -> Parsed | None:
    """The error of a frame that a spreadsheet took for a date, or for a number."""
    for number, frame in enumerate(frames, start=1):
        if DATE.fullmatch(frame):
            harm = "is a date: a spreadsheet has turned the frame into one"
        elif re.fullmatch("[0-9]", frame) and number < len(frames):
            harm = "lacks a ball, or a spreadsheet has dropped a leading 0"
        else:
            continue
        cure = "Format the columns as text, and type it again."
        return Failure(BadSheet(f"Frame {number}: {brief(frame)} {harm}. {cure}"))
    return None


def may_be_points(cells: Cells, number: str) -> bool:
    """Could these frames be the points of each frame, or the running totals?"""
    frames = filled(list(map(ball_mark, cells)))
    if len(frames) < 2 or not all(re.fullmatch(number, frame) for frame in frames):
        return False
    numbers, most = list(map(int, frames)), TEN_PIN.pins * TEN_PIN.reach
    return max(numbers) <= most or all(0 <= b - a <= most for a, b in pairwise([0, *numbers]))


def from_boxes(cells: Cells) -> Parsed:
    """A game from two cells for each frame and three for the last, as on a card."""
    boxes = filled(list(map(ball_mark, cells)))
    marks: list[str] = []
    numbers: list[int] = []
    for n, mark in enumerate(boxes):
        number = min(n // 2 + 1, FRAMES)
        is_needed = (n % 2 == 0 and boxes[n + 1 : n + 2] != ["X"]) or n > 2 * (FRAMES - 1)
        if mark:
            marks.append(mark)
            numbers.append(number)
        elif is_needed:
            return Failure(BadSheet(f"Frame {number} has an empty cell. Write 0 or - for a miss."))
    return without_filler(marks, [one != other for one, other in pairwise(numbers)])


def from_balls(cells: Cells) -> Parsed:
    """A game from a cell for each ball that was bowled, with none left out after a strike."""
    marks = filled(list(map(ball_mark, cells)))
    if "" in marks:
        return Failure(BadSheet(f"The cell of ball {marks.index('') + 1} is empty."))
    return without_filler(marks, [])


def without_filler(marks: Cells, breaks: list[bool]) -> Parsed:
    """Read the marks. A 0 or a - in cells that the game did not need is no ball."""
    reading = read(marks, breaks, TEN_PIN)
    if isinstance(reading, tuple):
        return Success(reading)
    is_filler = set(marks[reading.index :]) <= {"0", "-"} and position_after(reading.rolls).is_over
    return Success(reading.rolls) if is_filler else Failure(reading)
