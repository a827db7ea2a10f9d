"""Scorers that score legal games rightly, but let one kind of bad game through."""

from collections.abc import Callable

from bowling.core.rules import TEN_PIN, Rules
from bowling.core.scoring import score
from bowling.errors import (
    BowlingError,
    GameComplete,
    GameIncomplete,
    NotAPinCount,
    NotEnoughPinsLeft,
)
from bowling.testing.mistakes.wrong_scorers import Balls, textbook

PINS, FRAMES = 10, 10  # The catalogue is of ten-pin mistakes.

Scorer = Callable[[Balls], int]


def error_of(rolls: Balls, rules: Rules = TEN_PIN) -> BowlingError | None:
    """Many scorers are asked about the same games, so a game of plain ints is judged just once."""
    is_plain = set(map(type, rolls)) == {int}
    return rules.remembered(find_error)(tuple(rolls)) if is_plain else find_error(rolls, rules)


def find_error(rolls: Balls, rules: Rules) -> BowlingError | None:
    return score(rolls, rules=rules).swap().value_or(None)


def overlooking(is_overlooked: Callable[[BowlingError], bool], rules: Rules = TEN_PIN) -> Scorer:
    """A scorer that raises `ValueError` for a bad game, unless it overlooks that error."""

    def lenient(rolls: Balls) -> int:
        error = error_of(rolls, rules)
        if error and not is_overlooked(error):
            raise ValueError(str(error))
        return textbook(rolls)

    return lenient


def too_many(error: BowlingError) -> str:
    """Where a ball has too many pins: on any rack, in a frame, or in the fill balls."""
    match error:
        case NotEnoughPinsLeft(pins=pins) if pins > PINS:
            return "rack"
        case NotEnoughPinsLeft(frame, ball):
            return "fill" if (frame, ball) == (FRAMES, 3) else "frame"
    return ""


accepts_minus_one = overlooking(lambda error: isinstance(error, NotAPinCount))
accepts_eleven = overlooking(lambda error: too_many(error) == "rack")
accepts_five_then_six = overlooking(lambda error: too_many(error) == "frame")
accepts_any_fill_balls = overlooking(lambda error: too_many(error) == "fill")
accepts_a_ball_after_the_end = overlooking(lambda error: isinstance(error, GameComplete))
scores_an_unfinished_game = overlooking(lambda error: isinstance(error, GameIncomplete))


def accepts_fill_that_ends_in_ten(rolls: Balls) -> int:
    return overlooking(lambda error: too_many(error) == "fill" and rolls[-1] == PINS)(rolls)


def accepts_eleven_as_the_last_ball(rolls: Balls) -> int:
    too_high = NotEnoughPinsLeft(FRAMES, 3, PINS + 1, PINS)
    return overlooking(lambda error: error == too_high and rolls[-2] != 0)(rolls)
