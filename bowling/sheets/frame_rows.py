"""The layout with a row for each frame. Players' rows may be mixed, if each goes in order."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bowling.core.rules import TEN_PIN
from bowling.errors import BadSheet
from bowling.sheets.cells import FRAMES, Cells, ball_mark, from_boxes
from bowling.sheets.columns import ColumnRole, indexes_for, name_in
from bowling.sheets.header import columns_called
from bowling.sheets.record import Entry, RowOutcomes, Skipped, refused, scored, tidy
from bowling.sheets.rows import Row
from bowling.sheets.totals import FOOTER

GAME = "game gameid gamenumber gamenum gameno match matchid date playerid bowlerid"
FRAME_NUMBERS = {str(number) for number in range(1, FRAMES + 1)}


def read_frame_rows(header: Cells, parts: list[ColumnRole], rows: Iterable[Row]) -> RowOutcomes:
    """A game ends at its last frame, or where the same player's next game begins."""
    game_at, names = columns_called(GAME, header), indexes_for(parts, "name")
    game_of = partial(game_of_rows, header, parts)
    under_way: dict[tuple[str | None, ...], list[Row]] = {}
    for row in rows:
        if row.aside:
            yield row.aside
            continue
        key = (tidy(name_in(row.padded(header), names)), *map(row.cell, game_at))
        frame = frame_in(parts, row)
        if frame not in FRAME_NUMBERS and FOOTER.fullmatch(row.text):  # "Sum" may be a name.
            yield Skipped(row.number, "footer")
            continue
        if frame == "1" and key in under_way:
            yield game_of(under_way.pop(key))
        under_way.setdefault(key, []).append(replace(row, cells=row.padded(header)))
        if frame == str(FRAMES) or len(under_way[key]) > FRAMES:
            yield game_of(under_way.pop(key))
    yield from (game_of(game) for game in under_way.values())


def frame_in(parts: list[ColumnRole], row: Row) -> str:
    return ball_mark(row.cell(indexes_for(parts, "frame")[0]))


def game_of_rows(header: Cells, parts: list[ColumnRole], rows: list[Row]) -> Entry:
    """It keeps the cells that are the same in all its rows."""
    name, boxes = name_in(rows[0].cells, indexes_for(parts, "name")), []
    for frame, row in enumerate(rows, start=1):
        balls = [row.cells[index] for index in indexes_for(parts, "ball")]
        if frame_in(parts, row) != str(frame) or any(row.cells[len(header) :]):
            return refused(row.number, name, BadSheet(f"This should be the row of frame {frame}."))
        if frame < FRAMES and {*map(ball_mark, balls[2:])} - {"", "0", "-"}:
            return refused(row.number, name, BadSheet(f"Frame {frame} can have no third ball."))
        boxes += balls if frame == FRAMES else balls[:2]
    same = [
        one[0] if len({*one}) == 1 else ""
        for one in zip(*(row.cells for row in rows), strict=False)
    ]
    return scored(rows[0].number, name, from_boxes(boxes), TEN_PIN)._replace(
        header=header, cells=same
    )
