"""A flat list in which a 0 after each strike may be no ball, but an empty box of the card."""

from collections.abc import Callable, Sequence

from bowling.core.position import Position, position_after, start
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
        after = at.after[pins]
        is_strike = not at.rack and not after.rack
        boxes = range(count, count + (rules.balls if is_strike and is_padded(at) else 1))
        pads += [place for place in boxes[1:] if place < len(marks)]
        rolls, at, count = (*rolls, pins), after, min(boxes.stop, len(marks))
    return rolls, pads, count


def described(rolls: Rolls, rules: Rules) -> str:
    """A reading in marks that leave no doubt, with its score if it has one."""
    total = score(rolls, rules=rules).map(" for {}".format).value_or("")
    return f'"{line_of(Written(rolls, rules))}"{total}'
