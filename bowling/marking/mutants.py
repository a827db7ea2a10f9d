"""The scorers that tests are run against: a right one, or one with a single known mistake.

Under other rules than ten-pin, a mistake is to score by rules that differ from them in one way.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from bowling.core.replay import position_after
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.errors import (
    BowlingError,
    GameComplete,
    GameIncomplete,
    NotAPinCount,
    NotEnoughPinsLeft,
)
from bowling.testing.answers import Answer, answer
from bowling.testing.fixed_games import bad_games, bowl, gutters_from, random_games
from bowling.testing.mistakes import MISTAKES, SCORING, Mistake
from bowling.testing.textbook import error_of, overlooking, textbook
from bowling.testing.vocabulary import final_total, frame_figures, own_balls

Balls = tuple[Any, ...]  # A test may give anything at all.
HINT = "Which game would show this?"
OVERLOOKED = {
    "accepts -1": NotAPinCount,
    "accepts more pins than stand": NotEnoughPinsLeft,
    "accepts a ball after the end": GameComplete,
    "scores an unfinished game": GameIncomplete,
}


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
        scorer = self.mistake.scorer if self.mistake else partial(final_total, rules=self.rules)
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

    def score_of_a_start(self, scorer: Callable[[list[int]], int], rolls: Rolls) -> int:
        """A mistake does not count if it shows only in the misses that we added, or at the end."""
        rules, at = self.rules, position_after(rolls, self.rules)
        with_misses = [*rolls, *gutters_from(at, rules)]
        if not isinstance(answer(scorer, with_misses), int):
            before_the_last = [1] * (rules.most_balls - rules.reach + 1)
            with_a_last_spare = [*before_the_last, rules.pins, 1, 1, 1, 1]
            scorer([*rolls, *bowl(with_a_last_spare, rules, at)])
            return final_total(with_misses, rules)
        return scorer(with_misses)


def mistakes_under(rules: Rules, validation: bool) -> tuple[Mistake, ...]:
    """Ten-pin has its catalogue of what people really write."""
    if rules == TEN_PIN:
        return MISTAKES if validation else SCORING
    return (*scoring_mistakes(rules), *(validation_mistakes(rules) if validation else ()))


def misread_rules(rules: Rules) -> Iterator[tuple[str, Rules]]:
    for kind in ("strike", "spare"):
        bonus = getattr(rules, f"{kind}_bonus")
        lengths = {f"no {kind} bonus": 0, f"a {kind}'s bonus is one ball short": bonus - 1}
        lengths[f"a {kind}'s bonus is one ball too long"] = bonus + 1
        for name, length in lengths.items():
            change: dict[str, Any] = {f"{kind}_bonus": max(0, length)}
            yield name, replace(rules, **change)
    yield "the house rule is left out", replace(rules, earns=None)
    yield "no-tap is left out", replace(rules, no_tap=None)
    yield "a rack is taken to have ten pins", replace(rules, pins=TEN_PIN.pins)
    yield "a frame is taken to have two balls", replace(rules, balls=TEN_PIN.balls)
    yield "the last frame is left out", replace(rules, frames=rules.frames - 1)
    yield "goes on until the rolls run out", replace(rules, frames=rules.most_balls)


def by_rules(misread: Rules, rolls: Sequence[int]) -> int:
    """Balls that these rules need, and that the game does not have, count as misses."""
    racks = len(list(frame_figures(tuple(rolls), misread)))
    padded = list(frame_figures((*rolls, *[0] * 2 * misread.reach), misread))
    return sum(points for _, _, points in padded[:racks])


def without_fill_balls(rules: Rules, rolls: Sequence[int]) -> int:
    return by_rules(rules, sum(own_balls(tuple(rolls), rules)[:-1], ()))


def scoring_mistakes(rules: Rules) -> Iterator[Mistake]:
    """Only those that some game can show, and each way of being wrong just once."""

    scorers: dict[str, Callable[[Sequence[int]], int]] = {
        "only adds up the pins": sum,
        "fill balls dropped": partial(without_fill_balls, rules),
    }
    scorers |= {name: partial(by_rules, misread) for name, misread in misread_rules(rules)}
    games = random_games(rules)
    right = [final_total(rolls, rules) for rolls in games]
    known: list[list[Answer]] = [[*right]]
    for name, scorer in scorers.items():
        if (answers := [answer(scorer, rolls) for rolls in games]) not in known:
            known.append(answers)
            wrong = (
                game for game, one, other in zip(games, answers, right, strict=True) if one != other
            )
            yield Mistake(name, HINT, next(wrong), scorer)


def validation_mistakes(rules: Rules) -> Iterator[Mistake]:
    games = bad_games(rules)
    for name, kind in OVERLOOKED.items():
        smallest = next(rolls for rolls in games if isinstance(error_of(rolls, rules), kind))
        yield Mistake(name, HINT, smallest, partial(overlooking, partial(is_a, kind), rules=rules))


def is_a(kind: type, error: object) -> bool:
    return isinstance(error, kind)
