"""Signs that a guess about the columns may be wrong. Then we refuse, and say what may be meant."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from toolz import partition_all, unique

from bowling.core.rules import TEN_PIN
from bowling.errors import BadSheet
from bowling.errors.quoting import brief, folded
from bowling.sheets.bare_totals import DATES, is_known, sums_up
from bowling.sheets.cells import ball_mark
from bowling.sheets.columns import GAMES, ColumnRole, indexes_for, parts_of, unread_by, words_at
from bowling.sheets.header import BOXES, GAME_WORDS, NAMES, NOTES, is_a_value, shape
from bowling.sheets.record import Entry, RowOutcomes, score_of, with_error
from bowling.sheets.rows import Section
from bowling.sheets.turns import ONE_BALL

Doubts = Iterator[tuple[str, list[ColumnRole]]]  # The cause, and any reading to advise.

A_NAME = re.compile(r"[^\W\d]\D*( \d+)?")
IDS = {"id", "uid", "member", "licence", "license", "user", *NAMES.split()}
TWO_BOWLERS = "This may be another bowler, or the same game again. Say with --columns what counts."
WHEN = {*DATES, *GAME_WORDS, "day", "month", "year", "time"}
FLAGS = {"yes", "no", "y", "n", "true", "false", "w", "l", "m", "f", "win", "loss", "home", "away"}
NO_NAMES = {  # What one bowler's own log has columns for.
    *("date", "day", "weekday", "month", "season", "time", "session", "event", "type", "league"),
    *("location", "place", "venue", "alley", "house", "center", "centre", "city", "lane", "lanes"),
    *("ball", "oil", "pattern", "hand", *NOTES.split()),
    *("week", "year", "round", "game", "match", "frame", "description", "memo", "status"),
    *("result", "opponent", "tournament", "gender", "sex", "weather", "mood", "division"),
}


def doubt_about(parts: list[ColumnRole], section: Section) -> tuple[str, list[ColumnRole]] | None:
    signs = (repeated, merged, unread_names, words_between, single_balls)
    unread = filled_and_unread(parts, section)
    return next((doubt for sign in signs for doubt in sign(parts, unread, section)), None)


def filled_and_unread(parts: list[ColumnRole], section: Section) -> list[int]:
    return [n for n in unread_by(parts, section.width) if any(section.column(n))]


def repeated(parts: list[ColumnRole], unread: list[int], section: Section) -> Doubts:
    """As in Name,Score,Name,Score. A column that only says the same again does no harm."""
    header, games = section.header, indexes_for(parts, "game")
    again = [
        ColumnRole(role, (n,))
        for role, (first, *_) in parts
        for n in unread
        if role in ("name", "game")
        and words_at(n, header) == words_at(first, header) not in ((), ("game",))
        and section.column(n) != section.column(first)
    ]
    numbers = [shape(header[n])[1] for n in games]
    again += parts_of("game", [n for n in games if numbers.count(shape(header[n])[1]) > 1])
    if again:
        both = [*parts, *again]
        before_a_game = [n for n in unread if n + 1 in indexes_for(both, "game")]
        names = {*indexes_for(both, "name"), *columns_of_names(unread, section)}
        names.update(n for n in before_a_game if names_in(n, section))
        cause = f"The header has {brief(header[again[0].indexes[0]])} more than once."
        yield cause, side_by_side(sorted(names), set(both)) if len(names) > 1 else []


def words_between(parts: list[ColumnRole], unread: list[int], section: Section) -> Doubts:
    """As in Name,Score 1,Partner,Score 2."""
    games = indexes_for(parts, "game")
    for n in unread:
        if games and games[0] < n < games[-1] and names_in(n, section):
            yield f"The words of {brief(section.header[n] or n + 1)} stand between the games.", []


def side_by_side(names: list[int], parts: Iterable[ColumnRole]) -> list[ColumnRole]:
    """Each name, with its share of the games."""
    games = sorted((part for part in parts if part.role in GAMES), key=lambda part: part.indexes)
    shares = partition_all(max(1, len(games) // max(1, len(names))), games)
    sides = zip(parts_of("name", names), shares, strict=False)
    return [part for name, share in sides for part in (name, *share)] or games


def merged(parts: list[ColumnRole], unread: list[int], section: Section) -> Doubts:
    """As in 1,,2,,3,, over a cell for each ball."""
    frames = indexes_for(parts, "frames")
    doubled = [n for n in frames if n + 1 in unread and not section.header[n + 1]]
    cells = [ball_mark(cell) for n in doubled for cell in section.column(n)]
    if 2 * sum(cell in ONE_BALL for cell in cells) > len(cells):
        boxes = ColumnRole("boxes", tuple(range(frames[0], frames[0] + len(BOXES))))
        cause = "The header names each frame once, but there are two columns under it."
        yield cause, [boxes if part.role == "frames" else part for part in parts]


def unread_names(parts: list[ColumnRole], unread: list[int], section: Section) -> Doubts:
    """With no column for the name, all the games would count as one bowler's."""
    if not indexes_for(parts, "name") and (names := telling_apart(unread, section)):
        example, games = brief(max(section.column(names[0]))), indexes_for(parts, *GAMES)
        cause = f"Column {names[0] + 1} may hold names or ids, such as {example}."
        if names[1:] and games[1:] and games[0] < names[1] < games[-1]:
            yield cause, side_by_side(names, parts)
        yield cause, [*parts_of("name", names[:1]), *parts]


def columns_of_names(unread: list[int], section: Section) -> list[int]:
    """Under a header that we do not know, one word in every row is no sign of names."""

    def holds_names(index: int) -> bool:
        cells, words = {*section.column(index)} - {""}, {*words_at(index, section.header)}
        fewest = 1 if words <= {*NAMES.split(), "unnamed"} else 2
        has_enough = len(names_in(index, section)) >= max(fewest, len(cells) / 2)
        is_a_flag = {cell.lower() for cell in cells} <= FLAGS
        return has_enough and not (words & NO_NAMES or is_a_flag)

    return list(filter(holds_names, unread))


def telling_apart(unread: list[int], section: Section) -> list[int]:
    """The columns of names, and then those of ids. One that only counts the rows has no ids."""

    def holds_ids(index: int) -> bool:
        words, numbers = {*words_at(index, section.header)}, section.numbers(index)
        is_in_step = all(one + 1 == other for one, other in pairwise(numbers))
        counts_rows = is_in_step and (numbers[0] <= 1 or len(numbers) > TEN_PIN.frames)
        return bool(words & IDS) and not words & NO_NAMES and not counts_rows

    return list(unique([*columns_of_names(unread, section), *filter(holds_ids, unread)]))


def kept_apart(items: RowOutcomes, parts: list[ColumnRole], section: Section) -> RowOutcomes:
    """Rows of one name may be of two bowlers, or hold one game twice. So we look at every row.

    An id or a surname must never differ. Nor may a column that we do not know, on one occasion.
    """
    unread, games = unread_by(parts, section.width), indexes_for(parts, "game", "total")
    telling = telling_apart(filled_and_unread(parts, section), section)
    when = [n for n in unread if tells_when(n, section)]
    unknown = [n for n in unread if n not in when and not is_about_a_game(n, games, section)]
    first: dict[tuple[str, int, tuple[str, ...]], str] = {}
    latest: dict[int, str] = {}  # People often write a date only in the first row of its day.

    def checked(game: Entry) -> Entry:
        name, cells = folded(game.name or ""), defaultdict(str, enumerate(game.cells))
        latest.update({n: ball_mark(folded(cells[n])) for n in when if cells[n]})
        to_compare = [(n, tuple[str, ...]()) for n in telling if cells[n]]
        to_compare += [(n, tuple(latest.values())) for n in unknown if game.only_total]
        for n, occasion in to_compare:
            undated = first.get((name, n, ()))
            before = undated or first.setdefault((name, n, occasion), cells[n])
            if folded(before) != folded(cells[n]) and score_of(game) is not None:
                fact = f"Column {n + 1} has {brief(cells[n])} here, and {brief(before)} above."
                return with_error(game, BadSheet(f"{fact} {TWO_BOWLERS}"))
        return game

    return (checked(one) if isinstance(one, Entry) else one for one in items)


def tells_when(index: int, section: Section) -> bool:
    """Does it hold the date, the week or the number of a game? A date needs no header we know."""
    words, cells = {*words_at(index, section.header)}, {*section.column(index)} - {""}
    has_dates = bool(cells) and all(re.match(r"\d+([-/.])\d+\1\d", cell) for cell in cells)
    return has_dates or (bool(words & WHEN) and "type" not in words)


def is_about_a_game(index: int, games: Sequence[int], section: Section) -> bool:
    """Such as notes, a lane, a sum, or the number of the row. Not a team, which tells who."""
    words = {*words_at(index, section.header)}
    is_explained = is_known(index, section) or (bool(games) and sums_up(index, games, section))
    return bool(words & {*NOTES.split()}) or (is_explained and not words & {"team", "age"})


def names_in(index: int, section: Section) -> set[str]:
    return {one for one in section.column(index) if A_NAME.fullmatch(one) and not is_a_value(one)}


def single_balls(parts: list[ColumnRole], unread: list[int], section: Section) -> Doubts:
    """A turn log that has a third column."""
    games, is_long = indexes_for(parts, "game"), len(section.sample) > TEN_PIN.frames
    if len(games) == 1 and is_long and max(section.numbers(games[0])) <= TEN_PIN.pins:
        cause = f"{brief(section.header[games[0]])} may hold single balls, and not games."
        yield cause, [*parts_of("name", indexes_for(parts, "name")), ColumnRole("ball", games)]
