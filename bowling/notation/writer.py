"""Rolls to marks."""

from collections.abc import Iterable
from typing import NamedTuple

from returns.result import Result
from toolz import groupby

from bowling.core.position import advance
from bowling.core.replay import with_positions
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.validation import validate
from bowling.errors import BowlingError
from bowling.notation.marks import mark_for, needs_two_digits


class Written(NamedTuple):
    """A game as a sheet has it. `fouls` and `splits` are indexes of balls. They change no score."""

    rolls: Rolls
    rules: Rules = TEN_PIN
    fouls: tuple[int, ...] = ()
    splits: tuple[int, ...] = ()


def frame_marks(game: Written) -> list[list[str]]:
    """The marks of each frame begun. A split is a first ball that leaves pins for a second.

    >>> frame_marks(Written((10, 0, 10, 8), fouls=(1,), splits=(3,)))
    [['X'], ['F', '/'], ['S8']]
    """
    marks = []
    for index, (at, pins) in enumerate(with_positions(game.rolls, game.rules)):
        mark = mark_for(at, pins, game.rules)
        if index in game.fouls and pins == 0:
            mark = "F"
        elif index in game.splits and pins > 0 and advance(at, pins).rack == (pins,):
            mark = f"S{mark}"
        marks.append((at.frame, mark))
    frames = groupby(lambda ball: ball[0], marks).values()
    return [[mark for _, mark in frame] for frame in frames]


def line_of(game: Written) -> str:
    """A legal game as a line of marks. Counts of two digits cannot run together.

    >>> line_of(Written((10, 7, 3))), line_of(Written((12, 11, 1), Rules(pins=12)))
    ('X 7/', 'X | 11 /')
    """
    between_balls, between_frames = (" ", " | ") if needs_two_digits(game.rules) else ("", " ")
    return between_frames.join(map(between_balls.join, frame_marks(game)))


def notate(rolls: Iterable[int], *, rules: Rules = TEN_PIN) -> Result[str, BowlingError]:
    """A game as a bowler writes it. `parse` reads it back.

    >>> notate([10, 7, 3, 9, 0])
    <Success: X 7/ 9->
    """
    return validate(rolls, rules).map(lambda game: line_of(Written(game.rolls, rules)))
