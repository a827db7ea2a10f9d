"""The part that each column plays, and `--columns`, which says so in words."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bowling.errors.quoting import brief, folded, printable
from bowling.sheets.cells import Cells
from bowling.sheets.header import Numbers, shape
from bowling.sheets.record import Unreadable

Columns = str | Mapping[str, str | Sequence[str]] | None  # As a user gives them.
ColumnSpec = list[tuple[str, str]]  # Each role, with the column that the user gave it.

ONE_CELL = ("game", "marks")  # A game in one cell. That of "game" may be only its total.
MANY_CELLS = ("frames", "boxes", "balls")  # A game in a range of cells.
GAMES = (*ONE_CELL, *MANY_CELLS)
REPEATABLE = ("name", "ball", *ONE_CELL)  # For these, a range is one part for each column.
ROLES = ("name", *GAMES, "total", "handicap", "frame", "ball")
PLACE = re.compile(r"#([1-9][0-9]{0,3})")  # As in #3, for the third column.
NEEDS_ITS_PLACE = re.compile(r"""^\s*$|^#\d|\.\.|[="$`!%\\]""")  # It would confuse us, or a shell.


class ColumnRole(NamedTuple):
    role: str
    indexes: Numbers


def said_in(columns: Columns) -> ColumnSpec:
    """The user's words as pairs. Raises `Unreadable` if they make no sense.

    >>> said_in("name=Last, First,game=#2")
    [('name', 'Last, First'), ('game', '#2')]
    """
    if columns is None:
        return []
    if isinstance(columns, Mapping):
        lists = {
            role: one if isinstance(one, list | tuple) else [one] for role, one in columns.items()
        }
        columns = ",".join(f"{role}={one}" for role in lists for one in lists[role])
    pieces = (piece.partition("=") for piece in re.split(r",(?=\s*\w+\s*=)", str(columns)))
    said = [(role.strip().lower(), column.strip()) for role, _, column in pieces]
    roles = [role for role, _ in said]
    for role, column in said:
        if role not in ROLES or not column:
            advice = f"Write PART=COLUMN, with commas between. The parts are {', '.join(ROLES)}."
            raise Unreadable(f"I do not understand {brief(role)} in --columns. {advice}")
    if ("ball" in roles) == any(role in GAMES for role in roles):
        raise Unreadable("--columns needs either the games or a ball.")
    return said


def indexes_of(column: str, header: Cells) -> Numbers:
    """Empty if the header does not have it, or has it twice. In F1..F10, only F columns count."""
    if place := PLACE.fullmatch(column):
        return (int(place[1]) - 1,)
    found = [n for n, name in enumerate(header) if folded(name) == folded(column)]
    first, dots, last = column.partition("..")
    if found or not dots:
        return (found[0],) if len(found) == 1 else ()
    ends = indexes_of(first, header) + indexes_of(last, header)
    if len(ends) < 2:
        return ()
    step = 1 if ends[0] < ends[1] else -1
    between = tuple(range(ends[0], ends[1] + step, step))
    if PLACE.fullmatch(first) or not shape(first)[1]:
        return between
    alike = words_at(ends[0], header)
    return tuple(n for n in between if n == ends[1] or words_at(n, header) == alike)


def words_at(index: int, header: Cells) -> tuple[str, ...]:
    return shape(header[index])[0]


def parts_of(role: str, indexes: Sequence[int]) -> list[ColumnRole]:
    return [ColumnRole(role, (index,)) for index in indexes]


def indexes_for(parts: Sequence[ColumnRole], *roles: str) -> Numbers:
    return tuple(index for part in parts if part.role in roles for index in part.indexes)


def as_option(parts: Sequence[ColumnRole], header: Cells) -> str:
    """What to type to get this reading."""
    counts = Counter(map(folded, header))

    def spelled(part: ColumnRole) -> str:
        ends = dict.fromkeys([part.indexes[0], part.indexes[-1]])
        names = [printable(header[n]) if n < len(header) else "" for n in ends]
        is_clear = all(
            counts[folded(one)] == 1 and not NEEDS_ITS_PLACE.search(one) for one in names
        )
        return f"{part.role}=" + "..".join(names if is_clear else (f"#{n + 1}" for n in ends))

    return f'--columns "{",".join(map(spelled, parts))}"'


def unread_by(parts: Sequence[ColumnRole], width: int) -> list[int]:
    read = set(indexes_for(parts, *ROLES))
    return [index for index in range(width) if index not in read]


def described(parts: Sequence[ColumnRole], header: Cells) -> str:
    """Every column is accounted for: it has a part, or it is named as not read."""
    unread = ", ".join(printable(header[n]) or f"#{n + 1}" for n in unread_by(parts, len(header)))
    return f"Read as {as_option(parts, header)}." + (f" Not read: {unread}." if unread else "")


def name_in(cells: Cells, indexes: Numbers) -> str:
    """A player's name, which may be spread over columns. A part that it has already is left out."""
    parts = [cells[index] for index in indexes]
    return " ".join(
        one
        for one in parts
        if not any(f" {one} " in f" {other} " and one != other for other in parts)
    )
