"""Marks to rolls, one ball at a time, checking each end of a frame that was written.

In a flat list, a 0 after each strike may be no ball, but an empty box of the card.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bowling.core.position import Position, advance, start
from bowling.core.replay import position_after
from bowling.core.rules import Rolls, Rules
from bowling.core.scoring import score
from bowling.errors import BadNotation, BowlingError
from bowling.notation.marks import MISSES, error_at, error_of_mark, pins_for
from bowling.notation.tokens import Breaks
from bowling.notation.writer import Written, line_of

Reading = Rolls | BadNotation  # Until the parser places it, an error's index counts marks.


def read(marks: Sequence[str], breaks: Breaks, rules: Rules) -> Reading:
    """The rolls that the marks stand for. With no `breaks`, they are a flat list of balls.

    >>> read("X-7/", [False, True, False], Rules())
    (10, 7, 3)
    >>> print(read("X-7/", [True, True, False], Rules()))
    Frame 2, ball 2: this frame lacks a ball. Write - for a miss.
    """
    rolls: Rolls = ()
    at = start(rules)
    for n, mark in enumerate(marks):
        is_new_frame = at.ball == 1 or at.is_over
        if breaks and n and breaks[n - 1] != is_new_frame:  # The writer and the rules disagree.
            follows_a_strike = is_new_frame and at.ball <= 2 and rolls[-1] == rules.pins
            if follows_a_strike and is_padding(marks, breaks, n, rules):
                continue
            if problem := misplaced_break(rolls, at, rules):
                return as_notation(problem, n)
        pins = pins_for(at, mark)
        if pins is None:
            return as_notation(error_of_mark(rolls, mark, rules), n)
        rolls, at = (*rolls, pins), advance(at, pins)
    return rolls


def is_padding(marks: Sequence[str], breaks: Breaks, n: int, rules: Rules) -> bool:
    """Is mark `n` a miss that only fills an empty box of a strike, as in [10, 0]?"""
    starts = [0, *(gap + 1 for gap, is_break in enumerate(breaks) if is_break), len(marks)]
    first = max(place for place in starts if place <= n)
    end = min(place for place in starts if place > n)
    is_all_misses = set(marks[first + 1 : end]) <= {"0", "-"}
    return is_all_misses and end - first <= rules.balls


def misplaced_break(rolls: Rolls, at: Position, rules: Rules) -> BadNotation | None:
    """The error of a frame written too long or too short. Fill balls may stand apart."""
    if at.ball == 1:
        reason = f"Frame {at.frame - 1} is over, but more is written in it. Start a new frame here."
        return BadNotation(reason, frame=at.frame, ball=at.ball, rolls=rolls, rules=rules)
    if not at.is_fill_ball:
        return error_at(rolls, "this frame lacks a ball. Write - for a miss.", rules)
    return None


def as_notation(error: BowlingError, index: int) -> BadNotation:
    """The error of the ball that mark number `index` stands for."""
    if isinstance(error, BadNotation):
        return replace(error, index=index)
    at = position_after(error.rolls, error.rules)
    return BadNotation(
        error.sentence, "", index, at.frame, at.ball, error, rolls=error.rolls, rules=error.rules
    )


def read_flat(marks: Sequence[str], rules: Rules) -> Reading:
    """The rolls of a flat list, unless padding would make it another finished game."""
    reading, unpadded = read(marks, (), rules), without_padding(marks, rules)
    if unpadded is None:
        return reading
    rolls, index = unpadded
    if isinstance(reading, BadNotation) or not position_after(reading, rules).is_over:
        problem = (
            "this is a finished game only without the 0 after each strike. "
            f"Give one number per ball, or write {described(rolls, rules)}."
        )
    elif score(reading, rules=rules) != score(rolls, rules=rules):
        problem = (
            f"is the 0 after each strike a ball? If so, write {described(reading, rules)}. "
            f"If it is padding, write {described(rolls, rules)}."
        )
    else:
        return reading
    return as_notation(error_at(rolls[:index], problem, rules), index)


def without_padding(marks: Sequence[str], rules: Rules) -> tuple[Rolls, int] | None:
    """The finished game that the list is if each strike is padded, and where the first 0 is.

    Some people pad the strikes of the last frame too, and some do not.
    """
    for is_padded in (lambda at: at.frame < rules.frames, lambda at: True):
        rolls, pads, count = read_padded(marks, is_padded, rules)
        is_whole = count == len(marks) and position_after(rolls, rules).is_over
        if is_whole and pads and all(marks[n] in MISSES for n in pads):
            return rolls, pads[0]
    return None


def read_padded(
    marks: Sequence[str], is_padded: Callable[[Position], bool], rules: Rules
) -> tuple[Rolls, list[int], int]:
    """The legal balls, the places of the boxes that strikes leave empty, and the marks read.

    `is_padded` says whether a strike that is bowled from this position has such boxes.

    >>> read_padded(["X", "0", "7", "4"], lambda at: True, Rules())
    ((10, 7), [1], 3)
    """
    rolls, pads, at, count = Rolls(), list[int](), start(rules), 0
    while count < len(marks):
        pins = pins_for(at, marks[count])
        if pins is None:
            break
        after = advance(at, pins)
        is_strike = not at.rack and not after.rack
        boxes = range(count, count + (rules.balls if is_strike and is_padded(at) else 1))
        pads += [place for place in boxes[1:] if place < len(marks)]
        rolls, at, count = (*rolls, pins), after, min(boxes.stop, len(marks))
    return rolls, pads, count


def described(rolls: Rolls, rules: Rules) -> str:
    """A reading in marks that leave no doubt, with its score if it has one."""
    total = score(rolls, rules=rules).map(" for {}".format).value_or("")
    return f'"{line_of(Written(rolls, rules))}"{total}'
