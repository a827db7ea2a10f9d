from typing import assert_never

from returns.pipeline import flow
from returns.pointfree import bind
from returns.result import Success

import bowling as b


def pins(frame: b.Frame) -> int:
    match frame:
        case b.Open(first, second) | b.Spare(first, second):
            return first + second
        case b.Strike() | b.Unfinished():
            return sum(frame.balls)


def so_far(game: b.BowlingGame) -> int:
    return sum(frame.points or 0 for frame in game.frames)  # A frame that waits has None.


def comment(rolls: list[int]) -> str:
    result = b.score(rolls)
    if isinstance(result, Success):
        return f"You scored {result.unwrap()}."
    match error := result.failure():
        case b.GameIncomplete(best=best):
            return f"You can still reach {best}."
        case b.NotAPinCount(frame) | b.NotEnoughPinsLeft(frame) | b.GameComplete(frame):
            return f"Look at frame {frame}."
        case b.NotRolls() | b.BadRules():
            return str(error)
        case _:
            assert_never(error)  # The checker complains here if a case is missing.


assert pins(b.Open(7, 2)) == 9
assert so_far(b.BowlingGame((7, 2, 10))) == 9
assert comment([9, 0]) == "You can still reach 279."
assert flow("X" * 12, b.parse, bind(b.running_totals)).unwrap()[-1] == 300
