"""Where a game stands between two balls, and where one more ball takes it."""

from collections.abc import Iterator
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from bowling.core.rules import TEN_PIN, Rolls, Rules, Unfinished, first_frame


class Position(NamedTuple):
    """The place of the next ball, and as little of the past as that ball needs."""

    frame: int
    ball: int  # Its number within the frame. Fill balls belong to the last frame.
    rack: Rolls  # The balls already bowled at the pins that now stand.
    standing: int
    owed: int  # The most balls that any frame still waits for.

    @property
    def is_past_the_frames(self) -> bool:
        """A frame has one rack of its own. After the last one, only fill balls can follow."""
        return self.ball > len(self.rack) + 1

    @property
    def is_over(self) -> bool:
        return self.owed == 0 and self.is_past_the_frames

    @property
    def legal(self) -> range:
        """The counts that the next ball may have."""
        return range(0 if self.is_over else self.standing + 1)


def start(rules: Rules = TEN_PIN) -> Position:
    """The position before the first ball.

    >>> start()
    Position(frame=1, ball=1, rack=(), standing=10, owed=0)
    """
    return Position(1, 1, (), rules.pins, 0)


def advance(at: Position, pins: int, rules: Rules = TEN_PIN) -> Position:
    """The position after one more legal ball.

    The ball pays one of the balls that are owed. Its own frame may then wait for more.

    >>> advance(start(), 10)
    Position(frame=2, ball=1, rack=(), standing=10, owed=2)
    """
    frame = first_frame((*at.rack, pins), rules)
    waits_for = 0 if at.is_past_the_frames else frame.waits_for  # A fill ball earns no bonus.
    owed = max(at.owed - 1, waits_for)
    if isinstance(frame, Unfinished):  # The same rack again.
        return Position(at.frame, at.ball + 1, frame.balls, frame.pins_left, owed)
    if at.frame < rules.frames:  # The next frame.
        return Position(at.frame + 1, 1, (), rules.pins, owed)
    return Position(at.frame, at.ball + 1, (), rules.pins, owed)  # A rack for the fill balls.


def position_after(rolls: Rolls, rules: Rules = TEN_PIN) -> Position:
    """Where legal rolls lead.

    >>> position_after((10, 7)).standing, position_after((10,) * 12).is_over
    (3, True)
    """
    return reduce(rules.remembered(advance), rolls, start(rules))


def placed(rolls: Rolls, rules: Rules = TEN_PIN) -> Iterator[tuple[Position, int]]:
    """Each legal ball, after the position from which it was bowled.

    >>> [(at.frame, at.ball, pins) for at, pins in placed((10, 7, 2))]
    [(1, 1, 10), (2, 1, 7), (2, 2, 2)]
    """
    positions = accumulate(rolls, rules.remembered(advance), initial=start(rules))
    return zip(positions, rolls, strict=False)
