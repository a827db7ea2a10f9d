"""Bowling, scored by pure functions. The game is ten-pin, unless you give other `rules`.

>>> score([10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1])
<Success: 167>
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from bowling.core.questions import (
    max_score,
    pins_standing,
    roll,
    running_totals,
    split_frames,
    take_game,
)
from bowling.core.rules import TEN_PIN, Frame, Open, Rules, Spare, Strike, Unfinished
from bowling.core.scoring import score
from bowling.core.variants import CANDLEPIN, CURRENT_FRAME, DUCKPIN, NO_TAP
from bowling.errors import (
    BadNotation,
    BadPlayers,
    BadRules,
    BadSheet,
    BowlingError,
    GameComplete,
    GameIncomplete,
    NotAPinCount,
    NotEnoughPinsLeft,
    NotRolls,
    WrongTotal,
)
from bowling.notation.parser import parse, score_line
from bowling.notation.writer import notate

__all__ = [
    "CANDLEPIN",
    "CURRENT_FRAME",
    "DUCKPIN",
    "NO_TAP",
    "TEN_PIN",
    "BadNotation",
    "BadPlayers",
    "BadRules",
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
    "Rules",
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


# If Hypothesis was imported first, its entry point is waiting for our types.
if "_bowling_entry_point" in sys.modules:
    sys.modules["_bowling_entry_point"].register()
