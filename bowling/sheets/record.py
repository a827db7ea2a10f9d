"""What a score sheet gives for each game."""

from functools import lru_cache
from typing import NamedTuple

from returns.result import Failure, Result

from bowling.core.game import split_game
from bowling.core.kinds import Rolls
from bowling.core.rules import Rules
from bowling.core.scoring import final_total
from bowling.errors import BowlingError
from bowling.errors.quoting import printable

Parsed = Result[Rolls, BowlingError]  # Rolls that the notation has read, and so are legal.


class SheetGame(NamedTuple):
    """One game of a sheet: where it is, whose it is, its score or its error, and its good balls."""

    line_number: int
    name: str | None
    result: Result[int, BowlingError]
    rolls: Rolls


def scored(line_number: int, name: str | None, parsed: Parsed, rules: Rules) -> SheetGame:
    """The record of a game that has been read, well or not."""
    rolls = parsed.value_or(None)
    if rolls is None:
        return refused(line_number, name, parsed.failure())
    return SheetGame(line_number, tidy(name), final_total(split_game(rolls, rules)), rolls)


def refused(line_number: int, name: str | None, error: BowlingError) -> SheetGame:
    return SheetGame(line_number, tidy(name), Failure(error), error.rolls)


def has_score(game: SheetGame) -> bool:
    return game.result.value_or(None) is not None


@lru_cache(maxsize=1024)
def tidy(name: str | None) -> str | None:
    """One spelling for names that look the same."""
    return printable(name or "") or None
