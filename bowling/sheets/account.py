"""The account of a reading: how the columns were read, and which lines were skipped."""

from collections import defaultdict
from collections.abc import Iterator

from bowling.errors.quoting import printable
from bowling.sheets.record import Entry, Note, RowOutcomes, Skipped, Unreadable

MOST_KEPT = (
    500  # Notes, and runs of skipped lines of each kind. Memory must not grow with the file.
)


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
