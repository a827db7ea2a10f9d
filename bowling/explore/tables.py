"""A score sheet as a DataFrame: a row for each game, for each frame, or for each bowler."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from returns.result import Failure, Result, Success
from toolz import groupby

from bowling.core.frames import split
from bowling.core.inputs import is_source
from bowling.core.replay import with_positions
from bowling.core.rules import TEN_PIN, Rules, Spare, Strike
from bowling.core.scoring import add_up
from bowling.core.validation import validate
from bowling.core.values import is_whole
from bowling.errors import BowlingError
from bowling.errors.extras import require
from bowling.explore.league import LeagueRow, problem_with_handicap, standings
from bowling.play.match import Player
from bowling.sheets.cells import DateCell
from bowling.sheets.columns import Columns
from bowling.sheets.reading import read_sheets
from bowling.sheets.record import (
    Account,
    Entry,
    Unreadable,
    has_score,
    line_and_reason,
    reason_of,
    score_of,
    scored,
)
from bowling.sheets.rows import Row, Sheets, rows_of_cells
from bowling.sheets.sources import sheets_in

DataFrame = Any  # pandas is an extra.
Table = Result[DataFrame, BowlingError]

GAME = ["line_number", "name", "rolls", "score", "error"]
FRAME = [
    *("line_number", "name", "game_index", "frame", "rolls", "first_ball"),
    *("strike", "spare", "points", "running_total", "error"),
]
NOT_NUMBERS = {"name", "rolls", "error"}


def games_table(
    source: Any, *, rules: Rules = TEN_PIN, encoding: str | None = None, columns: Columns = None
) -> Table:
    """A row for each game, from a path, an open file, a DataFrame or a list of rolls.

    >>> games_table(["Date,Bowler,Marks", "3 May,Ann,XXXXXXXXXXXX"]).unwrap()[["Date", "score"]]
        Date  score
    0  3 May    300
    """

    def row_of(entry: Entry) -> list[Any]:
        rolls, error = (entry.rolls, None) if has_score(entry) else (None, reason_of(entry))
        return [entry.source_line, entry.name, rolls, score_of(entry), error]

    def build(entries: list[Entry]) -> DataFrame:
        return beside_own_columns(source, entries, table(map(row_of, entries), GAME))

    return made_by(build, source, rules, encoding, columns)


def frames_table(
    source: Any, *, rules: Rules = TEN_PIN, encoding: str | None = None, columns: Columns = None
) -> Table:
    """A row for each frame. A game with no balls or no score has one row, which has its error."""

    def build(entries: list[Entry]) -> DataFrame:
        pairs = [(one, row) for n, one in enumerate(entries) for row in frames_of(one, n, rules)]
        ours = kept_whole(table((row for _, row in pairs), FRAME))
        totals = kept_whole(table(([entry.only_total] for entry, _ in pairs), ["only_total"]))
        return beside_own_columns(source, [entry for entry, _ in pairs], ours).assign(**totals)

    return made_by(build, source, rules, encoding, columns)


def league_table(
    source: Any,
    *,
    basis: int = 220,
    percent: int = 80,
    rules: Rules = TEN_PIN,
    encoding: str | None = None,
    columns: Columns = None,
) -> Table:
    """A row for each bowler, the best average first. `error` has each row that was left out."""
    if problem := problem_with_handicap(basis, percent):
        return Failure(problem)

    def build(entries: list[Entry]) -> DataFrame:
        bad = groupby(lambda one: one.name, (one for one in entries if score_of(one) is None))
        errors = {name: "\n".join(map(line_and_reason, theirs)) for name, theirs in bad.items()}
        rows = ([*one, errors.get(one.name)] for one in standings(entries, rules, basis, percent))
        return table(rows, [*LeagueRow._fields, "error"])

    return made_by(build, source, rules, encoding, columns)


def frames_of(entry: Entry, index: int, rules: Rules) -> Iterator[list[Any]]:
    """The last frame's rolls have its fill balls."""
    place = [entry.source_line, entry.name, index]
    if not has_score(entry):
        yield [*place, *[None] * (len(FRAME) - len(place) - 1), reason_of(entry)]
        return
    frames = split(entry.rolls, rules.frames, rules)
    balls = groupby(lambda ball: ball[0].frame, with_positions(entry.rolls, rules))
    for number, (frame, total) in enumerate(zip(frames, add_up(frames), strict=True), start=1):
        rolls = tuple(pins for _, pins in balls[number])
        strike, spare = int(isinstance(frame, Strike)), int(isinstance(frame, Spare))
        yield [*place, number, rolls, rolls[0], strike, spare, frame.points, total, None]


def made_by(
    build: Callable[[list[Entry]], DataFrame],
    source: Any,
    rules: Rules,
    encoding: str | None,
    columns: Columns,
) -> Table:
    """A table of the source's games. Its `attrs["notes"]` say how the source was read."""
    require("pandas", extra="sheets")
    if is_a_data_frame(source):
        sheets = sheets_of_data_frame(source)
    elif is_one_game(source):
        sheets = sheets_of_rolls([source], rules)
    elif isinstance(source, Collection) and len(source) and all(map(is_source, source)):
        sheets = sheets_of_rolls(source, rules)
    else:
        sheets = sheets_in(Path(source) if isinstance(source, str) else source, encoding)
    account = Account()
    try:
        made = build(list(account.games_in(read_sheets(sheets, rules, columns))))
    except Unreadable as refusal:
        return Failure(refusal.error)
    made.attrs["notes"] = list(account.sentences())
    return Success(made)


def is_one_game(source: Any) -> bool:
    """A `BowlingGame`, or the rolls of one game."""
    is_flat = isinstance(source, Collection) and is_source(source)
    return hasattr(source, "rolls") or (is_flat and is_whole(next(iter(source), None)))


def is_a_data_frame(source: Any) -> bool:
    return hasattr(source, "columns") and hasattr(source, "itertuples")


def with_its_index(source: DataFrame) -> DataFrame:
    """An index that has a name, such as the bowler, is a column too."""
    return source.reset_index(drop=not any(source.index.names), allow_duplicates=True)


def sheets_of_data_frame(source: DataFrame) -> Sheets:
    """Its lines are numbered as in a CSV file, where the names of the columns are line 1."""
    whole = with_its_index(source)
    has_names = list(whole.columns) != list(range(whole.shape[1]))
    values = whole.astype(object).where(whole.notna(), "").itertuples(index=False, name=None)
    yield "", rows_of_cells([list(whole.columns) if has_names else [], *values])


def sheets_of_rolls(games: Collection[Any], rules: Rules) -> Sheets:
    rolls = (validate(one, rules).map(lambda game: game.rolls) for one in games)
    names = (one.name if isinstance(one, Player) else None for one in games)
    numbered = enumerate(zip(names, rolls, strict=True), start=1)
    yield "", (Row(n, aside=scored(n, name, one, rules)) for n, (name, one) in numbered)


def table(rows: Any, columns: list[str]) -> DataFrame:
    """A missing number is NaN, so that every column of numbers can be averaged."""
    import pandas

    made = pandas.DataFrame(list(rows), columns=columns)
    numbers = {name: pandas.to_numeric(made[name]) for name in columns if name not in NOT_NUMBERS}
    return made.assign(**numbers)


def kept_whole(made: DataFrame) -> DataFrame:
    """One missing value makes floats of a whole column, unless it has the type "Int64"."""
    return made.astype(dict.fromkeys(made.select_dtypes("float"), "Int64"))


def beside_own_columns(source: Any, entries: list[Entry], ours: DataFrame) -> DataFrame:
    """The source's columns follow ours. One with a name that we need gets "source_" before it."""
    import pandas

    if is_a_data_frame(source):  # Its dates and categories stay what they were.
        own = with_its_index(source).iloc[[max(0, entry.line_number - 2) for entry in entries]]
    else:
        own = pandas.DataFrame([cells_by_name(entry) for entry in entries]).apply(with_its_type)
    own = own.reset_index(drop=True).rename(columns={one: f"source_{one}" for one in ours.columns})
    whole = pandas.concat([ours, own], axis="columns")
    places = [entry.game_in_line for entry in entries]
    return whole.assign(game_in_line=whole.get("game_in_line", places))  # Our own tables have it.


def cells_by_name(entry: Entry) -> dict[str, Any]:
    named: dict[str, Any] = {"sheet": entry.sheet} if entry.sheet else {}
    for number, (name, cell) in enumerate(zip(entry.header, entry.cells, strict=False), start=1):
        value = cell.value if isinstance(cell, DateCell) else cell or None
        named[name if name and name not in named else f"{name} (column {number})"] = value
    return named


def with_its_type(column: Any) -> Any:
    """Dates or numbers, if all its cells are. But 007 is a label, and twenty digits are a game."""
    import pandas

    if pandas.api.types.infer_dtype(column, skipna=True) in ("date", "datetime", "datetime64"):
        return pandas.to_datetime(column)
    if not column.dropna().astype(str).str.match(r"0\d|\d{15}").any():
        with suppress(ValueError):
            return pandas.to_numeric(column)
    return column
