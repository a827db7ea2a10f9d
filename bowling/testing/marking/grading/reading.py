"""What a test hands to its scorer, read back into balls. It may be any start of a game, or none."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from bowling.core.position import Position, position_after
from bowling.core.rules import Rules
from bowling.core.validation import is_source
from bowling.notation.marks import MISSES
from bowling.notation.padding import read_padded
from bowling.testing.calling.formats import InputFormat
from bowling.testing.marking.grading.stand_ins import Balls

MOST_ITEMS = 100


def balls_in(given: Sequence[Any], form: InputFormat, rules: Rules) -> Balls:
    """The balls of all that was given. What is no ball stays as it is, and will be refused."""
    balls: list[Any] = []
    for item in items_of(given, form, rules):
        if isinstance(item, str):
            before = balls[-1] if balls and isinstance(balls[-1], int) else rules.pins + 1
            signs = {**MISSES, "X": rules.pins, "/": rules.pins - before}
            item = int(item) if re.fullmatch("-?[0-9]+", item) else signs.get(item.upper(), item)
        balls.append(item)
    frames = frames_in(given) if form.by_frame else []
    if any(len(frame) > 1 and frame[0] == rules.pins for frame in frames[: rules.frames - 1]):
        form = form._replace(is_padded=True)  # A scorer may take [10] and [10, 0] alike.
    return (
        unpadded(balls, form, frames[rules.frames - 1 :], rules) if form.is_padded else tuple(balls)
    )


def items_of(given: Any, form: InputFormat, rules: Rules) -> Iterator[Any]:
    """Lists, text and frame objects, taken apart."""
    if isinstance(given, str) and form.marks:
        yield from (sign for sign in given if sign not in f" \n,|{form.between or ''}")
    elif isinstance(given, str) and form.between:
        yield from re.findall(r"[^\s,]+", given)
    elif is_source(given):
        for part in islice(given, MOST_ITEMS):
            yield from items_of(part, form, rules)
    elif form.by_frame and hasattr(given, "__dict__"):
        yield from [one for one in vars(given).values() if type(one) is int][: rules.balls]
    else:
        yield given


def frames_in(given: Any) -> list[Sequence[Any]]:
    """The innermost lists of what was given."""
    inner = [part for part in given[:MOST_ITEMS] if isinstance(part, list | tuple)]
    return [frame for part in inner for frame in frames_in(part)] or [given]


def unpadded(
    balls: list[Any], form: InputFormat, ending: Sequence[Sequence[Any]], rules: Rules
) -> Balls:
    """Leave out the 0 after a strike, and those after the end. `ending` is the last frames."""
    last_is_padded = len(ending[0]) > 1 if len(ending) > 1 else form.fill != "joined"

    def is_padded(at: Position) -> bool:
        return at.frame < rules.frames or (last_is_padded and at.ball == 1)

    rolls, pads, count = read_padded(list(map(repr, balls)), is_padded, rules)
    if any(balls[place] != 0 for place in pads):
        return tuple(balls)
    is_over = position_after(rolls, rules).is_over
    return rolls + tuple(ball for ball in balls[count:] if not (is_over and ball == 0))
