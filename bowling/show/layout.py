"""A score card as plain data. The text, HTML and SVG cards all draw this."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from returns.pipeline import is_successful

from bowling.core.frames import split
from bowling.core.inputs import problem_with_rules
from bowling.core.replay import position_after
from bowling.core.rules import TEN_PIN, Spare, Strike
from bowling.core.scoring import add_up
from bowling.core.validation import validate
from bowling.errors import BowlingError, GameIncomplete, NotEnoughPinsLeft
from bowling.errors.quoting import printable
from bowling.notation.writer import Written, frame_marks

WAITING = {Strike: "X", Spare: "/"}  # What stands in place of a total that waits for its bonus.


class Square(NamedTuple):
    """The small square of one ball. A split has a circle, and a bad ball was refused."""

    mark: str = ""
    is_split: bool = False
    is_bad: bool = False


class Box(NamedTuple):
    """One frame of one player."""

    squares: tuple[Square, ...] = ()
    total: str = ""


class CardRow(NamedTuple):
    """One player's boxes. The name is printable, and may be empty."""

    name: str
    boxes: tuple[Box, ...]
    warning: str = ""


Card = Sequence[CardRow]


def lay_out(game: Written, name: str = "") -> CardRow:
    """The row of one game. A game that cannot happen gets a warning.

    >>> [box.total for box in lay_out(Written((7, 2, 10))).boxes[:3]]
    ['9', 'X', '']
    >>> lay_out(Written((5, 6)), "Red").warning
    'Red: Frame 1, ball 2: 6 pins cannot fall with only 5 standing. This ball can be 0 to 5.'
    """
    name = printable(name)
    checked = validate(game.rolls, game.rules)
    if is_successful(checked):
        return CardRow(name, boxes_of(game._replace(rolls=checked.unwrap().rolls)))
    error = checked.failure()
    warning = printable(f"{name}: {error}" if name else str(error))
    return CardRow(name, boxes_until(error, game), warning)


def boxes_of(game: Written) -> tuple[Box, ...]:
    """A box for every frame of a legal game, begun or not."""
    rules = game.rules
    frames = split(game.rolls, rules.frames, rules)
    settled = [str(total) for total in add_up(frames)]
    waiting = [WAITING.get(type(frame), "") for frame in frames[len(settled) :]]
    rooms = [rules.balls] * (rules.frames - 1) + [rules.reach]
    boxes = []
    for marks, total, room in zip_longest(frame_marks(game), settled + waiting, rooms):
        squares = (Square(mark.lstrip("S"), is_split=mark[0] == "S") for mark in marks or ())
        boxes.append(widened(Box(tuple(squares), total or ""), room))
    return tuple(boxes)


def boxes_until(error: BowlingError, game: Written) -> tuple[Box, ...]:
    """The boxes of a game as far as it was good, with the ball that was not."""
    rules = TEN_PIN if problem_with_rules(game.rules) else game.rules
    boxes = boxes_of(game._replace(rolls=error.rolls, rules=rules))
    if isinstance(error, GameIncomplete):
        return boxes
    cause = getattr(error, "cause", None) or error
    mark = str(cause.pins) if isinstance(cause, NotEnoughPinsLeft) and cause.pins < 100 else "?"
    at = position_after(error.rolls, rules)
    squares, total = boxes[at.frame - 1]
    marked = Box((*squares[: at.ball - 1], Square(mark, is_bad=True), *squares[at.ball :]), total)
    return (*boxes[: at.frame - 1], marked, *boxes[at.frame :])


def widened(box: Box, room: int) -> Box:
    """The box with empty squares added, until it has `room` of them."""
    return box._replace(squares=box.squares + (Square(),) * (room - len(box.squares)))


def lined_up(card: Card) -> Card:
    """The card with the same number of squares in each player's box for a frame."""
    columns = zip_longest(*(row.boxes for row in card), fillvalue=Box())
    rooms = [max(len(box.squares) for box in column) for column in columns]
    empty = (Box(),) * len(rooms)
    return [row._replace(boxes=tuple(map(widened, row.boxes + empty, rooms))) for row in card]


def warnings_of(card: Card) -> list[str]:
    """The lines that go under the card."""
    return [f"Warning: {row.warning}" for row in card if row.warning]
