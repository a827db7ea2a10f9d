"""Signs that a guess about the columns may be wrong. Then we refuse, and say what to type."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from toolz import partition_all

from bowling.core.rules import TEN_PIN
from bowling.errors.quoting import brief
from bowling.sheets.cells import ball_mark, whole_number
from bowling.sheets.columns import (
    GAMES,
    ONE_CELL,
    ColumnRole,
    as_option,
    indexes_for,
    parts_of,
    unread_by,
    words_at,
)
from bowling.sheets.header import BOXES, NAMES, is_a_value
from bowling.sheets.rows import Section
from bowling.sheets.turns import ONE_BALL

Doubts = Iterator[tuple[str, list[ColumnRole]]]  # The cause, and the reading that may be meant.

MOST_TO_ADD = 10  # Columns. We try each choice of them.
A_NAME = re.compile(r"[^\W\d]\D*( \d+)?")
FLAGS = {"yes", "no", "y", "n", "true", "false", "w", "l", "m", "f", "win", "loss", "home", "away"}
NO_NAMES = {  # What one bowler's own log has columns for.
    *("date", "day", "weekday", "month", "season", "time", "session", "event", "type", "league"),
    *("location", "place", "venue", "alley", "house", "center", "centre", "city", "lane", "lanes"),
    *("ball", "oil", "pattern", "hand", "note", "notes", "comment", "comments", "remarks"),
    *("result", "opponent", "tournament", "gender", "sex", "weather", "mood", "division"),
}


def doubt_about(parts: list[ColumnRole], section: Section) -> str | None:
    unread = [n for n in unread_by(parts, section.width) if any(section.column(n))]
    for sign in (repeated, merged, unread_names, parts_of_the_total, count_of_games, single_balls):
        for cause, meant in sign(parts, unread, section):
            return f"{cause} Say which columns to read, as in {as_option(meant, section.header)}."
    return None


def repeated(parts: list[ColumnRole], unread: list[int], section: Section) -> Doubts:
    """As in Name,Score,Name,Score. A column that only says the same again does no harm."""
    header = section.header
    again = [
        ColumnRole(role, (n,))
        for role, (first, *_) in parts
        for n in unread
        if role in ("name", "game")
        and words_at(n, header) == words_at(first, header) != ("game",)
        and section.column(n) != section.column(first)
    ]
    if again:
        both = [*parts, *again]
        before_a_game = [n for n in unread if n + 1 in indexes_for(both, "game")]
        names = {*indexes_for(both, "name"), *columns_of_names(unread, section)}
        names.update(n for n in before_a_game if names_in(n, section))
        cause = f"The header has {brief(header[again[0].indexes[0]])} more than once."
        yield cause, side_by_side(sorted(names), set(both))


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
    if not indexes_for(parts, "name") and (names := columns_of_names(unread, section)):
        first, games = names[0], indexes_for(parts, *ONE_CELL)
        is_side_by_side = len(names) > 1 and len(games) > 1 and games[0] < names[1]
        meant = (
            side_by_side(names, parts)
            if is_side_by_side
            else [ColumnRole("name", (first,)), *parts]
        )
        example = brief(max(section.column(first)))
        yield f"Column {first + 1} seems to hold names, such as {example}.", meant


def columns_of_names(unread: list[int], section: Section) -> list[int]:
    """Under a header that we do not know, one word in every row is no sign of names."""

    def holds_names(index: int) -> bool:
        cells, words = {*section.column(index)} - {""}, {*words_at(index, section.header)}
        fewest = 1 if words <= {*NAMES.split(), "unnamed"} else 2
        has_enough = len(names_in(index, section)) >= max(fewest, len(cells) / 2)
        is_a_flag = {cell.lower() for cell in cells} <= FLAGS
        return has_enough and not (words & NO_NAMES or is_a_flag)

    return list(filter(holds_names, unread))


def names_in(index: int, section: Section) -> set[str]:
    return {one for one in section.column(index) if A_NAME.fullmatch(one) and not is_a_value(one)}


def parts_of_the_total(parts: list[ColumnRole], unread: list[int], section: Section) -> Doubts:
    """What we took for the only game may be the sum of several."""
    games, header = indexes_for(parts, "game"), section.header
    large = [n for n in unread if max(numbers_in(n, section)) > TEN_PIN.pins][:MOST_TO_ADD]
    numbers = {n: numbers_in(n, section) for n in (*games, *large)}
    for count in range(len(large), 1, -1) if len(games) == 1 else ():
        for chosen in combinations(large, count):
            rows = zip(*(numbers[n] for n in (*games, *chosen)), strict=True)
            agree = [total == sum(each) for total, *each in rows if total]
            if 2 * sum(agree) >= len(agree) > 0:
                titles = " and ".join(brief(header[n]) for n in chosen)
                meant = [*names_of(parts), *parts_of("game", chosen), ColumnRole("total", games)]
                yield f"{titles} add up to {brief(header[games[0]])}, so they may be games.", meant


def count_of_games(parts: list[ColumnRole], unread: list[int], section: Section) -> Doubts:
    """As in Name,Games,Total, where a row is a whole evening."""
    games, header = indexes_for(parts, "game"), section.header
    counts = [n for n in unread if "games" in words_at(n, header)]
    is_a_total = len(games) == 1 and "total" in words_at(games[0], header)
    if is_a_total and any(max(numbers_in(n, section)) > 1 for n in counts):
        cause = f"{brief(header[games[0]])} may be the sum of several games, which I cannot use."
        yield f"{cause} Is it one game after all?", parts


def single_balls(parts: list[ColumnRole], unread: list[int], section: Section) -> Doubts:
    """A turn log that has a third column."""
    games, is_long = indexes_for(parts, "game"), len(section.sample) > TEN_PIN.frames
    if len(games) == 1 and is_long and max(numbers_in(games[0], section)) <= TEN_PIN.pins:
        cause = f"{brief(section.header[games[0]])} may hold single balls, and not games."
        yield cause, [*names_of(parts), ColumnRole("ball", games)]


def names_of(parts: list[ColumnRole]) -> list[ColumnRole]:
    return [part for part in parts if part.role == "name"]


def numbers_in(index: int, section: Section) -> list[int]:
    return [whole_number(cell) or 0 for cell in section.column(index)]
