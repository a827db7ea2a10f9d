"""The usual scorer of ten-pin, with parts that can be swapped. The mistakes are made from it."""

from collections.abc import Callable, Sequence

from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import score
from bowling.errors import BowlingError

Balls = Sequence[int]
Test = Callable[[Balls], bool]
Bonus = Callable[[Balls], int]


def textbook(
    rolls: Balls,
    frames: int = 10,
    is_strike: Test = lambda rest: sum(rest[:1]) == 10,
    is_spare: Test = lambda rest: sum(rest[:2]) == 10,
    strike_bonus: Bonus = lambda rest: sum(rest[1:3]),
    spare_bonus: Bonus = lambda rest: sum(rest[2:3]),
    strike_size: int = 1,
) -> int:
    """Right for every legal game, as long as no part is swapped. It checks nothing."""
    total, rest = 0, rolls
    for _ in range(frames):
        if is_strike(rest):
            total, rest = total + 10 + strike_bonus(rest), rest[strike_size:]
        elif is_spare(rest):
            total, rest = total + 10 + spare_bonus(rest), rest[2:]
        else:
            total, rest = total + sum(rest[:2]), rest[2:]
    return total


def after_a_frame(rolls: Balls) -> Balls:
    return rolls[1:] if rolls[0] == 10 else rolls[2:]


def in_frames(rolls: Balls) -> list[Balls]:
    """The balls of each of ten frames. The tenth gets all that are left."""
    frames = []
    for _ in range(9):
        size = 1 if rolls[0] == 10 else 2
        frames.append(rolls[:size])
        rolls = rolls[size:]
    return [*frames, rolls]


def fill_balls(rolls: Balls) -> Balls:
    tenth = in_frames(rolls)[9]
    return tenth[1:] if tenth[0] == 10 else tenth[2:]


def ending(*balls: int, frames: int = 1) -> Rolls:
    """A game of gutter balls, but for its last frames."""
    return (0, 0) * (10 - frames) + balls


def error_of(rolls: Balls, rules: Rules = TEN_PIN) -> BowlingError | None:
    """Many scorers are asked about the same games, so a game of plain ints is judged just once."""
    is_plain = set(map(type, rolls)) == {int}
    return rules.remembered(find_error)(tuple(rolls)) if is_plain else find_error(rolls, rules)


def find_error(rolls: Balls, rules: Rules) -> BowlingError | None:
    return score(rolls, rules=rules).swap().value_or(None)


def refusing(is_refused: bool, rolls: Balls) -> int:
    if is_refused:
        raise ValueError("not a legal game")
    return textbook(rolls)


def overlooking(
    is_overlooked: Callable[[BowlingError], bool], rolls: Balls, rules: Rules = TEN_PIN
) -> int:
    """Raise `ValueError` for a bad game, unless its error is overlooked."""
    error = error_of(rolls, rules)
    if error and not is_overlooked(error):
        raise ValueError(str(error))
    return textbook(rolls)
