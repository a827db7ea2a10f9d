"""What the names in a header say about its columns.

Columns whose names differ only in their numbers are a family: f1_t1 and f10_t3 are one family,
and f1_t1_speed is of another. A family with a column for every ball or frame may hold the game.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bowling.sheets.cells import Cells, from_boxes, from_frames, from_line, from_packed
from bowling.sheets.record import Parsed
from bowling.sheets.ten_pin import FRAMES, LONGEST_GAME

# Each list has its likeliest name first.
NAMES = (
    "bowlername playername bowler player name fullname who bowlers players names student "
    "spieler joueur jugador speler nom nombre naam"
)
TOTALS = (
    "scratch scratchscore finalscore totalscore gamescore gametotal recordedtotal recordedscore "
    "score total final recorded result points expected expectedscore totalpins summe punkte"
)
LINES = "line rolls marks frames notation balls throws scorecard scoreline card sequence game"
FILL = re.compile(r"(f|frame)?(10|10th)?(bonus|fill|extra)(balls?|rolls?|throws?)?[12]?")
BALL_WORDS = "f fr frm frame r roll b ball t throw try shot delivery attempt bowl p pin pins count"

FURTHEST_UNNAMED = 20  # How many columns are tried for the line, whatever they are called.
ORDINALS = {"first": "1", "second": "2", "third": "3"}
LETTERS = {"a": "1", "b": "2", "c": "3"}
BOXES = [(frame, ball) for frame in range(1, FRAMES + 1) for ball in (1, 2)] + [(FRAMES, 3)]

Numbers = tuple[int, ...]


class GameColumns(NamedTuple):
    """Columns that may hold the game, how to read them, and how many words speak against them."""

    indexes: Numbers
    read: Callable[[Cells], Parsed]
    doubt: int


def squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"\(.*?\)", "", name.lower()))


def columns_called(known: str, header: Cells) -> list[int]:
    """The columns with one of the known names, likeliest first."""
    names = list(map(squashed, header))
    return [n for wanted in known.split() for n, name in enumerate(names) if name == wanted]


def name_columns(header: Cells) -> list[int]:
    """The one or two columns that give a player's name."""
    parts = columns_called("firstname lastname surname", header)
    return columns_called(NAMES, header)[:1] or parts


def shape(name: str) -> tuple[tuple[str, ...], Numbers]:
    """The words of a column's name, and its numbers.

    >>> shape("Frame 10, 2nd Roll"), shape("3b")
    ((('frame', 'roll'), (10, 2)), ((), (3, 2)))
    """
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name.removesuffix(".0")).lower()
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)(?![a-z])", "", spaced)
    parts = [ORDINALS.get(part, part) for part in re.findall(r"[0-9]{1,4}|[^\W\d_]+", plain)]
    if len(parts) > 1 and parts[-2].isdecimal() and sum(map(str.isdecimal, parts)) == 1:
        parts[-1] = LETTERS.get(parts[-1], parts[-1])
    words = tuple(part for part in parts if not part.isdecimal())
    return words, tuple(int(part) for part in parts if part.isdecimal())


def game_columns(header: Cells) -> Iterator[GameColumns]:
    """Every set of columns that may hold the game."""
    families: dict[tuple[str, ...], dict[Numbers, int]] = defaultdict(dict)
    for index, (words, numbers) in enumerate(map(shape, header)):
        families[words].setdefault(numbers, index)
    fill = tuple(n for n, name in enumerate(header) if FILL.fullmatch(squashed(name)))
    for words, family in families.items():
        doubt = sum(word not in BALL_WORDS.split() for word in words)
        for indexes, read in layouts(family, fill):
            in_order = list(indexes) in (sorted(indexes), sorted(indexes, reverse=True))
            if words or in_order:  # Bare numbers out of order are somebody's game.
                yield GameColumns(indexes, read, doubt)
    if columns_called(f"{NAMES} {TOTALS} {LINES}", header) and not any(map(str.isdigit, header)):
        likely = columns_called(LINES, header)
        for index in dict.fromkeys([*likely[:3], *range(len(header))[:FURTHEST_UNNAMED]]):
            yield GameColumns((index,), from_line, doubt=int(index not in likely))


def layouts(
    family: dict[Numbers, int], fill: Numbers
) -> Iterator[tuple[Numbers, Callable[[Cells], Parsed]]]:
    """The ways in which a family covers a game. Fill balls may have columns of another name."""
    for order in (BOXES, [box[::-1] for box in BOXES]):
        if all(box in family for box in order[:-1]):
            yield (
                (*(family[box] for box in order if box in family), *fill)[: len(BOXES)],
                from_boxes,
            )
    counted = sorted(numbers for numbers in family if len(numbers) == 1)
    indexes = (*(family[number] for number in counted), *fill)
    if not counted or counted[0][0] > 1 or counted[-1][0] - counted[0][0] >= len(counted):
        return
    if LONGEST_GAME - 1 <= len(counted) <= LONGEST_GAME:
        yield indexes[:LONGEST_GAME], from_boxes
        yield indexes[:LONGEST_GAME], from_packed
    elif FRAMES <= len(counted) <= FRAMES + 2:
        yield indexes, from_frames
