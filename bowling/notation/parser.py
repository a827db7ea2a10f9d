"""A line as people write it, to rolls. Where a line could be two games, it is refused."""

import re
from collections.abc import Sequence
from dataclasses import replace

from returns.result import Failure, Result, Success

from bowling.core.frames import FRAMES, PINS, Rolls
from bowling.core.position import position_after
from bowling.core.scoring import score, totals
from bowling.errors import BadNotation, BowlingError
from bowling.errors.quoting import brief
from bowling.notation.gaps import HOLE, SEPARATORS, Breaks, frame_breaks
from bowling.notation.marks import COUNTS, bad_place, line_of
from bowling.notation.reader import Reading, as_notation, read, without_padding
from bowling.notation.spelling import SKIP, respell

LONGEST_LINE = 1000

SIGN = f"[^{re.escape(SEPARATORS)}]"
WORD = re.compile(f"({SIGN}+)")  # Each of these three is a way to cut a line into balls.
CHARACTER = re.compile(f"({SIGN})")
CHARACTER_OR_TEN = re.compile(f"(10|{SIGN})")
NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
STRIKE_THEN_MISS = re.compile(f"(X|10)[{re.escape(SEPARATORS)}]+[-0]")


def parse(text: str) -> Result[Rolls, BowlingError]:
    """The rolls of a game, finished or not, in marks or pin counts.

    >>> parse("X 7/ 9-"), parse("[10, 7, 3, 9, 0]")
    (<Success: (10, 7, 3, 9, 0)>, <Success: (10, 7, 3, 9, 0)>)
    >>> print(parse("X 7/ 56").failure())
    Frame 3, ball 2: 6 pins cannot fall with only 5 standing. This ball can be 0 to 5.
      X 7/ 56
            ^
    """
    if not isinstance(text, str):
        return Failure(BadNotation(f"{brief(text)} is not text. For numbers, use score."))
    if len(text) > LONGEST_LINE:
        return Failure(BadNotation(f"A game is at most {LONGEST_LINE:,} characters long."))
    plain = respell(text)
    readings = [read_line(plain, cut) for cut in ways_to_cut(plain)]
    match readings:
        case [tuple() as one, tuple() as other] if one != other:
            return Failure(replace(two_tens(one, other), text=text, index=plain.index("10")))
    reading = best(readings[::-1])
    return Success(reading) if isinstance(reading, tuple) else Failure(replace(reading, text=text))


def score_line(text: str) -> Result[int, BowlingError]:
    """The total of a finished game, from its line.

    >>> score_line("X 7/ 9- X -8 8/ -6 X X X81")
    <Success: 167>
    """
    return parse(text).bind(score)


def ways_to_cut(plain: str) -> list[re.Pattern[str]]:
    """What one ball may look like in this line. All the doubt is about "10"."""
    words = WORD.findall(plain.replace(SKIP, ""))
    mostly_counts = 2 * sum(map(COUNTS.__contains__, words)) > len(words)
    if mostly_counts and all(map(NUMBER.fullmatch, words)):
        return [WORD]  # Pin counts, so a stray 11 or -1 is an error and not a frame.
    if "10" not in plain:
        return [CHARACTER]
    others = [word for word in words[:-1] if word not in ("X", "10")]
    ball_by_ball = others and all(len(word) == 1 for word in others)
    return [CHARACTER] if "X" in plain and not ball_by_ball else [CHARACTER, CHARACTER_OR_TEN]


def read_line(plain: str, cut: re.Pattern[str]) -> Reading:
    """The line, cut into balls in one way."""
    pieces = cut.split(plain)  # A gap, a mark, a gap, and so on.
    marks, gaps = pieces[1::2], pieces[2:-1:2]
    if ways := frame_breaks(marks, gaps):
        reading = best([read(marks, breaks) for breaks in ways])
    else:
        reading = read_flat(marks) if STRIKE_THEN_MISS.search(plain) else read(marks)
    if HOLE.search(plain):
        reading = first_hole(marks, gaps, ways[0] if ways else ()) or reading
    if isinstance(reading, BadNotation):
        return replace(reading, index=len("".join(pieces[: 2 * reading.index + 1])))
    return reading


def best(readings: list[Reading]) -> Reading:
    """The first legal reading or, if there is none, the error that got furthest."""
    return max(readings, key=lambda one: LONGEST_LINE if isinstance(one, tuple) else one.index)


def read_flat(marks: Sequence[str]) -> Reading:
    """A flat list, unless it may have a 0 after each strike that is no ball."""
    reading, padded = read(marks), without_padding(marks)
    if padded is None:
        return reading
    rolls, index = padded
    if isinstance(reading, BadNotation) or position_after(reading).legal:
        problem = (
            "this is a finished game only without the 0 after each strike. "
            f"Give one number per ball, or write {described(rolls)}."
        )
    elif totals(reading)[-1] != totals(rolls)[-1]:
        problem = (
            f"is the 0 after each strike a ball? If so, write {described(reading)}. "
            f"If it is padding, write {described(rolls)}."
        )
    else:
        return reading
    return as_notation(bad_place(rolls[:index], problem), index)


def first_hole(marks: Sequence[str], gaps: Sequence[str], breaks: Breaks) -> BadNotation | None:
    """The error of an empty place, unless it follows a strike or is in the last frame."""
    for n, gap in enumerate(gaps, start=1):
        if HOLE.search(gap) and marks[n - 1] not in ("X", "10"):
            before = read(marks[:n], breaks[: n - 1])
            if isinstance(before, tuple) and position_after(before).frame < FRAMES:
                return as_notation(bad_place(before, "this place is empty. Write - for a miss."), n)
    return None


def two_tens(one: Rolls, other: Rolls) -> BadNotation:
    """The error of a line in which 10 could be a 1 and a miss, or all the pins."""
    agreed = next(n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return bad_place(
        one[:agreed],
        f"is 10 one pin and a miss, or {PINS} pins? Write {described(one)}, or {described(other)}.",
    )


def described(rolls: Rolls) -> str:
    """A reading in marks that leave no doubt, with its score if it has one."""
    return f'"{line_of(rolls)}"' + score(rolls).map(" for {}".format).value_or("")
