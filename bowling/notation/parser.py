"""A line as people write it, to rolls. Where a line could be two games, it is refused.

Fouls and splits change no score. So rolls leave them out, but a card shows them.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from operator import eq

from returns.result import Failure, Result, Success

from bowling.core.inputs import problem_with_rules
from bowling.core.replay import position_after
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import score
from bowling.errors import BadNotation, BowlingError
from bowling.errors.quoting import brief, is_not
from bowling.notation.marks import MISSES, error_at, is_split_at, respell
from bowling.notation.reader import Reading, as_notation, described, read, read_flat
from bowling.notation.tokens import HOLE, SEPARATORS, Breaks, Cut, frame_breaks, ways_to_cut
from bowling.notation.writer import Written

LONGEST_LINE = 1000
MISS_AFTER_A_GAP = re.compile(f"[{re.escape(SEPARATORS)}][-0]")
HYPHENED_FRAME = re.compile(r"(?<![^\s,;|])[0-9X](-[0-9X/]){1,2}(?![^\s,;|])")
TENS = "is 10 one pin and a miss, or 10 pins?"
GAPS = "this is ambiguous: which of the gaps part the frames?"
MISSES_OR_GAPS = "this is ambiguous: is - a miss, or does it part the frames?"
HYPHENS = re.compile(r"[0-9]{2}(-[0-9]{2}){3,}")  # As in 34-25-61-43.


def parse(text: str, *, rules: Rules = TEN_PIN) -> Result[Rolls, BowlingError]:
    """The rolls of a game, finished or not, in marks or pin counts.

    >>> parse("X 7/ 9-"), parse("[10, 7, 3, 9, 0]")
    (<Success: (10, 7, 3, 9, 0)>, <Success: (10, 7, 3, 9, 0)>)
    >>> print(parse("X 7/ 56").failure())
    Frame 3, ball 2: 6 pins cannot fall with only 5 standing. This ball can be 0 to 5.
      X 7/ 56
            ^
    """
    if error := problem_with_rules(rules):
        return Failure(error)
    if not isinstance(text, str):
        return Failure(BadNotation(is_not(brief(text), "text", "For numbers, use score.")))
    if len(text) > LONGEST_LINE:
        return Failure(BadNotation(f"A game is at most {LONGEST_LINE:,} characters long."))
    plain = respell(text)
    readings = [read_line(plain, cut, rules) for cut in ways_to_cut(plain, rules)]
    match readings:
        case [tuple() as one, tuple() as other] if one != other:
            return Failure(
                replace(two_readings(TENS, one, other, rules), text=text, index=plain.index("10"))
            )
    reading = best(readings[::-1])
    if isinstance(reading, tuple) and HYPHENS.fullmatch(plain.strip()):
        apart = parse(plain.replace("-", " "), rules=rules).value_or(None)
        if apart is not None:
            return Failure(
                replace(
                    two_readings(MISSES_OR_GAPS, reading, apart, rules),
                    text=text,
                    index=plain.index("-"),
                )
            )
    if isinstance(reading, tuple):
        return Success(reading)
    return Failure(replace(hyphen_between_balls(plain, rules) or reading, text=text))


def score_line(text: str, *, rules: Rules = TEN_PIN) -> Result[int, BowlingError]:
    """The total of a finished game, from its line.

    >>> score_line("X 7/ 9- X -8 8/ -6 X X X81")
    <Success: 167>
    """
    return parse(text, rules=rules).bind(lambda rolls: score(rolls, rules=rules))


def read_line(plain: str, cut: Cut, rules: Rules) -> Reading:
    """The line, cut into balls in one way."""
    pieces = cut.split(plain)  # A gap, a mark, a gap, and so on.
    marks, gaps = pieces[1::2], pieces[2:-1:2]
    if ways := frame_breaks(marks, gaps):
        readings = [read(marks, breaks, rules) for breaks in ways]
        legal = list(dict.fromkeys(one for one in readings if isinstance(one, tuple)))
        reading = best(readings)
        if len(legal) > 1:
            reading = two_readings(GAPS, legal[0], legal[1], rules)
    elif MISS_AFTER_A_GAP.search(plain):
        reading = read_flat(marks, rules)
    else:
        reading = read(marks, (), rules)
    if HOLE.search(plain):
        reading = first_hole(marks, gaps, ways[0] if ways else (), rules) or reading
    if isinstance(reading, BadNotation):
        return replace(reading, index=len("".join(pieces[: 2 * reading.index + 1])))
    return reading


def best(readings: list[Reading]) -> Reading:
    """The first legal reading or, if there is none, the error that got furthest."""
    return max(readings, key=lambda one: LONGEST_LINE if isinstance(one, tuple) else one.index)


def first_hole(
    marks: Sequence[str], gaps: Sequence[str], breaks: Breaks, rules: Rules
) -> BadNotation | None:
    """The error of an empty place, unless a short frame left it, or it is in the last frame."""
    for n, gap in enumerate(gaps, start=1):
        before = read(marks[:n], breaks[: n - 1], rules) if HOLE.search(gap) else None
        if isinstance(before, tuple) and not may_leave_a_hole(before, rules):
            problem = "this place is empty. Write - for a miss."
            return as_notation(error_at(before, problem, rules), n)
    return None


def may_leave_a_hole(rolls: Rolls, rules: Rules) -> bool:
    """A frame that ends early leaves empty boxes on a card, and so may the last frame."""
    last, following = position_after(rolls[:-1], rules), position_after(rolls, rules)
    ended_early = following.ball == 1 and last.ball < rules.balls
    return ended_early or rolls[-1] == rules.pins or following.frame == rules.frames


def two_readings(question: str, one: Rolls, other: Rolls, rules: Rules) -> BadNotation:
    """The error of a line that could be two games. It is placed where they part."""
    agreed = len(list(takewhile(bool, map(eq, one, other))))
    choice = f"Write {described(one, rules)}, or {described(other, rules)}."
    return replace(error_at(one[:agreed], f"{question} {choice}", rules), index=agreed)


def hyphen_between_balls(plain: str, rules: Rules) -> BadNotation | None:
    """The error of a line such as 7-2 8-1 9-0, which would be legal without those hyphens."""
    first = HYPHENED_FRAME.search(plain)
    if not first or not HYPHENED_FRAME.search(plain, first.end()):
        return None
    joined = HYPHENED_FRAME.sub(lambda frame: frame[0].replace("-", ""), plain)
    before = parse(plain[: first.start()], rules=rules).value_or(None)
    if before is None or parse(joined, rules=rules).value_or(None) is None:
        return None
    advice = f"Write {first[0].replace('-', '')} for {first[0]}."
    problem = f"a - is a miss, and cannot stand between two balls. {advice}"
    return replace(error_at(before, problem, rules), index=first.start())


def read_written(text: str, rules: Rules) -> Result[Written, BowlingError]:
    """Like `parse`, but it keeps the fouls and the splits.

    >>> read_written("(8)/ F9", Rules()).unwrap()
    Written(rolls=(8, 2, 0, 9), rules=Rules(), fouls=(2,), splits=(0,))
    """
    return parse(text, rules=rules).map(lambda rolls: with_remarks(text, rolls, rules))


def with_remarks(text: str, rolls: Rolls, rules: Rules) -> Written:
    """Find each ball in the text. We go backward, so that a strike's padding is met last."""
    plain = respell(text)
    cut = next(cut for cut in ways_to_cut(plain, rules) if read_line(plain, cut, rules) == rolls)
    fouls: tuple[int, ...] = ()
    splits: tuple[int, ...] = ()
    ball = len(rolls) - 1
    for mark in reversed(list(cut.finditer(plain))):
        if mark[0] in MISSES and rolls[ball] != 0:
            continue
        if mark[0] == "F":
            fouls = (ball, *fouls)
        if is_split_at(text, mark.start()):
            splits = (ball, *splits)
        ball -= 1
    return Written(rolls, rules, fouls, splits)
