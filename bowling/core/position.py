"""Where a game stands between two balls, and where one more ball takes it."""

from functools import lru_cache
from typing import NamedTuple

from bowling.core.rules import TEN_PIN, Frame, Rolls, Rules, Spare, Strike, Unfinished, first_frame
from bowling.errors.quoting import as_call


class Position(NamedTuple):
    """What a bowler must know before the next ball, as in "frame 3, ball 2, after a 7"."""

    frame: int
    ball: int  # Its number within the frame. Fill balls belong to the last frame.
    rack: Rolls = ()  # The balls already bowled at the pins that now stand.
    bonus_balls: int = 0  # How many are still to come: 2 after a strike, and 1 after a spare.
    is_fill_ball: bool = False  # The last frame has had its own balls.
    rules: Rules = TEN_PIN

    @property
    def standing(self) -> int:
        return self.rules.pins - sum(self.rack)

    @property
    def is_over(self) -> bool:
        """Fill balls are bowled only as a bonus. When no bonus is to come, the game is over."""
        return self.is_fill_ball and self.bonus_balls == 0

    @property
    def legal(self) -> range:
        """The counts that the next ball may have."""
        return range(0 if self.is_over else self.standing + 1)

    def __repr__(self) -> str:
        return as_call(self)

    def __hash__(self) -> int:
        """The rules are slow to hash, so only `==` looks at them."""
        return hash(self[:-1])


def start(rules: Rules = TEN_PIN) -> Position:
    """The position before the first ball. A house rule gives only points, so it is left out.

    >>> start().standing, advance(start(), 7).standing
    (10, 3)
    """
    return Position(frame=1, ball=1, rules=rules.without_house_rule)


@lru_cache(maxsize=16_384)
def advance(at: Position, pins: int) -> Position:
    """The position after one more legal ball.

    >>> advance(start(), 10)
    Position(frame=2, ball=1, bonus_balls=2)
    """
    frame = first_frame((*at.rack, int(pins)), at.rules)
    bonus_balls = bonus_balls_after(at, frame)
    if isinstance(frame, Unfinished):  # Another ball at the same pins.
        return at._replace(ball=at.ball + 1, rack=frame.balls, bonus_balls=bonus_balls)
    if at.frame < at.rules.frames:  # The next frame begins, with all the pins.
        return at._replace(frame=at.frame + 1, ball=1, rack=(), bonus_balls=bonus_balls)
    # There is no next frame, so the pins are set up again only for fill balls.
    return at._replace(ball=at.ball + 1, rack=(), bonus_balls=bonus_balls, is_fill_ball=True)


def bonus_balls_after(at: Position, frame: Frame) -> int:
    """Each ball counts one off. A strike or a spare starts a new count, but not with fill balls.

    >>> bonus_balls_after(start(), Strike()), bonus_balls_after(advance(start(), 10), Unfinished(7))
    (2, 1)
    """
    still_to_come = max(at.bonus_balls - 1, 0)
    if isinstance(frame, Strike | Spare) and not at.is_fill_ball:
        return max(frame.waits_for, still_to_come)
    return still_to_come
