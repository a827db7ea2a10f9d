"""A table that we have made, whole or filtered. Only our own columns count."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from bowling.core.rules import Rules
from bowling.errors import BadSheet
from bowling.sheets.cells import Cells, ball_mark, whole_number
from bowling.sheets.columns import ColumnRole
from bowling.sheets.header import is_of_our_table
from bowling.sheets.record import Entry, RowOutcome, RowOutcomes, refused, score_of, with_error
from bowling.sheets.rows import Row, Section
from bowling.sheets.tables import Table


def own_parts(header: Cells) -> list[ColumnRole]:
    """Empty for a table of somebody else's. A frames table's "score" is the source's."""
    total = "only_total" if is_of_frames(header) else "score"
    roles = {"name": "name", "rolls": "marks", total: "total" if "rolls" in header else "game"}
    parts = [
        ColumnRole(role, (header.index(name),)) for name, role in roles.items() if name in header
    ]
    has_games = "rolls" in header or ("score" in header and "frame" not in header)
    return parts if is_of_our_table(header) and has_games else []


def is_of_frames(header: Cells) -> bool:
    return {"game_index", "frame", "rolls"} <= {*header}


def read_own_table(parts: list[ColumnRole], section: Section) -> RowOutcomes:
    (header, _, rows, rules), table = section, Table(parts, section)
    for row in with_frames_joined(header, rows, rules) if is_of_frames(header) else rows:
        for item in [row.aside] if row.aside else table.read(row):
            yield as_it_was(item, dict(zip(header, row.cells, strict=False)))


def as_it_was(item: RowOutcome, cells: dict[str, str]) -> RowOutcome:
    """A game keeps the line that it first came from, and an error keeps its reason."""
    if not isinstance(item, Entry):
        return item
    item = item._replace(first_line=whole_number(cells.get("line_number", "")))
    if score_of(item) is None and cells.get("error") and not cells.get("rolls"):
        return with_error(item, BadSheet(cells["error"]))
    return item


def with_frames_joined(header: Cells, rows: Iterable[Row], rules: Rules) -> Iterable[Row]:
    """A row for each game. The frames may be in any order, and two tables may have been joined."""
    frame, rolls = header.index("frame"), header.index("rolls")
    keys = [header.index(name) for name in ("game_index", "line_number", "name") if name in header]
    numbers = [str(number) for number in range(1, rules.frames + 1)]
    games: dict[object, dict[str, Row]] = defaultdict(dict)
    copies: Counter[object] = Counter()
    for row in rows:
        game, number = tuple(map(row.cell, keys)), ball_mark(row.cell(frame))
        games[game, copies[game, number]][number] = row
        copies[game, number] += 1
    for frames in games.values():
        first = next(iter(frames.values()))
        balls = {number: row.cell(rolls).strip("(,)") for number, row in frames.items()}
        cells = first.padded(header)
        cells[rolls] = ", ".join(balls.get(number, "") for number in numbers).strip(", ")
        aside, lacking = first.aside, [number for number in numbers if number not in balls]
        if cells[rolls] and lacking:
            error = BadSheet(f"This table lacks frame {lacking[0]} of the game.")
            aside = refused(first.number, cells[header.index("name")], error)
        yield Row(first.number, cells=cells, aside=aside)
