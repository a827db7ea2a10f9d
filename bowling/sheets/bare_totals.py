"""The one rule for a table with no balls. Nothing can check its totals, so we must be sure of them.

They count unasked only if the header calls them games, and every other column of numbers is
explained. Two totals that may be the same game, or the games of two people, do not both count.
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
AVERAGES, DATES = {"average", "avg", "ave", "mean"}, {"date", "week", "wk", "timestamp"}
SUMMARIES = {"best", "high", "series", "points", "total"}
MOST_OF_A_FRAME = TEN_PIN.pins * TEN_PIN.reach  # A column that has no more is hardly of games.
MOST_COLUMNS_TO_ADD = 20
MONTH = (
    r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ry|ber)|ch|il|e|y|ust|t)?\b"
)
DAY = r"(?:\d+(?:st|nd|rd|th)?)?"
DATE = re.compile(rf"(?:week|wk)\W*\d+|{DAY}\W*{MONTH}\W*{DAY}|\d+(?:[-/.]\d+)+|\b20\d\d\b")
NO_GAMES = "The header calls no column a game, as Game 1 or Score would."
MOVE_IT = "To count it, move it into the first table"
ANOTHER_TABLE = "This total is not counted, as its table may not be just another date or week."
NO_DATE = BadSheet("This total is not counted, as its date or week has no digit.")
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
    has_known_words = bool(words) and ({*words} <= KNOWN or bool(AVERAGES & {*words}))
    return section.header[index] == "#" or (has_known_words and not numbers)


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
    single = [n for n in numeric if not is_a_sum(n, section)]
    scratch = [n for n in single if {*shape(header[n])[0]}.isdisjoint(HANDICAPS.split())] or single
    large = [n for n in scratch if MOST_OF_A_FRAME < max(section.numbers(n)) <= best]
    yield [n for n in called_games(section) if n in large]
    yield [n for n in large if re.search(r"\d", header[n])]
    # Some columns of games, and then their sum.
    for first, end in combinations(range(len(numeric[:MOST_COLUMNS_TO_ADD])), 2):
        if end - first > 1 and sums_up(numeric[end], numeric[first:end], section):
            yield [n for n in numeric[first:end] if n in scratch]
    yield [n for n in large if not SUMMARIES & {*shape(header[n])[0]}]
    yield [n for n in large if n in columns_called("total", header)]


def is_a_sum(index: int, section: Section) -> bool:
    """In most rows, is it the sum of any two other columns, or of some that stand together?"""
    others = [section.numbers(n) for n in range(section.width)[:MOST_COLUMNS_TO_ADD] if n != index]
    runs = (others[first : last + 1] for first, last in combinations(range(len(others)), 2))
    for parts in (*combinations(others, 2), *runs):
        rows = [row for row in zip(section.numbers(index), *parts, strict=True) if row[0]]
        if 2 * sum(max(each) < total == sum(each) for total, *each in rows) > len(rows):
            return True
    return False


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

    @property
    def words(self) -> set[str]:
        """What its titles say, but for their dates and numbers."""
        return {re.sub(r"[\W\d_]", "", DATE.sub("", title)) for title in self.titles} - {""}


def only_the_first_table(items: RowOutcomes, is_asked: bool) -> RowOutcomes:
    """With `--columns`, the user has asked for every table that has a header and names."""
    first: Place | None = None
    first_with: dict[tuple[str, ...], Place] = {}  # For each date or week, its first table.
    here, header, sheet, line = Place(set()), list[str](), "", 0
    for item in items:
        if isinstance(item, Entry | Skipped):
            is_after_a_gap, line = item.line_number > line + 1, item.line_number
            item = as_a_title(item, is_after_a_gap)
            kind = item.kind if isinstance(item, Skipped) else "game"
            if item.sheet != sheet or (here.has_games and kind == "title"):
                here, sheet = Place({folded(item.sheet)}), item.sheet
            here.is_apart |= is_after_a_gap or kind == "footer"
        if isinstance(item, Skipped):
            here.titles |= {folded(item.text)} if kind == "title" else set()
            if kind == "header":
                here = Place(here.titles, has_a_header=True)
        elif isinstance(item, Entry) and score_of(item) is None:
            here.is_apart |= not numbers_in(item) and not all(item.cells)
        elif isinstance(item, Entry):
            if first is None:
                first, header = here, list(map(folded, item.header))
            here.has_games, here.has_balls = True, here.has_balls or has_score(item)
            if not here.has_balls:
                when = (*DATE.findall("|".join(sorted(here.titles))), *dates_of(item))
                is_new = first_with.setdefault(when, here) is here and bool(when)
                is_alike = here.words <= first.words and list(map(folded, item.header)) == header
                item = counted_or_not(item, here, here is first or (is_new and is_alike), is_asked)
        yield item


def dates_of(row: Entry) -> list[str]:
    columns = zip(map(shape, row.header), row.cells, strict=False)
    return [cell for (words, numbers), cell in columns if cell and not numbers and DATES & {*words}]


def counted_or_not(total: Entry, here: Place, goes_on: bool, is_asked: bool) -> Entry:
    """`goes_on` says whether it is in the first table, or in a like one for another date."""
    can_be_asked_for = here.has_a_header and total.name
    if not goes_on and not (is_asked and can_be_asked_for):
        advice = ", or give --columns" if can_be_asked_for else ", with the bowler's name"
        return with_error(total, BadSheet(f"{ANOTHER_TABLE} {MOVE_IT}{advice}."))
    if not all(re.search(r"\d", date) for date in dates_of(total)):
        return with_error(total, NO_DATE)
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
