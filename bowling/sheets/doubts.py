"""Signs that a guess about the columns may be wrong. Then we refuse, and say what to type."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from toolz import partition_all

from bowling.core.rules import TEN_PIN
from bowling.errors.quoting import brief
from bowling.sheets.cells import WHOLE, Cells, ball_mark
from bowling.sheets.columns import GAMES, Part, as_option, indexes_for, unread_by, words_at
from bowling.sheets.guessing import parts_of
from bowling.sheets.header import BOXES, NAMES, is_a_value
from bowling.sheets.rows import Row

Doubts = Iterator[tuple[str, list[Part]]]  # The cause, and the reading that may be meant.

MOST_TO_ADD = 10  # Columns. We try each choice of them.
BEST_FRAME = TEN_PIN.pins * TEN_PIN.reach  # A column with nothing higher holds no games.
FLAGS = {"yes", "no", "y", "n", "true", "false", "w", "l", "m", "f", "win", "loss", "home", "away"}
NO_NAMES = {  # What one bowler's own log has columns for.
    *("date", "day", "weekday", "month", "season", "time", "session", "event", "type", "league"),
    *("location", "place", "venue", "alley", "house", "center", "centre", "city", "lane", "lanes"),
    *("ball", "oil", "pattern", "hand", "note", "notes", "comment", "comments", "remarks"),
    *("result", "opponent", "team", "tournament", "gender", "sex", "weather", "mood", "division"),
}


def doubt_about(parts: list[Part], header: Cells, sample: Sequence[Row]) -> str | None:
    width = max(len(header), *(len(row.cells) for row in sample))
    header = [*header, *[""] * (width - len(header))]
    unread = [n for n in unread_by(parts, width) if any(row.cell(n) for row in sample)]
    for sign in (repeated, merged, unread_names, parts_of_the_total, single_balls):
        for cause, meant in sign(parts, header, sample, unread):
            return f"{cause} Say which columns to read, as in {as_option(meant, header)}."
    return None


def repeated(parts: list[Part], header: Cells, sample: Sequence[Row], unread: list[int]) -> Doubts:
    """As in Name,Score,Name,Score. A column that only says the same again does no harm."""
    again = [
        Part(part.role, (n,))
        for part in parts
        for n in unread
        if part.role in ("name", "game")
        and words_at(n, header) == words_at(part.indexes[0], header) != ("game",)
        and any(row.cell(n) != row.cell(part.indexes[0]) for row in sample)
    ]
    if again:
        names = {*indexes_for([*parts, *again], "name"), *columns_of_names(header, sample, unread)}
        games = [part for part in {*parts, *again} if part.role in GAMES]
        cause = f"The header has {brief(header[again[0].indexes[0]])} more than once."
        yield cause, side_by_side(sorted(names), sorted(games, key=lambda part: part.indexes))


def side_by_side(names: list[int], games: list[Part]) -> list[Part]:
    """Each name, with its share of the games."""
    shares = partition_all(max(1, len(games) // max(1, len(names))), games)
    sides = zip(parts_of("name", names), shares, strict=False)
    return [part for name, share in sides for part in (name, *share)] or games


def merged(parts: list[Part], header: Cells, sample: Sequence[Row], unread: list[int]) -> Doubts:
    """As in 1,,2,,3,, over a cell for each ball."""
    frames = indexes_for(parts, "frames")
    seconds = [n + 1 for n in frames if n + 1 in unread and not header[n + 1]]
    firsts = [ball_mark(row.cell(n - 1)) for row in sample for n in seconds]
    if seconds and 2 * sum(len(one) > 1 and one != "10" for one in firsts) < len(firsts):
        boxes = Part("boxes", tuple(range(frames[0], frames[0] + len(BOXES))))
        cause = "The header names each frame once, but there are two columns under it."
        yield cause, [boxes if part.role == "frames" else part for part in parts]


def unread_names(
    parts: list[Part], header: Cells, sample: Sequence[Row], unread: list[int]
) -> Doubts:
    """With no column for the name, all the games would count as one bowler's."""
    if not indexes_for(parts, "name") and (names := columns_of_names(header, sample, unread)):
        example = max(row.cell(names[0]) for row in sample)
        games = [part for part in parts if part.role in GAMES]
        is_shared = len(names) > 1 and len(games) > 1 and games[0].indexes[0] < names[1]
        meant = side_by_side(names, games) if is_shared else [Part("name", (names[0],)), *parts]
        yield f"Column {names[0] + 1} seems to hold names, such as {brief(example)}.", meant


def columns_of_names(header: Cells, sample: Sequence[Row], unread: list[int]) -> list[int]:
    """Under a header that we do not know, one word in every row is no sign of names."""

    def holds_names(index: int) -> bool:
        cells, words = {row.cell(index) for row in sample} - {""}, {*words_at(index, header)}
        fewest = 1 if words <= {*NAMES.split(), "unnamed"} else 2
        return not words & NO_NAMES and len(cells) >= fewest and all(map(is_like_a_name, cells))

    return list(filter(holds_names, unread))


def is_like_a_name(cell: str) -> bool:
    is_a_flag = cell.lower() in FLAGS
    return bool(re.fullmatch(r"[^\W\d]\D*( \d+)?", cell)) and not (is_a_flag or is_a_value(cell))


def parts_of_the_total(
    parts: list[Part], header: Cells, sample: Sequence[Row], unread: list[int]
) -> Doubts:
    """What we took for a game may be the sum of several."""
    game, *others = indexes_for(parts, "game") or [None]
    if game is None or others:
        return
    totals = numbers_in(game, sample)
    columns = {n: numbers_in(n, sample) for n in unread if max(numbers_in(n, sample)) > BEST_FRAME}
    for count in range(len(columns), 1, -1):
        for chosen in combinations(list(columns)[:MOST_TO_ADD], count):
            rows = zip(totals, *(columns[n] for n in chosen), strict=True)
            agree = [total == sum(games) for total, *games in rows if total]
            if 2 * sum(agree) >= len(agree) > 0:
                names = " and ".join(brief(header[n]) for n in chosen)
                name = parts_of("name", indexes_for(parts, "name"))
                meant = [*name, *parts_of("game", chosen), Part("total", (game,))]
                yield f"{names} add up to {brief(header[game])}, so they may be the games.", meant


def numbers_in(index: int, sample: Sequence[Row]) -> list[int]:
    cells = (ball_mark(row.cell(index)) for row in sample)
    return [int(cell) if WHOLE.fullmatch(cell) else 0 for cell in cells]


def single_balls(
    parts: list[Part], header: Cells, sample: Sequence[Row], unread: list[int]
) -> Doubts:
    """A turn log that has a third column."""
    games = indexes_for(parts, "game")
    if (
        len(games) == 1
        and len(sample) > TEN_PIN.frames
        and max(numbers_in(games[0], sample)) <= TEN_PIN.pins
    ):
        meant = [*parts_of("name", indexes_for(parts, "name")), Part("ball", games)]
        yield f"{brief(header[games[0]])} may hold single balls, and not games.", meant
