"""The one rule for a table with no balls. Nothing can check its totals, so we must be sure of them.

They count unasked only if the header calls them games, and every other column of numbers is
explained. And only the first table counts, with later ones that merely go on with it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from bowling.core.questions import max_score
from bowling.core.rules import TEN_PIN
from bowling.errors import BadSheet
from bowling.errors.quoting import brief, folded
from bowling.sheets.cells import filled, whole_number
from bowling.sheets.columns import ColumnRole, indexes_for, unread_by
from bowling.sheets.header import GAME_WORDS, HANDICAPS, columns_called, is_a_value, shape
from bowling.sheets.record import Entry, RowOutcomes, Skipped, has_score, score_of, with_error
from bowling.sheets.rows import Section

SCORE_WORDS = {*GAME_WORDS, "score"}
SCORE = "scratch scratchscore gamescore score"
KNOWN = {  # A column of numbers with only such words is no game.
    *("date", "day", "week", "month", "year", "season", "time", "timestamp", "lane", "lanes"),
    *("game", "team", "id", "player", "bowler", "number", "no", "num", "rank", "place", "age"),
    *("strikes", "spares", "splits", "fouls", *HANDICAPS.split()),
}
SUMMARIES = {"average", "avg", "ave", "mean", "best", "high", "series", "points", "total"}
MOST_OF_A_FRAME = TEN_PIN.pins * TEN_PIN.reach  # A column that has no more is hardly of games.
MOST_TO_ADD = 20  # Columns.
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".replace(" ", "|")
DATE = re.compile(rf"\d+(st|nd|rd|th)?|\b({MONTHS})([a-z]*(ry|ber)|ch|il|e|y|ust|t)?\b|[\W_]")
NO_GAMES = "The header calls no column a game, as Game 1 or Score would."
MOVE_IT = "To count it, move it into the first table"
ANOTHER_TABLE = "This total is not counted, as its table has another header, title or tab."
SHORTER = f"This total is not counted, as its row stands apart with fewer numbers. {MOVE_IT}."


def called_games(section: Section) -> list[int]:
    """The columns such as Game 1, G2 and Game 3 score. If there are none, that of the Score."""
    shapes = enumerate(map(shape, section.header))
    games = [n for n, (words, numbers) in shapes if numbers and words and {*words} <= SCORE_WORDS]
    return games or columns_called(SCORE, section.header)[:1]


def unexplained(parts: list[ColumnRole], section: Section) -> str | None:
    """The complaint about a column of numbers that may be games, or show that ours are none."""
    games = indexes_for(parts, "game") or indexes_for(parts, "total")
    for n in unread_by(parts, section.width):
        if any(section.numbers(n)) and not is_known(n, section) and not sums_up(n, games, section):
            return f"I cannot tell what the numbers of {brief(section.header[n] or n + 1)} are."
    return None


def is_known(index: int, section: Section) -> bool:
    words, numbers = shape(section.header[index])
    return section.header[index] == "#" or (bool(words) and not numbers and {*words} <= KNOWN)


def sums_up(index: int, games: Sequence[int], section: Section) -> bool:
    """In most rows, is it the sum of the games, with any handicap, or their average or best?"""
    handicaps = [*columns_called(HANDICAPS, section.header), section.width]  # Or an empty column.

    def agrees(number: int, extra: int, *scores: int) -> bool:
        pins, count = sum(scores), sum(map(bool, scores)) or 1
        exact = (pins, pins + extra, pins + count * extra, max(scores))
        return number in exact or abs(number - pins / count) < 1

    rows = zip(*map(section.numbers, (index, handicaps[0], *games)), strict=True)
    agreeing = [agrees(*row) for row in rows if row[0]]
    return 2 * sum(agreeing) > len(agreeing)


def likely_games(section: Section) -> Iterator[list[int]]:
    """The columns to advise, the likeliest first. The header may be in any language."""
    header, best = section.header, max_score((), rules=section.rules).unwrap()
    unknown = [n for n in range(section.width) if not is_known(n, section)]
    numeric = [n for n in unknown if any(section.numbers(n))]
    large = [n for n in numeric if MOST_OF_A_FRAME < max(section.numbers(n)) <= best]
    yield [n for n in called_games(section) if n in large]
    yield [n for n in large if re.search(r"\d", header[n])]
    for first, end in combinations(range(len(numeric[:MOST_TO_ADD])), 2):  # Games, then their sum.
        if end - first > 1 and sums_up(numeric[end], numeric[first:end], section):
            yield numeric[first:end]
    yield [n for n in large if not SUMMARIES & {*shape(header[n])[0]}]
    yield [n for n in large if n in columns_called("total", header)]


def with_its_header(section: Section) -> Section:
    """A row such as Name,1,2,3 can be told for a header only by the totals below it."""
    for place, row in enumerate(section.sample):
        if any(MOST_OF_A_FRAME < (whole_number(cell) or 0) < 1000 for cell in row.cells):
            above = filled(section.sample[place - 1].cells) if place else ()
            if len(above) >= len(filled(row.cells)) and not section.header:
                section = section._replace(header=above, sample=section.sample[place:])
            break
    return section.widened(section.width)


@dataclass
class Place:
    """What stands above the rows that we have come to. A tab's name is a title too."""

    titles: set[str]
    has_a_header: bool = False
    has_balls: bool = False
    fewest: int = 0  # Numbers in a row that has counted.
    has_games: bool = False
    is_apart: bool = False  # A gap, or a row that may be a title, came after the last full row.


def only_the_first_table(items: RowOutcomes, is_asked: bool) -> RowOutcomes:
    """With `--columns`, the user has asked for every table that has a header and names."""
    first: Place | None = None
    here, header, sheet, line = Place(set()), list[str](), "", 0
    for item in items:
        if isinstance(item, Entry | Skipped):
            is_after_a_gap, line = item.line_number > line + 1, item.line_number
            item = as_a_title(item, is_after_a_gap)
            kind = item.kind if isinstance(item, Skipped) else "game"
            if item.sheet != sheet or (here.has_games and kind == "title"):
                here, sheet = Place({without_numbers(item.sheet)}), item.sheet
            here.is_apart |= is_after_a_gap or kind == "footer"
        if isinstance(item, Skipped):
            here.titles |= {without_numbers(item.text)} if kind == "title" else set()
            if kind == "header":
                here = Place(here.titles, has_a_header=True)
        elif isinstance(item, Entry) and score_of(item) is None:
            here.is_apart |= not numbers_in(item) and not all(item.cells)
        elif isinstance(item, Entry):
            if first is None:
                first, header = here, list(map(folded, item.header))
            here.has_games, here.has_balls = True, here.has_balls or has_score(item)
            if not here.has_balls:
                is_alike = here.titles - {""} <= first.titles
                is_alike = is_alike and list(map(folded, item.header)) == header
                item = counted_or_not(item, here, is_alike, is_asked)
        yield item


def counted_or_not(total: Entry, here: Place, goes_on: bool, is_asked: bool) -> Entry:
    """`goes_on` says whether its header and its titles are those of the first table."""
    can_be_asked_for = here.has_a_header and total.name
    if not goes_on and not (is_asked and can_be_asked_for):
        advice = ", or give --columns" if can_be_asked_for else ", with the bowler's name"
        return with_error(total, BadSheet(f"{ANOTHER_TABLE} {MOVE_IT}{advice}."))
    count = numbers_in(total)
    if here.is_apart and count < here.fewest:
        return with_error(total, BadSheet(SHORTER))
    here.fewest, here.is_apart = min(count, here.fewest or count), False
    return total


def numbers_in(row: Entry) -> int:
    return sum(whole_number(cell) is not None for cell in row.cells)


def as_a_title(item: Entry | Skipped, is_after_a_gap: bool) -> Entry | Skipped:
    """One cell alone is a title, unless it may be the name of a bowler who was away."""
    if isinstance(item, Skipped):
        is_only_a_word = item.kind == "footer" and not re.search(r"\d", item.text)
        return item._replace(kind="title") if is_only_a_word else item
    if score_of(item) is not None or sum(map(bool, item.cells)) != 1 or not is_after_a_gap:
        return item
    text = "".join(item.cells)
    return item if is_a_value(text) else Skipped(item.line_number, "title", item.sheet, text)


def without_numbers(title: str) -> str:
    """Nor dates, nor signs.

    >>> without_numbers("Week 2 (9th September)"), without_numbers("With handicap,,")
    ('week', 'withhandicap')
    """
    return DATE.sub("", folded(title))
