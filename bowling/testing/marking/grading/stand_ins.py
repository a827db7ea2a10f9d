"""The scorers that tests are run against: a right one, or one with a single known mistake."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from bowling.core.frames import split
from bowling.core.position import position_after
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import total_of
from bowling.errors import BowlingError, GameComplete, GameIncomplete
from bowling.testing.aims import bowl, gutters_from
from bowling.testing.calling.answers import answer
from bowling.testing.mistakes.catalogue import Mistake
from bowling.testing.mistakes.lenient_scorers import error_of
from bowling.testing.mistakes.wrong_scorers import textbook

Balls = tuple[Any, ...]  # A test may give anything at all.


class Refused(ValueError):
    """What a mutant raises for a bad game."""


class Deferred(Exception):
    """The mutant leaves this answer to the student's own scorer."""


@dataclass(frozen=True)
class Mutant:
    """A lenient one scores a game that stops short as if misses followed, and ignores extra balls.

    A class may refuse a bad ball in `roll`, or leave it to `score`. That is `refuses_late`.
    One that `defers` leaves some games, or all, to a student's scorer that is known to be right.
    """

    is_lenient: bool = False
    refuses_late: bool = False
    defers: Literal["", "bad games", "all games"] = ""
    mistake: Mistake | None = None
    rules: Rules = TEN_PIN
    asked: list[tuple[str, Balls]] = field(default_factory=list, init=False, compare=False)

    def take(self, balls: Balls) -> int:
        """Raise if the last of these balls is refused as it is rolled."""
        self.asked.append(("take", balls))
        if not self.refuses_late and not self.defers:
            error = self.error_in(balls)
            if error and not isinstance(error, GameIncomplete):
                raise Refused(str(error))
        return 0

    def score(self, balls: Balls) -> int:
        self.asked.append(("score", balls))
        if self.defers == "all games" or (self.defers and error_of(balls, self.rules)):
            raise Deferred
        if error := self.error_in(balls):
            raise Refused(str(error))
        scorer = self.mistake.scorer if self.mistake else self.right_total
        match error_of(balls, self.rules):
            case None:
                return scorer(list(balls))
            case GameComplete(rolls=rolls) if self.is_lenient:
                return scorer(list(rolls))
            case GameIncomplete(rolls=rolls) if self.is_lenient:
                return self.score_of_a_start(scorer, rolls)
        return textbook(balls)  # A bad game was let through, so any number will do.

    def error_in(self, balls: Balls) -> BowlingError | None:
        """The first fault that is not overlooked. One fault does not excuse the next.

        A ball that is let through may have been meant as a miss, or as all the pins.
        """
        return self.first_error(balls, clears=False) and self.first_error(balls, clears=True)

    def first_error(self, balls: Balls, clears: bool) -> BowlingError | None:
        error = error_of(balls, self.rules)
        is_about_length = isinstance(error, GameComplete | GameIncomplete)
        if error is None or (is_about_length and self.is_lenient):
            return None
        place = len(error.rolls)
        if not self.overlooks(balls[: place + 1]):
            return error
        if is_about_length:
            return None
        meant = position_after(error.rolls, self.rules).standing if clears else 0
        return self.first_error((*error.rolls, meant, *balls[place + 1 :]), clears)

    def overlooks(self, balls: Balls) -> bool:
        if self.mistake is None or not error_of(self.mistake.smallest, self.rules):
            return False
        return isinstance(answer(self.mistake.scorer, list(balls)), int)

    def differs_from(self, right: "Mutant") -> bool:
        """Would any call that was made of the right mutant go another way with this one?"""
        calls = list(right.asked)
        is_same = all(
            answer(getattr(self, name), balls) == answer(getattr(right, name), balls)
            for name, balls in calls
        )
        right.asked[:] = calls
        return not is_same

    def right_total(self, rolls: Sequence[int]) -> int:
        return total_of(split(tuple(rolls), self.rules.frames, self.rules))

    def score_of_a_start(self, scorer: Callable[[list[int]], int], rolls: Rolls) -> int:
        """A mistake does not count if it shows only in the misses that we added, or at the end."""
        rules, at = self.rules, position_after(rolls, self.rules)
        with_misses = [*rolls, *gutters_from(at, rules)]
        if not isinstance(answer(scorer, with_misses), int):
            with_a_last_spare = [1] * (rules.most_balls - rules.reach + 1) + [
                rules.pins,
                1,
                1,
                1,
                1,
            ]
            scorer([*rolls, *bowl(with_a_last_spare, rules, at)])
            return self.right_total(with_misses)
        return scorer(with_misses)
