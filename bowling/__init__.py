"""Ten-pin bowling, scored by pure functions.

>>> score([10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1])
<Success: 167>
"""

from importlib import import_module
from typing import TYPE_CHECKING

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
    BadPlayers,
    BadSheet,
    BowlingError,
    GameComplete,
    GameIncomplete,
    NotAPinCount,
    NotEnoughPinsLeft,
    NotRolls,
    WrongTotal,
)
from bowling.notation.marks import notate
from bowling.notation.parser import parse, score_line

__all__ = [
    "BadNotation",
    "BadPlayers",
    "BadSheet",
    "BowlingError",
    "BowlingGame",
    "Frame",
    "GameComplete",
    "GameIncomplete",
    "Match",
    "NotAPinCount",
    "NotEnoughPinsLeft",
    "NotRolls",
    "Open",
    "Player",
    "Spare",
    "Strike",
    "Unfinished",
    "WrongTotal",
    "max_score",
    "notate",
    "parse",
    "pins_standing",
    "roll",
    "running_totals",
    "score",
    "score_line",
    "score_sheet",
    "split_frames",
    "take_game",
]


def load_ipython_extension(shell: object) -> None:
    """Called by `%load_ext bowling`."""
    import_module("bowling.show.ipython").register(shell)


# Scoring one game needs none of these, so each is imported when it is first used.
_ON_FIRST_USE = {
    "BowlingGame": "play.game",
    "Match": "play.match",
    "Player": "play.match",
    "score_sheet": "sheets",
}

if TYPE_CHECKING:
    from bowling.play.game import BowlingGame
    from bowling.play.match import Match, Player
    from bowling.sheets import score_sheet
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'bowling' has no attribute {name!r}")
        return getattr(import_module(f"bowling.{_ON_FIRST_USE[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
