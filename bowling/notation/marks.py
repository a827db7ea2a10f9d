"""One ball as one mark. What a mark means depends on where the game stands."""

import re

from bowling.core.limits import ALLOWED
from bowling.core.position import Position, position_after
from bowling.core.rules import Rolls, Rules
from bowling.core.validation import LegalGame, why_illegal
from bowling.errors import BadNotation, BowlingError, NotAPinCount
from bowling.errors.quoting import brief

MISSES = {"-": 0, "0": 0, "G": 0, "F": 0}
PLAIN_MARKS = {str(pins): pins for pins in ALLOWED["pins"]} | MISSES


def counts(rules: Rules) -> dict[str, int]:
    """The marks that are plain numbers."""
    return {str(pins): pins for pins in range(rules.pins + 1)}


def clearing_mark(at: Position) -> str:
    """The mark for a ball that clears the rack. Only a second ball makes a spare."""
    return "/" if len(at.rack) == 1 else "X"


def mark_for(at: Position, pins: int, rules: Rules) -> str:
    """The mark that a bowler writes for this ball.

    A third ball earns no bonus, so it is written as a number unless it takes a full rack.
    """
    is_spare = pins == at.standing and len(at.rack) == 1
    return clearing_mark(at) if is_spare or pins == rules.pins else str(pins or "-")


def pins_for(at: Position, mark: str) -> int | None:
    """The pins that a mark stands for, or None if it cannot be the next ball."""
    pins = at.standing if mark == clearing_mark(at) else PLAIN_MARKS.get(mark)
    return pins if pins in at.legal else None


def error_of_mark(rolls: Rolls, mark: str, rules: Rules) -> BowlingError:
    """The reason that `mark` cannot be the next ball after `rolls`."""
    at = position_after(rolls, rules)
    if at.is_over or re.fullmatch(r"-?[1-9][0-9]{0,8}", mark):
        return why_illegal(LegalGame(rolls, at, rules), None if at.is_over else int(mark))
    if re.fullmatch(r"[-+]?[0-9.]*[0-9]", mark):
        return NotAPinCount(at.frame, at.ball, brief(mark), at.standing, rolls=rolls, rules=rules)
    if mark == "X":
        problem = "a strike needs a fresh rack"
    elif mark == "/" and at.rack:
        problem = "only a second ball makes a spare"
    elif mark == "/":
        problem = "a spare needs a ball before it on the same rack"
    else:
        problem = f"{brief(mark)} is not a mark"
    advice = f"Write 0 to {at.standing}, - or {clearing_mark(at)}."
    return error_at(rolls, f"{problem}. {advice}", rules)


def error_at(rolls: Rolls, problem: str, rules: Rules) -> BadNotation:
    """An error in what is written for the next ball after `rolls`."""
    at = position_after(rolls, rules)
    reason = f"Frame {at.frame}, ball {at.ball}: {problem}"
    return BadNotation(reason, frame=at.frame, ball=at.ball, rolls=rolls, rules=rules)
