"""The way through: cut the rows into sections at their headers, and read each in its layout."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby, islice

from returns.result import Failure

from bowling.core.rules import Rules
from bowling.core.validation import problem_with_rules
from bowling.errors import BadSheet
from bowling.notation.likeness import holds_a_game
from bowling.sheets.cells import Cells, filled
from bowling.sheets.header import SURE, likeness_to_a_header
from bowling.sheets.layouts import UNKNOWN, read_section
from bowling.sheets.record import Entry, Items, Skipped, Unreadable, refused
from bowling.sheets.rows import Row
from bowling.sheets.sources import Sheets

SAMPLE, MOST_TITLES = 40, 8  # Rows.


def read_sheets(sheets: Sheets, rules: Rules) -> Items:
    """What becomes of each row. A source that cannot be read at all gives one error."""
    try:
        if problem := problem_with_rules(rules):
            raise Unreadable(str(problem))
        yield from refused_once(
            item._replace(sheet=name) if name else item
            for name, rows in sheets
            for item in read_rows(rows, rules)
        )
    except Unreadable as error:
        yield refused(1, None, BadSheet(str(error), whole_file=True))
    except UnicodeDecodeError as error:
        reason = f"The file is not in {error.encoding}. Use open(path, 'rb') to find its encoding."
        yield refused(1, None, BadSheet(reason, whole_file=True))


def refused_once(items: Items) -> Items:
    """If all the first rows have a layout that is refused, the file is. If not, only they are."""
    held: list[Entry] = []
    has_games = has_titles = False
    for item in items:
        if isinstance(item, Skipped):
            has_titles = has_titles or item.kind == "title"
            yield item
        elif has_games or not refusal_in(item):
            yield from map(of_its_row_only, (*held, item))
            has_games, held = True, []
        elif len(held := [*held, item]) == SAMPLE:
            break
    if held or (has_titles and not has_games):
        yield held[0] if held else refused(1, None, BadSheet(UNKNOWN, whole_file=True))


def refusal_in(entry: Entry) -> BadSheet | None:
    error = entry.result.failure() if isinstance(entry.result, Failure) else None
    return error if isinstance(error, BadSheet) and error.whole_file else None


def of_its_row_only(entry: Entry) -> Entry:
    error = refusal_in(entry)
    return entry._replace(result=Failure(replace(error, whole_file=False))) if error else entry


def read_rows(rows: Iterator[Row], rules: Rules) -> Items:
    for header, section in groupby(under_headers(rows), key=lambda pair: pair[0]):
        body = (row for _, row in section)
        for row in body:
            if row.aside:
                yield row.aside
            else:
                sample = [row, *islice(body, SAMPLE - 1)]
                plain = [one for one in sample if not one.aside]
                yield from read_section(header, plain, chain(sample, body), rules)


def under_headers(rows: Iterator[Row]) -> Iterator[tuple[Cells, Row]]:
    """Each row, after the header that it is under. A few rows right above a header are titles.

    At the top, above any game or sure header, a title may have columns, and a header may be vague.
    """
    header: Cells = ()
    above: list[Row] = []
    is_top = True
    for row in rows:
        likeness = likeness_to_a_header(row.cells)
        if likeness == SURE or (likeness and is_top) or (header and filled(row.cells) == header):
            yield from ((header, one.skipped("title")) for one in above)
            header, above, is_top = filled(row.cells), [], is_top and likeness != SURE
            yield header, row.skipped("header")
            continue
        above.append(row)
        has_room = is_top or (header and not any(row.cells[1:]))
        is_a_title = bool(has_room) and len(above) <= MOST_TITLES and not holds_a_game(row.text)
        is_top = is_top and is_a_title
        if not is_a_title or above[0].aside:
            yield from ((header, one) for one in above)
            above = []
    yield from ((header, one) for one in above)
