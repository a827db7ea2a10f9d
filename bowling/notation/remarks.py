"""Fouls and splits. They change no score, so rolls leave them out, but a card shows them."""

from returns.result import Result

from bowling.core.rules import Rolls, Rules
from bowling.errors import BowlingError
from bowling.notation.cutting import ways_to_cut
from bowling.notation.marks import MISSES
from bowling.notation.parser import parse, read_line
from bowling.notation.spelling import is_split_at, respell
from bowling.notation.writer import Written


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
