"""Ten-pin bowling, scored by pure functions.

>>> score([10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1])
<Success: 167>
"""

from bowling.core.frames import Frame, Open, Spare, Strike, Unfinished
from bowling.core.scoring import (
    max_score,
    pins_standing,
    roll,
    running_totals,
    score,
    split_frames,
    take_game,
)
from bowling.errors import (
    BadNotation,
    BowlingError,
    GameComplete,
    GameIncomplete,
    NotAPinCount,
    NotEnoughPinsLeft,
    NotRolls,
)
from bowling.game import BowlingGame
from bowling.notation.marks import notate
from bowling.notation.parser import parse, score_line

__all__ = [
    "BadNotation",
    "BowlingError",
    "BowlingGame",
    "Frame",
    "GameComplete",
    "GameIncomplete",
    "NotAPinCount",
    "NotEnoughPinsLeft",
    "NotRolls",
    "Open",
    "Spare",
    "Strike",
    "Unfinished",
    "max_score",
    "notate",
    "parse",
    "pins_standing",
    "roll",
    "running_totals",
    "score",
    "score_line",
    "split_frames",
    "take_game",
]
