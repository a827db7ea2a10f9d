"""A score card as plain data. The text, HTML and SVG cards all draw this."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from returns.pipeline import is_successful

from bowling.core.frames import FRAMES, Rolls, Spare, Strike, split
from bowling.core.position import position_after
from bowling.core.scoring import totals
from bowling.core.validation import validate
from bowling.errors import BowlingError, GameIncomplete, NotEnoughPinsLeft
from bowling.errors.quoting import printable
from bowling.notation.marks import frame_marks

SLOTS = (2,) * (FRAMES - 1) + (3,)  # How many marks each frame has room for.
WAITING = {Strike: "X", Spare: "/"}


class Box(NamedTuple):
    """One frame of one player. `bad` is a ball that was refused there."""

    marks: str
    total: str
    bad: str = ""


class Row(NamedTuple):
    """One player's ten boxes. The name is printable, and may be empty."""

    name: str
    boxes: tuple[Box, ...]


Card = Sequence[Row]


def lay_out(name: str, rolls: Rolls) -> Row:
    """The row of one game.

    >>> lay_out("Red", (7, 2, 10)).boxes[:3]
    (Box(marks='72', total='9', bad=''), Box(marks='X', total='X', bad=''), Box(marks='', ...))
    """
    checked = validate(rolls)
    if not is_successful(checked):
        return lay_out_error(checked.failure())._replace(name=printable(name))
    rolls = checked.unwrap()
    settled = [str(total) for total in totals(rolls)]
    waiting = [WAITING.get(type(frame), "") for frame in split(rolls)[len(settled) :]]
    columns = zip_longest(frame_marks(rolls), settled + waiting, SLOTS, fillvalue="")
    return Row(printable(name), tuple(Box(marks, total) for marks, total, _ in columns))


def lay_out_error(error: BowlingError) -> Row:
    """The row of a game as far as it was good, with the ball that was not."""
    name, boxes = lay_out(error.player, error.rolls)
    if isinstance(error, GameIncomplete):
        return Row(name, boxes)
    cause = getattr(error, "cause", None) or error
    bad = str(cause.pins) if isinstance(cause, NotEnoughPinsLeft) and cause.pins < 100 else "?"
    n = position_after(error.rolls).frame - 1
    return Row(name, (*boxes[:n], boxes[n]._replace(bad=bad), *boxes[n + 1 :]))


def slots(box: Box, room: int) -> list[str]:
    """What stands in each small square of a box: its marks, any bad ball, then blanks."""
    filled = [*box.marks, box.bad] if box.bad else list(box.marks)
    return filled + [""] * (room - len(filled))
