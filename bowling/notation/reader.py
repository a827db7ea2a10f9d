"""Marks to rolls, one ball at a time, checking each end of a frame that was written."""

from collections.abc import Sequence
from dataclasses import replace

from bowling.core.position import Position, position_after, start
from bowling.core.rules import Rolls, Rules
from bowling.errors import BadNotation, BowlingError
from bowling.notation.gaps import Breaks
from bowling.notation.marks import error_at, error_of_mark, pins_for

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
        rolls, at = (*rolls, pins), at.after[pins]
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
