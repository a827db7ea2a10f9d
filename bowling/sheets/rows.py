"""Numbered rows of cells, from lines of text or from the values of a workbook or a DataFrame."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice, tee
from typing import NamedTuple

from bowling.core.rules import Rules
from bowling.errors import BadSheet
from bowling.notation.likeness import has_marks_somewhere
from bowling.notation.parser import parse
from bowling.sheets.cells import Cells, DateCell, filled, whole_number
from bowling.sheets.header import is_a_value, likeness_to_a_header
from bowling.sheets.record import Entry, RowOutcome, Skipped, refused

LONGEST_ROW, TALLEST_CELL = 10_000, 100
TOO_LONG = BadSheet(f"A line must be text of at most {LONGEST_ROW:,} characters.")
GARBLED = BadSheet("This line is not in the encoding of the rest. Name the encoding: --encoding.")

USUAL_DELIMITERS = ",;\t"
BLANK = re.compile(r"[\s,;|\"\x1a]*")
SEPARATOR = re.compile(r'"?sep=([^"])"?[,;\s]*', re.IGNORECASE)  # Excel's hint.
# A # begins no comment where it names a column, numbers a row, or is an error such as #NAME?.
COMMENT = re.compile(r'\s*"?(```|#(?![,;\t"|]|\d+\s*[:,;\t]|[A-Z/0]+[?!]|N/A|#{3,}[,;\t]))(\s?)')
BAD_BYTE = re.compile(r"\\x[89a-f][0-9a-f]")  # As decoding writes one that fits no letter.


@dataclass
class Row:
    """`aside` is what becomes of a row that no layout needs to look at."""

    number: int
    text: str = ""
    cells: Cells = ()
    delimiter: str = "\t"
    aside: RowOutcome | None = None

    @cached_property
    def has_a_game(self) -> bool:
        """Such a row is never a title."""
        return has_marks_somewhere(self.text)

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def skipped(self, kind: str) -> "Row":
        return Row(self.number, aside=self.aside or Skipped(self.number, kind, text=self.text))

    def padded(self, header: Cells) -> list[str]:
        return [*self.cells, *[""] * (len(header) - len(self.cells))]

    def too_wide(self, name: str) -> Entry:
        guess = "" if self.delimiter == "\t" else f" Is a {self.delimiter!r} not in quotes?"
        error = BadSheet(f"This row has more cells than the header.{guess}")
        return refused(self.number, name, error)


class Section(NamedTuple):
    """A header and its rows. They can be read just once, so we guess from a `sample`."""

    header: Cells
    sample: list[Row]
    rows: Iterable[Row]
    rules: Rules

    @property
    def width(self) -> int:
        return max(len(self.header), *(len(row.cells) for row in self.sample))

    def column(self, index: int) -> list[str]:
        return [row.cell(index) for row in self.sample]

    def numbers(self, index: int) -> list[int]:
        """Without their fractions. A cell that has no number gives 0."""
        return [whole_number(re.sub(r"[.,]\d+$", "", cell)) or 0 for cell in self.column(index)]

    def widened(self, width: int) -> "Section":
        return self._replace(header=[*self.header, *[""] * (width - len(self.header))])


Sheets = Iterator[tuple[str, Iterator[Row]]]  # Each with its name, if there are several.


def row_of(number: int, text: str, cells: Cells, delimiter: str) -> Row:
    """With a space after its #, a line is a comment even if it holds a game."""
    row = Row(number, text, cells, delimiter)
    if (comment := COMMENT.match(text)) and (comment[2] or not row.has_a_game):
        return row.skipped("comment")
    return Row(number, aside=refused(number, None, GARBLED)) if BAD_BYTE.search(text) else row


def rows_of_cells(table: Iterable[Sequence[object]]) -> Iterator[Row]:
    for number, values in enumerate(table, start=1):
        if any(cells := list(map(as_cell, values))):
            yield row_of(number, "\t".join(filled(cells)).lstrip("\t"), cells, "\t")


def as_cell(value: object) -> str:
    if isinstance(value, date):
        cell = DateCell(value)
        cell.value = value
        return cell
    return f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())


def rows_of_text(lines: Iterable[object]) -> Iterator[Row]:
    """The delimiter is that of `sep=`. Without one, it is that of the latest header."""
    numbered: Iterator[tuple[int, str | None]] = enumerate(map(trimmed, lines), start=1)
    delimiters, is_top = list(USUAL_DELIMITERS), True
    while line := next(numbered, None):
        number, text = line
        if text is None:
            yield Row(number, aside=refused(number, None, TOO_LONG))
        elif hint := SEPARATOR.fullmatch(text):
            delimiters = [hint[1]]
            yield Row(number).skipped("header")
        elif text.count('"') % 2 or not BLANK.fullmatch(text):
            texts = [text]
            if '"' in text:
                numbered, ahead = tee(numbered)
                texts += [more or "" for _, more in islice(ahead, TALLEST_CELL)]
                del ahead  # Or it would hold on to every later line.
            row, height = first_row(number, texts, delimiters, is_top)
            is_top = is_top and not (
                likeness_to_a_header(row.cells) or any(map(is_a_value, row.cells[1:]))
            )
            for _ in range(height - 1):
                next(numbered)
            delimiters.sort(key=lambda one: one != row.delimiter and not row.aside)
            yield row


def first_row(
    number: int, texts: list[str], delimiters: list[str], is_top: bool
) -> tuple[Row, int]:
    """The row that these lines begin with, and how many of them it takes.

    At the top, above any value and any header that we know, a header may be in any words.
    """
    delimiter, text = delimiters[0], texts[0]
    cuts = {one: cut(texts, one) for one in delimiters if one in text or '"' in text}
    if not cuts:
        return row_of(number, text, [text.strip()], delimiter), 1
    widest = max(cuts, key=lambda one: len(cuts[one][0]))
    if widest != delimiter and (
        likeness_to_a_header(cuts[widest][0])
        or (is_top and (delimiter not in cuts or not any(map(is_a_value, cuts[widest][0]))))
    ):
        delimiter = widest
    height = max(height for _, height in cuts.values())
    cells = cuts[delimiter][0] if delimiter in cuts else [text.strip()]
    if height > 1 and any(holds_rows(cell, delimiter, len(cells)) for cell in cells):
        reason = f"A quote here runs on to line {number + height - 1}, over what look like rows."
        return Row(number, aside=refused(number, None, BadSheet(reason))), 1
    cells = [cell.replace("\n", " ").strip() for cell in cells]
    whole = " ".join(texts[:height]) if delimiter in USUAL_DELIMITERS else "\t".join(cells)
    return row_of(number, whole, cells, delimiter), height


def cut(texts: list[str], delimiter: str) -> tuple[Cells, int]:
    """The cells of a row, and how many lines it takes. A stray quote must not swallow a game."""
    lines = (f"{text}\n" for text in texts)
    with suppress(csv.Error):
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        cells = next(reader)
        if not any(map(has_swallowed_a_game, cells)):
            return [cell.strip(" \t") for cell in cells], reader.line_num
    alone = next(csv.reader(texts[:1], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in alone], 1


def holds_rows(cell: str, delimiter: str, width: int) -> bool:
    """Between two stray quotes lie a line end, the delimiters of a whole row, and its numbers."""
    has_a_number = any(
        re.fullmatch(r" ?\d\d+|\d", one) for one in re.split(f"[\n{re.escape(delimiter)}]", cell)
    )
    return (
        "\n" in cell
        and cell.count(delimiter) >= width - 1 > 0
        and has_a_number
        and not parse(cell).value_or(None)
    )


def has_swallowed_a_game(cell: str) -> bool:
    """A cell of several lines may be one game, but must not merely have one in it."""
    if "\n" not in cell or not has_marks_somewhere(cell):
        return False
    return cell[0] in f"{USUAL_DELIMITERS}\n" or parse(cell).value_or(None) is None


def bounded_lines(file: io.TextIOBase) -> Iterator[str]:
    """The lines of a file. Of a line that is too long, only the start is ever held."""
    while line := file.readline(LONGEST_ROW + 2):
        yield line
        while len(line) == LONGEST_ROW + 2 and not line.endswith(("\n", "\r")):
            line = file.readline(LONGEST_ROW + 2)


def trimmed(line: object) -> str | None:
    if not isinstance(line, str) or len(text := line.rstrip("\r\n")) > LONGEST_ROW:
        return None
    return text.lstrip("\ufeff").replace("\r", " ").replace("\n", " ")
