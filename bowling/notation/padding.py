"""A flat list in which a 0 after each strike may be no ball, but an empty box of the card."""

from collections.abc import Sequence

from bowling.core.position import advance, position_after, start
from bowling.core.rules import Rolls, Rules
from bowling.core.scoring import score
from bowling.errors import BadNotation
from bowling.notation.marks import MISSES, error_at, pins_for
from bowling.notation.reader import Reading, as_notation, read
from bowling.notation.writer import Written, line_of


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
    for last_padded in (rules.frames - 1, rules.frames):
        rolls: Rolls = ()
        at = start(rules)
        pads: list[int] = []
        for n, mark in enumerate(marks):
            pins = rules.remembered(pins_for)(at, mark)
            if n in pads and mark in MISSES:
                continue
            if n in pads or pins is None:
                break
            after = rules.remembered(advance)(at, pins)
            is_strike = not at.rack and not after.rack
            if is_strike and at.frame <= last_padded:
                pads += range(n + 1, n + rules.balls)
            rolls, at = (*rolls, pins), after
        else:
            if at.is_over and len(rolls) < len(marks):
                return rolls, pads[0]
    return None


def described(rolls: Rolls, rules: Rules) -> str:
    """A reading in marks that leave no doubt, with its score if it has one."""
    total = score(rolls, rules=rules).map(" for {}".format).value_or("")
    return f'"{line_of(Written(rolls, rules))}"{total}'
