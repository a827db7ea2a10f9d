"""The way through: cut the rows into sections at their headers, and read each in its layout."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice, zip_longest

from bowling.core.inputs import problem_with_rules
from bowling.core.rules import Rules
from bowling.errors import BadSheet
from bowling.errors.quoting import folded
from bowling.sheets.bare_totals import only_the_first_table
from bowling.sheets.cells import Cells, ball_mark, filled
from bowling.sheets.columns import PLACE, Columns, ColumnSpec, indexes_of, said_in
from bowling.sheets.header import NAMES, SURE, VAGUE, is_a_value, likeness_to_a_header
from bowling.sheets.layouts import UNKNOWN, read_as_said, read_section
from bowling.sheets.record import (
    Entry,
    Note,
    RowOutcomes,
    Skipped,
    Unreadable,
    has_score,
    score_of,
    with_error,
)
from bowling.sheets.rows import Row, Section, Sheets
from bowling.sheets.totals import A_TOTAL
from bowling.sheets.turns import ONE_BALL

NO_LETTER = BadSheet("This name has no letter or digit. If it means the name above, write that.")
SAMPLE_ROWS, MOST_TITLE_ROWS = 40, 8


def read_sheets(sheets: Sheets, rules: Rules, columns: Columns = None) -> RowOutcomes:
    """What becomes of each row. Raises `Unreadable` if the source cannot be read at all."""
    if problem := problem_with_rules(rules):
        raise Unreadable(str(problem))
    said = said_in(columns)
    items = (
        item._replace(sheet=name) if name else item
        for name, rows in sheets
        for item in read_rows(rows, rules, said)
    )
    try:
        yield from in_one_spelling(only_the_first_table(refused_once(items), is_asked=bool(said)))
    except UnicodeDecodeError as error:
        advice = "Use open(path, 'rb') to find its encoding."
        raise Unreadable(f"The file is not in {error.encoding}. {advice}") from error


def refused_once(items: RowOutcomes) -> RowOutcomes:
    """If all the first rows have a layout that is refused, the file is. If not, only they are."""
    held: list[Entry] = []
    has_games = has_titles = False
    for item in items:
        if not isinstance(item, Entry):
            has_titles = has_titles or (isinstance(item, Skipped) and item.kind == "title")
            yield item
        elif has_games or of_its_row_only(item) is item:
            yield from map(of_its_row_only, (*held, item))
            has_games, held = True, []
        elif len(held := [*held, item]) == SAMPLE_ROWS:
            break
    if held:
        raise Unreadable(held[0].result.failure().sentence, held[0].line_number)
    if has_titles and not has_games:
        raise Unreadable(UNKNOWN)


def of_its_row_only(entry: Entry) -> Entry:
    """The refusal of a layout, as an error that is not about the whole file."""
    is_of_a_layout = not has_score(entry) and getattr(entry.result.failure(), "whole_file", False)
    return with_error(entry, BadSheet(entry.result.failure().sentence)) if is_of_a_layout else entry


def in_one_spelling(items: RowOutcomes) -> RowOutcomes:
    """Ann and ANN are one bowler, whose name is spelled as it was first."""
    first: dict[str, str] = {}
    others = set()
    for item in items:
        if isinstance(item, Entry) and item.name and not any(map(str.isalnum, item.name)):
            item = with_error(item, NO_LETTER)
        elif isinstance(item, Entry) and item.name:
            name = first.setdefault(folded(item.name), item.name)
            if name != item.name:
                if item.name not in others:
                    others.add(item.name)
                    yield Note(f'"{item.name}" and "{name}" are counted as one bowler.')
                item = item._replace(name=name)
        yield item


def read_rows(rows: Iterator[Row], rules: Rules, said: ColumnSpec) -> RowOutcomes:
    for header, pairs in groupby(under_headers(rows, said), key=lambda pair: pair[0]):
        body = (row for _, row in pairs)
        for row in body:
            if row.aside:
                yield row.aside
            else:
                sample = [row, *islice(body, SAMPLE_ROWS - 1)]
                plain = [one for one in sample if not one.aside]
                section = Section(header, plain, chain(sample, body), rules)
                yield from read_as_said(said, section) if said else read_section(section, works)


def works(section: Section, columns: str) -> bool:
    """Would the first rows of the section give games, if the user typed this? A few may be away."""
    rows = [Row(0, cells=section.header)] * any(section.header) + section.sample
    items = read_rows(iter(rows), section.rules, said_in(columns))
    scores = [score_of(item) for item in items if isinstance(item, Entry)]
    return 2 * scores.count(None) < len(scores)


def likeness_of(row: Row, said: ColumnSpec) -> int:
    """A row that has all the columns that the user has named is surely a header."""
    found = [indexes_of(column, row.cells) for _, column in said if not PLACE.match(column)]
    if found and all(found):
        return SURE
    if said and len(filled(row.cells)) > 1 and not any(map(is_a_number_or_mark, row.cells)):
        return likeness_to_a_header(row.cells) or VAGUE
    return likeness_to_a_header(row.cells)


def is_another_header(row: Row, header: Cells) -> bool:
    """It has words where the games should be, and not a bowler's name beside them."""
    cells = filled(row.cells)
    if not header or len(cells) < 2 or any(map(is_a_number_or_mark, cells)):
        return bool(header) and cells == header
    pairs = zip_longest(map(folded, cells), map(folded, header))
    return any(new and new in (old, *NAMES.split()) for new, old in pairs)


def has_a_game(row: Row, header: Cells, said: ColumnSpec) -> bool:
    """A total is a game too, if it is under a header or where the user has said."""
    places = [n for role, column in said if role == "game" for n in indexes_of(column, ())]
    cells = row.cells if header else map(row.cell, places)
    return row.has_a_game or any(re.fullmatch(A_TOTAL, ball_mark(cell)) for cell in cells)


def is_a_number_or_mark(cell: str) -> bool:
    return is_a_value(cell) or ball_mark(cell) in ONE_BALL


def under_headers(rows: Iterator[Row], said: ColumnSpec) -> Iterator[tuple[Cells, Row]]:
    """Each row, after the header that it is under. A few rows right above a header are titles.

    At the top, above any game or sure header, a title may have columns, and a header may be vague.
    """
    header: Cells = ()
    above: list[Row] = []
    is_top = True
    for row in rows:
        likeness = likeness_of(row, said)
        if likeness == SURE or (likeness and is_top) or is_another_header(row, header):
            yield from ((header, one.skipped("title")) for one in above)
            header, above, is_top = filled(row.cells), [], is_top and likeness != SURE
            yield header, row.skipped("header")
            continue
        above.append(row)
        has_room = is_top or (header and not any(row.cells[1:]))
        is_a_title = bool(has_room) and len(above) <= MOST_TITLE_ROWS
        is_a_title = is_a_title and not has_a_game(row, header, said)
        is_top = is_top and is_a_title
        if not is_a_title or above[0].aside:
            yield from ((header, one) for one in above)
            above = []
    yield from ((header, one) for one in above)
