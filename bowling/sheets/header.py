"""What the names in a header say about its columns.

Columns whose names differ only in their numbers are a family: f1_t1 and f10_t3 are one family,
and f1_t1_speed is of another. A family with a column for every ball or frame may hold the game.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from bowling.core.rules import TEN_PIN
from bowling.notation.likeness import has_marks_somewhere
from bowling.sheets.cells import FRAMES, NUMBER, Cells, filled

# Each list has its likeliest name first.
NAMES = (
    "bowlername playername bowler player name fullname yourname who bowlers players names student "
    "spieler joueur jugador speler nom nombre naam"
)
TOTALS = (
    "scratch scratchscore finalscore totalscore gamescore gametotal recordedtotal recordedscore "
    "score total final recorded result points expected expectedscore totalpins summe punkte"
)
LINES = "line rolls marks frames notation balls throws scorecard scoreline card sequence game"
HANDICAPS = "handicap hdcp hcp hdc hcap handi"
NOTES = "note notes comment comments remarks"
FIRST_NAMES, LAST_NAMES = "firstname forename givenname", "lastname surname familyname"
KNOWN = {*f"{NAMES} {TOTALS} {LINES} {FIRST_NAMES} {LAST_NAMES} frame".split()}

FILL = re.compile(r"(f|frame)?(10|10th)?(bonus|fill|extra)(balls?|rolls?|throws?)?[12]?")
GAME_WORDS = {"game", "gm", "g"}  # "Game 1" to "Game 10" are never frames.
GAME_NUMBER = re.compile(r"\b(g|gm|game) \d+")
BALL_WORDS = "f fr frm frame r roll b ball t throw try shot delivery attempt bowl p pin pins count"

VAGUE, SURE = 1, 2
LONGEST_GAME = TEN_PIN.most_balls
ORDINALS = {"first": "1", "second": "2", "third": "3"}
LETTERS = {"a": "1", "b": "2", "c": "3"}
BOXES = [(frame, ball) for frame in range(1, FRAMES + 1) for ball in (1, 2)] + [(FRAMES, 3)]

Numbers = tuple[int, ...]


def likeness_to_a_header(cells: Cells) -> int:
    """0 for a row that is none, and otherwise VAGUE or SURE."""
    if len(filled(cells)) < 2:
        return VAGUE if "score" in map(squashed, cells) else 0
    if is_of_our_table(cells):
        return SURE
    if len({*cells}) >= FRAMES and cells.count("0") < 2 and any(families_of_a_game(cells)):
        return SURE
    known = sum(map(is_known, cells))
    if not known or any(map(is_a_value, cells)):
        return 0
    return SURE if known > 1 else VAGUE * any(squashed(cell) in KNOWN for cell in cells)


def is_of_our_table(header: Cells) -> bool:
    """Have we made this table? Some of its columns may have been dropped since."""
    has_our_places = {"line_number", "game_in_line", "game_index"}.intersection(header)
    return "name" in header and bool(has_our_places) and ("rolls" in header or "error" in header)


@lru_cache(maxsize=1024)
def is_known(name: str) -> bool:
    return squashed(name) in KNOWN or " ".join(shape(name)[0]) in KNOWN


@lru_cache(maxsize=1024)
def is_a_value(cell: str) -> bool:
    return cell.isdigit() or bool(NUMBER.match(cell)) or has_marks_somewhere(cell)


@lru_cache(maxsize=1024)
def squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"\(.*?\)", "", name.lower()))


def columns_called(known: str, header: Cells) -> list[int]:
    """The columns with one of the known names, likeliest first."""
    names = list(map(squashed, header))
    return [n for wanted in known.split() for n, name in enumerate(names) if name == wanted]


def name_columns(header: Cells) -> list[int]:
    first, whole, last = (
        columns_called(one, header)[:1] for one in (FIRST_NAMES, NAMES, LAST_NAMES)
    )
    return (whole or first + last) if first and last else first + whole + last


@lru_cache(maxsize=1024)
def shape(name: str) -> tuple[tuple[str, ...], Numbers]:
    """The words of a column's name, and its numbers.

    >>> shape("Frame 10, 2nd Roll"), shape("3b")
    ((('frame', 'roll'), (10, 2)), ((), (3, 2)))
    """
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name.removesuffix(".0")).lower()
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)(?![a-z])", "", spaced)
    parts = [ORDINALS.get(part, part) for part in re.findall(r"[0-9]{1,4}|[^\W\d_]+", plain)]
    if sum(map(str.isdecimal, parts)) > 1:  # G1F1 and G2F1 are one frame of two games.
        parts = GAME_NUMBER.sub("", " ".join(parts)).split()
    if len(parts) > 1 and parts[-2].isdecimal() and sum(map(str.isdecimal, parts)) == 1:
        parts[-1] = LETTERS.get(parts[-1], parts[-1])
    words = tuple(part for part in parts if not part.isdecimal())
    return words, tuple(int(part) for part in parts if part.isdecimal())


def families_of(header: Cells) -> Iterator[tuple[tuple[str, ...], dict[Numbers, int]]]:
    """The words of each family, and its columns. A name that comes again begins another family."""
    families: dict[tuple[tuple[str, ...], int], dict[Numbers, int]] = defaultdict(dict)
    copies: Counter[object] = Counter()
    for index, (words, numbers) in enumerate(map(shape, header)):
        families[words, copies[words, numbers]][numbers] = index
        copies[words, numbers] += 1
    return ((words, family) for (words, _), family in families.items())


def families_of_a_game(header: Cells) -> Iterator[tuple[str, Numbers]]:
    """The role and the columns of every family that has room for a game."""
    fill = tuple(n for n, name in enumerate(header) if FILL.fullmatch(squashed(name)))
    for words, family in families_of(header):
        if len(family) < FRAMES or (words and {*words} <= {*GAME_WORDS, "score", "week"}):
            continue
        for role, indexes in layouts(family, fill):
            in_order = list(indexes) in (sorted(indexes), sorted(indexes, reverse=True))
            has_marks = any(header[index] != header[index].strip("-/") for index in indexes)
            if words or (in_order and not has_marks):  # Other bare numbers are somebody's game.
                yield role, indexes


def layouts(family: dict[Numbers, int], fill: Numbers) -> Iterator[tuple[str, Numbers]]:
    """The ways in which a family covers a game. Fill balls may have columns of another name."""
    for order in (BOXES, [box[::-1] for box in BOXES]):
        if all(box in family for box in order[:-1]):
            yield "boxes", (*(family[box] for box in order if box in family), *fill)[: len(BOXES)]
    counted = sorted(numbers for numbers in family if len(numbers) == 1)
    indexes = (*(family[number] for number in counted), *fill)
    if not counted or counted[0][0] > 1 or counted[-1][0] - counted[0][0] >= len(counted):
        return
    if LONGEST_GAME - 1 <= len(counted) <= LONGEST_GAME:
        yield "boxes", indexes[:LONGEST_GAME]
        yield "balls", indexes[:LONGEST_GAME]
    elif FRAMES <= len(counted) <= FRAMES + 2:
        yield "frames", indexes
