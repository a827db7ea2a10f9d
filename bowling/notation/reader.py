"""Marks to rolls, one ball at a time, checking each end of a frame that was written."""

from collections.abc import Sequence
from dataclasses import replace

from bowling.core.frames import FRAMES, Rolls, Unfinished, first_frame
from bowling.core.position import START, Position, advance, position_after
from bowling.errors import BadNotation, BowlingError
from bowling.notation.gaps import Breaks
from bowling.notation.marks import MISSES, bad_place, mark_for, pins_for, why_not_mark

Reading = Rolls | BadNotation  # Until the parser places it, an error's index counts marks.


def read(marks: Sequence[str], breaks: Breaks = ()) -> Reading:
    """The rolls that the marks stand for. With no `breaks`, they are a flat list of balls.

    >>> read("X-7/", breaks=[False, True, False])
    (10, 7, 3)
    >>> print(read("X-7/", breaks=[True, True, False]))
    Frame 2, ball 2: this frame lacks a ball. Write - for a miss.
    """
    rolls: Rolls = ()
    at = START
    for n, mark in enumerate(marks):
        if breaks and n and breaks[n - 1] == bool(at.balls):  # Writer and rules disagree, unless:
            if is_padding(marks, breaks, n) and not at.balls:
                continue
            if problem := misplaced_break(rolls, at):
                return as_notation(problem, n)
        pins = pins_for(at, mark)
        if pins is None:
            return as_notation(why_not_mark(rolls, mark), n)
        rolls, at = (*rolls, pins), advance(at, pins)
    return rolls


def is_padding(marks: Sequence[str], breaks: Breaks, n: int) -> bool:
    """Is mark `n` a miss that only fills a strike's second box, as in [10, 0]?"""
    return marks[n] in ("0", "-") and (n == 1 or breaks[n - 2]) and all(breaks[n : n + 1])


def misplaced_break(rolls: Rolls, at: Position) -> BadNotation | None:
    """The error of a frame written too long or too short. Fill balls may stand apart."""
    if not at.balls:
        reason = f"Frame {at.frame - 1} is over, but more is written in it. Start a new frame here."
        return BadNotation(reason, frame=at.frame, ball=at.ball, rolls=rolls)
    if isinstance(first_frame(at.balls), Unfinished):
        return bad_place(rolls, "this frame lacks a ball. Write - for a miss.")
    return None


def as_notation(error: BowlingError, index: int) -> BadNotation:
    """The error of the ball that mark number `index` stands for."""
    if isinstance(error, BadNotation):
        return replace(error, index=index)
    at = position_after(error.rolls)
    return BadNotation(error.sentence, "", index, at.frame, at.ball, error, rolls=error.rolls)


def without_padding(marks: Sequence[str]) -> tuple[Rolls, int] | None:
    """The finished game that a flat list is if a 0 pads each strike, and where the first 0 is.

    Some people pad the strikes of the last frame too, and some do not.
    """
    for last_padded in (FRAMES - 1, FRAMES):
        rolls: Rolls = ()
        at, pads = START, []
        for n, mark in enumerate(marks):
            pins = pins_for(at, mark)
            if n in pads and mark in MISSES:
                continue
            if n in pads or pins is None:
                break
            if mark_for(at, pins) == "X" and at.frame <= last_padded:
                pads.append(n + 1)
            rolls, at = (*rolls, pins), advance(at, pins)
        else:
            if not at.legal and len(rolls) < len(marks):
                return rolls, pads[0]
    return None
