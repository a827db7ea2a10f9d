"""One ball as one mark. What a mark means depends on where the game stands."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, groupby

from returns.result import Result

from bowling.core.frames import PINS, Rolls
from bowling.core.position import START, Position, advance, position_after
from bowling.core.validation import validate, why_not
from bowling.errors import BadNotation, BowlingError, NotAPinCount
from bowling.errors.quoting import brief

COUNTS = {str(pins): pins for pins in range(PINS + 1)}
MISSES = {"-": 0, "0": 0, "G": 0, "F": 0}


def is_fresh_rack(at: Position) -> bool:
    """Is the next ball the first at these pins? After a miss all stand, but it is not."""
    return at.standing == PINS and at.balls[-1:] != (0,)


def clearing_mark(at: Position) -> str:
    """How to write a ball that clears the rack."""
    return "X" if is_fresh_rack(at) else "/"


def mark_for(at: Position, pins: int) -> str:
    """The mark that a bowler writes for this ball."""
    return clearing_mark(at) if pins == at.standing else str(pins or "-")


@lru_cache(maxsize=4096)
def pins_for(at: Position, mark: str) -> int | None:
    """The pins that a mark stands for, or None if it cannot be the next ball."""
    pins = {**COUNTS, **MISSES, clearing_mark(at): at.standing}.get(mark)
    return pins if pins in at.legal else None


def why_not_mark(rolls: Rolls, mark: str) -> BowlingError:
    """The reason that `mark` cannot be the next ball after `rolls`."""
    at = position_after(rolls)
    if not at.legal or re.fullmatch(r"-?[1-9][0-9]{0,8}", mark):
        return why_not(rolls, int(mark) if at.legal else 0)
    if re.fullmatch(r"[-+]?[0-9.]*[0-9]", mark):
        return NotAPinCount(at.frame, at.ball, brief(mark), at.standing, rolls=rolls)
    problem = {
        "X": "a strike needs a fresh rack",
        "/": "a spare needs a ball before it on the same rack",
    }.get(mark, f"{brief(mark)} is not a mark")
    return bad_place(rolls, f"{problem}. Write 0 to {at.standing}, - or {clearing_mark(at)}.")


def bad_place(rolls: Rolls, problem: str) -> BadNotation:
    """An error in what is written for the next ball after `rolls`."""
    at = position_after(rolls)
    reason = f"Frame {at.frame}, ball {at.ball}: {problem}"
    return BadNotation(reason, frame=at.frame, ball=at.ball, rolls=rolls)


def placed(rolls: Rolls) -> Iterator[tuple[Position, int]]:
    """Each ball, after the position from which it was bowled."""
    return zip(accumulate(rolls, advance, initial=START), rolls, strict=False)


def frame_marks(rolls: Rolls) -> tuple[str, ...]:
    """The marks of each frame begun.

    >>> frame_marks((10, 0, 10, 4))
    ('X', '-/', '4')
    """
    frames = groupby(placed(rolls), key=lambda ball: ball[0].frame)
    return tuple("".join(mark_for(at, pins) for at, pins in frame) for _, frame in frames)


def line_of(rolls: Rolls) -> str:
    """Legal rolls as a line of marks."""
    return " ".join(frame_marks(rolls))


def notate(rolls: Iterable[int]) -> Result[str, BowlingError]:
    """A game as a bowler writes it. `parse` reads it back.

    >>> notate([10, 7, 3, 9, 0])
    <Success: X 7/ 9->
    """
    return validate(rolls).map(line_of)
