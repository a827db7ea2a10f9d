"""What a test hands to its scorer, read back into balls. It may be any start of a game, or none."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from bowling.core.position import advance, position_after
from bowling.core.rules import TEN_PIN
from bowling.core.validation import is_source
from bowling.notation.marks import MISSES
from bowling.testing.calling.forms import Form
from bowling.testing.grading.stand_ins import Balls

MOST_ITEMS = 100


def balls_in(given: Iterable[Any], form: Form) -> Balls:
    """The balls of all that was given. What is no ball stays as it is, and will be refused."""
    balls: list[Any] = []
    for item in items_of(given, form):
        if isinstance(item, str):
            before = balls[-1] if balls and isinstance(balls[-1], int) else TEN_PIN.pins + 1
            signs = {**MISSES, "X": TEN_PIN.pins, "/": TEN_PIN.pins - before}
            item = int(item) if re.fullmatch("-?[0-9]+", item) else signs.get(item.upper(), item)
        balls.append(item)
    return tuple(without_padding(balls, form) if form.is_padded else balls)


def items_of(given: Any, form: Form) -> Iterator[Any]:
    """Lists, text and frame objects, taken apart."""
    if isinstance(given, str) and form.marks:
        yield from (sign for sign in given if sign not in f" \n,|{form.between or ''}")
    elif isinstance(given, str) and form.between:
        yield from re.findall(r"[^\s,]+", given)
    elif is_source(given):
        for part in islice(given, MOST_ITEMS):
            yield from items_of(part, form)
    elif form.by_frame and hasattr(given, "__dict__"):
        yield from [one for one in vars(given).values() if type(one) is int][: TEN_PIN.balls]
    else:
        yield given


def without_padding(balls: list[Any], form: Form) -> Iterator[Any]:
    """Leave out the 0 after a strike, and those after the end."""
    at, is_a_pad = position_after(()), False
    for index, pins in enumerate(balls):
        if pins == 0 and (is_a_pad or at.is_over):
            is_a_pad = False
            continue
        if type(pins) is not int or pins not in at.legal:
            yield from balls[index:]
            return
        is_in_own_box = at.frame < TEN_PIN.frames or (form.fill != "joined" and at.ball == 1)
        is_a_pad = not at.rack and pins == TEN_PIN.pins and is_in_own_box
        at = TEN_PIN.remembered(advance)(at, pins)
        yield pins
