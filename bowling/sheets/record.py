"""What the rows of a score sheet become, and the account of a whole reading.

Nothing else can happen to a row that is not blank.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from returns.result import Failure, Result

from bowling.core.rules import Rolls, Rules
from bowling.core.scoring import score
from bowling.errors import BadSheet, BowlingError
from bowling.errors.quoting import printable

Parsed = Result[Rolls, BowlingError]  # Rolls that the notation has read, and so are legal.
MOST_KEPT = 500  # Notes, and runs of skipped lines of a kind. Memory must not grow with the file.


class SheetGame(NamedTuple):
    """One game of a sheet: where it is, whose it is, its score or its error, and its good balls."""

    line_number: int
    name: str | None
    result: Result[int, BowlingError]
    rolls: Rolls


class Entry(NamedTuple):
    """A `SheetGame`, with what the league's tables need besides."""

    line_number: int
    name: str | None
    result: Result[int, BowlingError]
    rolls: Rolls
    only_total: int | None = None  # Of a row that has no balls.
    header: Sequence[str] = ()
    cells: Sequence[str] = ()
    sheet: str = ""  # Its name, in a workbook that has several.
    game_in_line: int = 1
    first_line: int | None = None  # In a table of ours: its line in the first sheet.

    @property
    def source_line(self) -> int:
        return self.first_line or self.line_number


class Skipped(NamedTuple):
    line_number: int
    kind: str  # "title", "header", "comment", "footer" or "game not played".
    sheet: str = ""
    text: str = ""


class Note(NamedTuple):
    """Something that the user should know about how the sheet was read."""

    sentence: str
    sheet: str = ""


RowOutcome = Entry | Skipped | Note
RowOutcomes = Iterator[RowOutcome]


class Unreadable(Exception):
    """The refusal of a whole source. Whoever asked for the reading turns it into their answer."""

    def __init__(self, reason: str, line_number: int = 1) -> None:
        self.error, self.line_number = BadSheet(reason, whole_file=True), line_number


def scored(line_number: int, name: str | None, parsed: Parsed, rules: Rules) -> Entry:
    """The record of a game that has been read, well or not."""
    rolls = parsed.value_or(None)
    if rolls is None:
        return refused(line_number, name, parsed.failure())
    return Entry(line_number, tidy(name), score(rolls, rules=rules), rolls)


def refused(line_number: int, name: str | None, error: BowlingError) -> Entry:
    return Entry(line_number, tidy(name), Failure(error), error.rolls)


def reason_of(entry: Entry) -> str:
    """Why it has no score. Line numbers begin again on each sheet, so the sheet is named."""
    sentence = entry.result.failure().sentence
    return f'Sheet "{printable(entry.sheet)}": {sentence}' if entry.sheet else sentence


def line_and_reason(entry: Entry) -> str:
    return f"Line {entry.source_line}: {reason_of(entry)}"


def has_score(entry: Entry) -> bool:
    return entry.result.value_or(None) is not None


def score_of(entry: Entry) -> int | None:
    """For a league, a total with no balls is a score too."""
    return entry.result.value_or(entry.only_total)


def with_error(entry: Entry, error: BowlingError) -> Entry:
    return entry._replace(result=Failure(error), only_total=None)


@lru_cache(maxsize=1024)
def tidy(name: str | None) -> str | None:
    """One spelling for names that look the same."""
    return printable(name or "") or None


class Account:
    def __init__(self) -> None:
        self.notes: dict[Note, None] = {}  # In order, and each just once.
        self.runs: dict[tuple[str, str], list[range]] = defaultdict(list)
        self.unlisted = 0

    def games_in(self, items: RowOutcomes) -> Iterator[Entry]:
        """The games, while we keep all the rest. Raises `Unreadable` if there are none."""
        has_games = False
        for item in items:
            if isinstance(item, Entry):
                has_games = True
                yield item
            elif isinstance(item, Skipped):
                self.skip(item)
            elif len(self.notes) < MOST_KEPT:
                self.notes[item] = None
        if not has_games:
            raise Unreadable(" ".join(["There are no games in it.", *self.sentences()]))

    def skip(self, line: Skipped) -> None:
        runs, number = self.runs[line.kind, line.sheet], line.line_number
        if runs and runs[-1].stop in (number, number + 1):
            runs[-1] = range(runs[-1].start, number + 1)
        elif len(runs) < MOST_KEPT:
            runs.append(range(number, number + 1))
        else:
            self.unlisted += 1

    def sentences(self) -> Iterator[str]:
        for sentence, sheet in self.notes:
            yield f'Sheet "{printable(sheet)}": {sentence}' if sheet else sentence
        for (kind, sheet), runs in self.runs.items():
            numbers = ", ".join(
                f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs
            )
            lines = "lines" if runs[1:] or runs[0][1:] else "line"
            where = f' of sheet "{printable(sheet)}"' if sheet else ""
            yield f"Skipped as a {kind}: {lines} {numbers}{where}."
        if self.unlisted:
            yield f"{self.unlisted:,} more lines of these kinds were skipped."
