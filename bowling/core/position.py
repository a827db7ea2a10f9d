"""Where a game stands between two balls, and where one more ball takes it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import accumulate

from bowling.core.memory import only_the_fields
from bowling.core.rules import TEN_PIN, Frame, Rolls, Rules, Spare, Strike, Unfinished, first_frame


@dataclass(frozen=True)
class Position:
    """What a bowler must know before the next ball, as in "frame 3, ball 2, after a 7"."""

    frame: int
    ball: int  # Its number within the frame. Fill balls belong to the last frame.
    rack: Rolls = ()  # The balls already bowled at the pins that now stand.
    bonus_balls: int = 0  # How many are still to come: 2 after a strike, and 1 after a spare.
    is_fill_ball: bool = False  # The last frame has had its own balls.
    rules: Rules = field(default=TEN_PIN, repr=False, compare=False)

    @cached_property
    def standing(self) -> int:
        return self.rules.pins - sum(self.rack)

    @cached_property
    def is_over(self) -> bool:
        """Fill balls are bowled only as a bonus. When no bonus is to come, the game is over."""
        return self.is_fill_ball and self.bonus_balls == 0

    @cached_property
    def legal(self) -> range:
        """The counts that the next ball may have."""
        return range(0 if self.is_over else self.standing + 1)

    @cached_property
    def after(self) -> Mapping[int, "Position"]:
        """For each legal count, the position that it leads to."""
        step = self.rules.remembered(advance, most=None)
        return {pins: step(self, pins) for pins in self.legal}

    __reduce__ = only_the_fields


def start(rules: Rules = TEN_PIN) -> Position:
    """The position before the first ball.

    >>> start().standing, start().after[7].standing
    (10, 3)
    """
    return rules.remembered(Position)(1, 1)


def advance(at: Position, pins: int, rules: Rules = TEN_PIN) -> Position:
    """The position after one more legal ball.

    >>> advance(start(), 10)
    Position(frame=2, ball=1, rack=(), bonus_balls=2, is_fill_ball=False)
    """
    frame = first_frame((*at.rack, pins), rules)
    bonus_balls = bonus_balls_after(at, frame)
    if isinstance(frame, Unfinished):  # Another ball at the same pins.
        return replace(at, ball=at.ball + 1, rack=frame.balls, bonus_balls=bonus_balls)
    if at.frame < rules.frames:  # The next frame begins, with all the pins.
        return replace(at, frame=at.frame + 1, ball=1, rack=(), bonus_balls=bonus_balls)
    # There is no next frame, so the pins are set up again only for fill balls.
    return replace(at, ball=at.ball + 1, rack=(), bonus_balls=bonus_balls, is_fill_ball=True)


def bonus_balls_after(at: Position, frame: Frame) -> int:
    """Each ball counts one off. A strike or a spare starts a new count, but not with fill balls.

    >>> bonus_balls_after(start(), Strike()), bonus_balls_after(start().after[10], Unfinished(7))
    (2, 1)
    """
    still_to_come = max(at.bonus_balls - 1, 0)
    if isinstance(frame, Strike | Spare) and not at.is_fill_ball:
        return max(frame.waits_for, still_to_come)
    return still_to_come


def position_after(rolls: Rolls, rules: Rules = TEN_PIN) -> Position:
    """Where legal rolls lead.

    >>> position_after((10, 7)).standing, position_after((10,) * 12).is_over
    (3, True)
    """
    return reduce(lambda at, pins: at.after[pins], rolls, start(rules))


def with_positions(rolls: Rolls, rules: Rules = TEN_PIN) -> Iterator[tuple[Position, int]]:
    """Each legal ball, after the position from which it was bowled.

    >>> [(at.frame, at.ball, pins) for at, pins in with_positions((10, 7, 2))]
    [(1, 1, 10), (2, 1, 7), (2, 2, 2)]
    """
    positions = accumulate(rolls, lambda at, pins: at.after[pins], initial=start(rules))
    return zip(positions, rolls, strict=False)
